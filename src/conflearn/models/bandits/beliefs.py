"""What a learner of a bandit believes before each trial. Rewards are shares of their range."""

from dataclasses import dataclass

import numpy as np

from conflearn.models.means.beliefs import LEAST_VARIANCE
from conflearn.outcomes.outcome import Outcome


@dataclass
class BanditBeliefs:
    """The arrays are [option, trial], and in a sweep [option, trial, setting]."""

    outcome: Outcome
    choice: np.ndarray  # [trial]
    expected: np.ndarray
    variance: np.ndarray | None = None  # of the belief about each option's mean reward
    bonus: np.ndarray | None = None  # what an option is worth beyond its expected reward

    opening = 0.5

    @property
    def estimates(self) -> np.ndarray:
        """What choices go by."""
        return self.expected if self.bonus is None else self.expected + self.bonus

    @property
    def predictions(self) -> np.ndarray:
        return self.expected

    def confidence(self, row: int = 0) -> np.ndarray | None:
        if self.variance is None:
            return None
        return -np.log(np.maximum(self.variance.mean(axis=0), LEAST_VARIANCE) * self.outcome.width**2)

    def swept(self, name: str, rows: np.ndarray) -> np.ndarray | None:
        """One output of a sweep, on these trials."""
        if name == "rewards":
            return self.estimates.swapaxes(0, 1)[rows]
        whole = (
            self.confidence() if name == "confidence" else self.outcome.estimate_share(self.estimates, rows)
        )
        return None if whole is None else whole[rows]


def of_chosen(values: np.ndarray, choice: np.ndarray) -> np.ndarray:
    """From [trial, option] values: the chosen option's. NaN without a choice."""
    chosen = values[np.arange(len(choice)), np.nan_to_num(choice).astype(int)]
    return np.where(np.isnan(choice), np.nan, chosen)


def leads(expected: np.ndarray, choice: np.ndarray) -> np.ndarray:
    """From [trial, option, ...] rewards: the chosen option's, less the best other's. NaN without a choice."""
    is_chosen = choice[:, None] == np.arange(expected.shape[1])
    is_chosen = is_chosen.reshape(is_chosen.shape + (1,) * (expected.ndim - 2))
    lead = np.sum(expected * is_chosen, axis=1) - np.where(is_chosen, -np.inf, expected).max(axis=1)
    return np.where(is_chosen.any(axis=1), lead, np.nan)
