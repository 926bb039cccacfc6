"""The reward of the chosen one of several options, as in a bandit. It is NaN on a trial without one."""

from dataclasses import dataclass

import numpy as np

from conflearn.outcomes.outcome import Outcome
from conflearn.outcomes.symbols import TWO_SYMBOLS

MOST_OPTIONS = 8


@dataclass(frozen=True)
class Rewards(Outcome):
    """Each option gives a win (1) or a loss (0), or else a real value around a mean of its own."""

    of_option: Outcome = TWO_SYMBOLS
    count: int = 2  # of the options

    kind = "rewards"
    in_words = "a bandit's rewards"
    is_probability = False
    is_bandit = True
    symbols = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "low", self.of_option.low)
        object.__setattr__(self, "width", self.of_option.width)

    @property
    def options(self) -> int:
        return self.count

    @property
    def is_binary(self) -> bool:
        return self.of_option.is_probability

    @property
    def known(self) -> dict[str, float]:
        return self.of_option.known

    def as_stimuli(self, rewards: np.ndarray) -> np.ndarray:
        """As a learner of one option takes them: a win is the stimulus A, which is coded 0."""
        return (1 - rewards).astype(np.int8) if self.is_binary else rewards

    def estimate_share(self, estimates: np.ndarray, stimuli: np.ndarray) -> np.ndarray:
        """One half, plus half of option A's lead over the others' mean. The first axis is of the options."""
        weights = np.full(self.count, -0.5 / (self.count - 1))
        weights[0] = 0.5
        return 0.5 + (weights @ estimates.reshape(self.count, -1)).reshape(estimates.shape[1:])

    def targets(self, stimuli: np.ndarray) -> np.ndarray:
        return stimuli

    def is_hit(self, estimates: np.ndarray, stimuli: np.ndarray) -> np.ndarray:
        raise ValueError("a bandit's subjects make no predictions, and so have no hits")

    def surprise(self, shares: np.ndarray, stimuli: np.ndarray) -> np.ndarray:
        raise ValueError("no surprise is defined for a bandit's rewards")
