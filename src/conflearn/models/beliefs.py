"""What a learner gives, as [row, stimulus] arrays.

With two stimuli, row 0 is P(A) in the context that comes next, and row 1 in the other, where there are just
two. With more, each row is one stimulus's probability in the context that comes next.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from conflearn.models import filters


class Beliefs(Protocol):
    @property
    def opening(self) -> float:
        """The estimate before any stimulus."""

    @property
    def estimates(self) -> np.ndarray: ...

    @property
    def predictions(self) -> np.ndarray:
        """The probabilities of the next stimulus, all things considered."""

    def confidence(self, row: int) -> np.ndarray | None: ...


def likelihoods(
    rows: np.ndarray, stimuli: np.ndarray, first: np.ndarray, opening: float | np.ndarray
) -> np.ndarray:
    """The probability that the previous belief gave each stimulus, or `opening` where a block starts."""
    if rows.shape[-2] > 2:
        return np.where(first, opening, rows[..., stimuli, np.arange(len(stimuli)) - 1])
    p_a = np.roll(rows[..., 0, :], 1, axis=-1)
    return np.where(first, opening, np.where(stimuli == 0, p_a, 1 - p_a))


@dataclass
class Moments:
    """[moment, row, stimulus]: E[θ], then E[θ²]. `ahead` allows for a change before the next one."""

    moments: np.ndarray
    prior_moments: tuple[float, float]
    lookahead: bool = False

    @property
    def ahead(self) -> np.ndarray:
        return self.moments

    @property
    def opening(self) -> float:
        return self.prior_moments[0]

    @property
    def estimates(self) -> np.ndarray:
        return self._reported[0]

    @property
    def predictions(self) -> np.ndarray:
        return self.ahead[0]

    def confidence(self, row: int) -> np.ndarray:
        """With more than two stimuli, of their mean variance; two have the same."""
        mean, square = self._reported
        if len(mean) > 2:
            return -np.log((square - mean**2).mean(axis=0))
        return np.log(filters.precision(self._reported, row))

    @property
    def _reported(self) -> np.ndarray:
        return self.ahead if self.lookahead else self.moments


@dataclass
class Posterior(Moments):
    hazard: float | np.ndarray = 0.0

    @cached_property
    def ahead(self) -> np.ndarray:
        ahead = self.moments * (1 - self.hazard)
        for moment, prior in zip(ahead, self.prior_moments, strict=True):
            moment += self.hazard * prior
        return ahead


@dataclass(kw_only=True)
class RateMixture(Moments):
    """Of observers that assume different rates of change."""

    mixed_ahead: np.ndarray
    rates: tuple[float, ...]
    rate_posterior: np.ndarray  # [stimulus, rate]

    @property
    def ahead(self) -> np.ndarray:
        return self.mixed_ahead


@dataclass
class Outputs:
    """Those of a learner that keeps no posterior."""

    estimates: np.ndarray
    confidences: np.ndarray | None
    opening: float = 0.5

    @property
    def predictions(self) -> np.ndarray:
        return self.estimates

    def confidence(self, row: int) -> np.ndarray | None:
        return None if self.confidences is None else self.confidences[row]
