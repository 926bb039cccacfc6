"""The values that a rating can take, as read off a study's ratings."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

MOST_COARSE, MOST_STEPS = 21, 200  # levels of a coarse scale; steps of a fine one
USES_A_LEVEL = 5  # the least mean number of ratings at each value, for the values to count as levels
PILE = 3  # so many ratings at the very same extreme mark an end of the scale
END_WIDTH = 0.005  # on a continuous scale, a rating this near an end counts as at it


@dataclass(frozen=True)
class Scale:
    """A continuous scale, such as a circle, has no `levels`. Those of a fine one are evenly spaced."""

    levels: tuple[float, ...] = ()
    low: float = 0.0
    high: float = 1.0

    @classmethod
    def of_steps(cls, steps: int) -> "Scale":
        return cls(tuple(np.arange(steps) / (steps - 1)))

    @classmethod
    def of_ratings(cls, ratings: np.ndarray) -> "Scale":
        ratings = ratings[~np.isnan(ratings)].round(9)
        values, counts = np.unique(ratings, return_counts=True)
        if len(values) < 2:
            return cls()
        if len(values) <= MOST_COARSE and len(ratings) >= USES_A_LEVEL * len(values):
            return cls(tuple(values), values[0], values[-1])
        if values[0] < 0 or values[-1] > 1:  # a slider may pass the range of a mean
            return cls((), min(values[0], 0), max(values[-1], 1))
        for steps in range(MOST_COARSE, MOST_STEPS + 1):
            if _are_whole(values[:MOST_STEPS] * steps) and _are_whole(values * steps):
                return cls.of_steps(steps + 1)
        low = values[0] if counts[0] >= PILE else 0.0
        high = values[-1] if counts[-1] >= PILE else 1.0
        return cls((), low, high)

    @property
    def is_coarse(self) -> bool:
        return 0 < len(self.levels) <= MOST_COARSE

    @property
    def step(self) -> float:
        """Of a fine scale; 0 for any other."""
        return self.levels[1] - self.levels[0] if len(self.levels) > MOST_COARSE else 0.0

    @cached_property
    def level_values(self) -> np.ndarray:
        return np.array(self.levels, dtype=float)

    @cached_property
    def midpoints(self) -> np.ndarray:
        return (self.level_values[1:] + self.level_values[:-1]) / 2

    @cached_property
    def cuts(self) -> np.ndarray:
        """Between all the levels of a coarse scale. Any other has one beside each end."""
        if self.is_coarse:
            return self.midpoints
        margin = self.step / 2 or END_WIDTH
        return np.array([self.low + margin, self.high - margin])

    def nearest(self, values: np.ndarray) -> np.ndarray:
        """The rating that each value would be recorded as."""
        if self.levels:
            return self.level_values[self.midpoints.searchsorted(values)]
        return np.minimum(np.maximum(values, self.low), self.high)


def _are_whole(numbers: np.ndarray) -> bool:
    return bool(np.abs(numbers - numbers.round()).max() < 1e-4)
