"""The box that a fit searches."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from conflearn.config import Config
from conflearn.models.learner import Learner
from conflearn.seeds import stream

TOLERANCE = 1e-3  # on a coordinate
LINEAR_WIDTH = 10.0  # about that of a rate's logarithm, so that one tolerance suits both


@dataclass(frozen=True)
class Space:
    """A point has one coordinate a parameter: its logarithm, or its value scaled to LINEAR_WIDTH."""

    names: tuple[str, ...]
    ranges: np.ndarray  # [end, parameter]
    log: np.ndarray

    @classmethod
    def of(cls, learner: Learner, config: Config) -> "Space":
        own = learner.parameters.values()
        ranges = [
            getattr(config.fits, each.setting) if each.setting else (each.low, each.high) for each in own
        ]
        return cls(
            tuple(learner.parameters), np.reshape(ranges, (-1, 2)).T, np.array([p.log for p in own], bool)
        )

    @cached_property
    def bounds(self) -> np.ndarray:
        return np.where(self.log, np.log(np.where(self.log, self.ranges, 1)), np.array([[0], [LINEAR_WIDTH]]))

    def values(self, point: np.ndarray) -> dict[str, float]:
        values = {}
        for name, x, log, low, high in zip(
            self.names, point.tolist(), self.log, *self.ranges.tolist(), strict=True
        ):
            values[name] = min(max(math.exp(x) if log else low + (high - low) * x / LINEAR_WIDTH, low), high)
        return values

    def at_bound(self, point: np.ndarray) -> bool:
        return bool((np.abs(point - self.bounds) <= 2 * TOLERANCE).any())

    def distances(self, points: np.ndarray, point: np.ndarray) -> np.ndarray:
        """The largest difference in a coordinate, as a share of its range."""
        return np.abs((points - point) / np.ptp(self.bounds, axis=0)).max(axis=-1)

    def candidates(self, config: Config, grid_points: int) -> np.ndarray:
        """[candidate, parameter]: an even grid for one parameter, and quasi-random points for several."""
        low, high = self.bounds
        if len(self.names) < 2:
            return np.linspace(low, high, grid_points if self.names else 1)
        return low + (high - low) * _sobol(len(self.names), config.fits.candidates, config.seed)


@lru_cache(maxsize=8)
def _sobol(parameters: int, each: int, seed: int) -> np.ndarray:
    from scipy.stats.qmc import Sobol  # slow to import

    sampler = Sobol(parameters, rng=stream(seed, "candidates", parameters))
    return sampler.random_base2(int(np.ceil(np.log2(each * parameters))))
