"""The box that a fit searches."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from conflearn.config import Config
from conflearn.errors import InputError
from conflearn.models.learner import Learner
from conflearn.models.observer import Observer
from conflearn.seeds import stream

TOLERANCE = 1e-3  # on a coordinate
NEAR_DEFAULTS = 4  # spread candidates, for each one near the defaults
LINEAR_WIDTH = 10.0  # about that of a rate's logarithm, so that one tolerance suits both


def _configured(learner: Learner, config: Config) -> Mapping[str, tuple[float, float]]:
    given = config.fits.ranges.get(learner.name, {})
    try:
        learner.check_ranges(given)
    except ValueError as error:
        raise InputError(f"config: `fits.ranges.{learner.name}`: {error}") from None
    return given


@dataclass(frozen=True)
class Space:
    """A point has one coordinate a parameter: its logarithm, or its value scaled to LINEAR_WIDTH."""

    names: tuple[str, ...]
    ranges: np.ndarray  # [end, parameter]
    log: np.ndarray
    whole: bool = False
    defaults: np.ndarray | None = None  # as shares, for several parameters that all have one

    @classmethod
    def of(cls, observer: Observer, config: Config, to_ceilings: bool = False) -> "Space":
        """A descriptor's ranges come first, then the config's, and then the learner's own."""
        parameters, described, ranges = observer.learner.parameters, dict(observer.ranges), []
        configured = _configured(observer.learner, config)
        for name, parameter in parameters.items():
            if name in described:
                ranges.append(described[name])
            elif name in configured:
                ranges.append(configured[name])
            elif to_ceilings and parameter.ceiling:
                ranges.append((parameter.low, parameter.ceiling))
            else:
                ranges.append((parameter.low, parameter.high))
        log = np.array([parameter.log for parameter in parameters.values()], bool)
        whole = any(parameter.whole for parameter in parameters.values())
        defaults = [
            replace(parameter, low=low, high=high).share_of(np.array(parameter.default))
            for parameter, (low, high) in zip(parameters.values(), ranges, strict=True)
            if parameter.default is not None
        ]
        centre = np.array(defaults) if len(defaults) == len(parameters) > 1 else None
        return cls(tuple(parameters), np.reshape(ranges, (-1, 2)).T.astype(float), log, whole, centre)

    @cached_property
    def bounds(self) -> np.ndarray:
        return np.where(self.log, np.log(np.where(self.log, self.ranges, 1)), np.array([[0], [LINEAR_WIDTH]]))

    def shares(self, points: np.ndarray) -> np.ndarray:
        """Each coordinate as a share of its range."""
        low, high = self.bounds
        return ((points - low) / (high - low)).clip(0, 1)

    def from_shares(self, shares: np.ndarray) -> np.ndarray:
        low, high = self.bounds
        return low + (high - low) * shares

    def values(self, point: np.ndarray) -> dict[str, float]:
        return {name: values.item() for name, values in self.settings(point[None]).items()}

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
        return self.from_shares(self.spread(_sobol(len(self.names), config.fits.candidates, config.seed)))

    def spread(self, uniform: np.ndarray) -> np.ndarray:
        """Shares to explore, from evenly spread ones.

        They are denser toward the ends, where a weight or a memory often acts on a finer scale.
        """
        shares = np.sin(np.pi / 2 * uniform) ** 2
        return np.vstack([shares, self._near_defaults(shares)])

    def _near_defaults(self, shares: np.ndarray) -> np.ndarray:
        """Where every parameter has a default, further candidates close in on that point.

        A learner may behave sensibly in only a small part of its range, which spread points would miss.
        """
        if self.defaults is None:
            return np.empty((0, len(self.names)))
        count = len(shares) // NEAR_DEFAULTS
        return self.defaults + (shares[:count] - self.defaults) * np.geomspace(0.5, 0.002, count)[:, None]


@lru_cache(maxsize=8)
def _sobol(parameters: int, per_parameter: int, seed: int) -> np.ndarray:
    from scipy.stats.qmc import Sobol  # slow to import

    sampler = Sobol(parameters, rng=stream(seed, "candidates", parameters))
    return sampler.random_base2(int(np.ceil(np.log2(per_parameter * parameters))))
