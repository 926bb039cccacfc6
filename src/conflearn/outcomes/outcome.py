"""What every kind of outcome tells the learners, the response models and the analyses."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np


class Outcome(ABC):
    """Estimates lie on a scale that starts at `low` and is `width` long, and that may be a circle.

    Tables and traces are in the scale's own units. Recursions and response models work on shares of it.
    """

    kind: ClassVar[str]  # by which a learner or a response model says that it takes this outcome
    in_words: ClassVar[str]  # what is learned from it
    is_probability: ClassVar[bool]  # is an estimate one?
    is_bandit: ClassVar[bool] = False  # does it depend on the subject's choice?
    symbols: int  # how many stimuli there are; 0 if they cannot be counted
    low: float = 0.0
    width: float = 1.0
    is_circle: bool = False

    @property
    def period(self) -> float:
        """0 if the scale is no circle."""
        return self.width if self.is_circle else 0.0

    @property
    def options(self) -> int:
        """Among how many a subject can choose."""
        return self.symbols

    @property
    def known(self) -> dict[str, float]:
        """Settings that the task gives to every learner."""
        return {}

    @abstractmethod
    def targets(self, stimuli: np.ndarray) -> np.ndarray:
        """The estimate that would have foretold each stimulus perfectly."""

    @abstractmethod
    def is_hit(self, estimates: np.ndarray, stimuli: np.ndarray) -> np.ndarray:
        """Was each estimate a right prediction of its stimulus?"""

    @abstractmethod
    def surprise(self, shares: np.ndarray, stimuli: np.ndarray) -> np.ndarray:
        """Of each stimulus, to someone who expected this share of the scale, and knows no more."""

    def estimate_share(self, estimates: np.ndarray, stimuli: np.ndarray) -> np.ndarray:
        """What a response model gets. Near its outcome, an estimate on a circle is smooth in the settings."""
        return self.to_shares(self.nearest_turn(estimates[0], stimuli))

    def to_shares(self, values: np.ndarray) -> np.ndarray:
        return (values - self.low) / self.width

    def from_shares(self, shares: np.ndarray) -> np.ndarray:
        return self.low + self.width * (shares % 1 if self.is_circle else shares)

    def difference(self, values: np.ndarray, others: np.ndarray) -> np.ndarray:
        """On a circle, by the shorter way round."""
        return self.width * shorter_way((values - others) / self.width, self.is_circle)

    def nearest_turn(self, values: np.ndarray, near: np.ndarray) -> np.ndarray:
        """The same places on a circle, with whole turns added until each is within half a turn of `near`."""
        return near + self.difference(values, near) if self.is_circle else values


def shorter_way(shares: np.ndarray, is_circle: bool) -> np.ndarray:
    """Of a difference between shares of a scale. Half a turn goes forward, however it was rounded."""
    return shares - np.floor(shares + (0.5 - 1e-12)) if is_circle else shares
