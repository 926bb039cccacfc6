"""What a learner gives. Row 0 is for the context that comes next, and row 1 for the other."""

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
    def estimates(self) -> np.ndarray:
        """[row, stimulus]: the probability of A."""

    @property
    def prediction(self) -> np.ndarray:
        """The probability that the next stimulus is A, all things considered."""

    def confidence(self, row: int) -> np.ndarray | None: ...


@dataclass
class Posterior:
    """Moments as the filters lay them out, and what a change before the next stimulus would do."""

    moments: np.ndarray
    prior_moments: tuple[float, float]
    hazard: float = 0.0
    lookahead: bool = False

    @property
    def opening(self) -> float:
        return self.prior_moments[0]

    @property
    def estimates(self) -> np.ndarray:
        return self._reported[0]

    @property
    def prediction(self) -> np.ndarray:
        return self._ahead[0, 0]

    def confidence(self, row: int) -> np.ndarray:
        return np.log(filters.precision(self._reported, row))

    @property
    def _reported(self) -> np.ndarray:
        return self._ahead if self.lookahead else self.moments

    @cached_property
    def _ahead(self) -> np.ndarray:
        return self.moments + self.hazard * (np.array(self.prior_moments)[:, None, None] - self.moments)


@dataclass
class Outputs:
    """Those of a learner that keeps no posterior."""

    estimates: np.ndarray
    confidences: np.ndarray | None
    opening: float = 0.5

    @property
    def prediction(self) -> np.ndarray:
        return self.estimates[0]

    def confidence(self, row: int) -> np.ndarray | None:
        return None if self.confidences is None else self.confidences[row]
