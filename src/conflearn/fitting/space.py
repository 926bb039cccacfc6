"""The box that a fit searches."""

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
    whole: bool = False

    @classmethod
    def of(cls, learner: Learner, config: Config) -> "Space":
        own = learner.parameters.values()
        ranges = [
            getattr(config.fits, each.setting) if each.setting else (each.low, each.high) for each in own
        ]
        log, whole = np.array([each.log for each in own], bool), any(each.whole for each in own)
        return cls(tuple(learner.parameters), np.reshape(ranges, (-1, 2)).T.astype(float), log, whole)

    @cached_property
    def bounds(self) -> np.ndarray:
        return np.where(self.log, np.log(np.where(self.log, self.ranges, 1)), np.array([[0], [LINEAR_WIDTH]]))

    def values(self, point: np.ndarray) -> dict[str, float]:
        return {name: each.item() for name, each in self.settings(point[None]).items()}

    def settings(self, points: np.ndarray) -> dict[str, np.ndarray]:
        """Each parameter's values at [point, parameter]."""
        settings = {}
        for name, x, log, low, high in zip(
            self.names, points.T, self.log, *self.ranges.tolist(), strict=True
        ):
            values = np.exp(x) if log else low + (high - low) / LINEAR_WIDTH * x
            settings[name] = np.minimum(np.maximum(values.round() if self.whole else values, low), high)
        return settings

    def at_bound(self, point: np.ndarray) -> bool:
        return bool((np.abs(point - self.bounds) <= 2 * TOLERANCE).any())

    def candidates(self, config: Config, grid_points: int) -> np.ndarray:
        """[candidate, parameter]: an even grid for one parameter, and quasi-random points for several."""
        low, high = self.bounds
        if self.whole:
            return np.log(np.arange(self.ranges[0, 0], self.ranges[1, 0] + 1))[:, None]
        if len(self.names) < 2:
            return np.linspace(low, high, grid_points if self.names else 1)
        # Denser toward the ends, where a weight or a memory often acts on a finer scale.
        shares = np.sin(np.pi / 2 * _sobol(len(self.names), config.fits.candidates, config.seed)) ** 2
        return low + (high - low) * shares


@lru_cache(maxsize=8)
def _sobol(parameters: int, each: int, seed: int) -> np.ndarray:
    from scipy.stats.qmc import Sobol  # slow to import

    sampler = Sobol(parameters, rng=stream(seed, "candidates", parameters))
    return sampler.random_base2(int(np.ceil(np.log2(each * parameters))))
