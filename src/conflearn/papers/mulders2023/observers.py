"""The 309 observers that the authors fitted. Stimuli are 0 for cool and 1 for hot."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

PRIOR_COUNT = 1.01
UNDECAYED_FROM = 155  # with a leak this long or longer, the newest stimulus weighs 1
NONE = 2  # stands for the stimulus before a block's first


@dataclass(frozen=True)
class LeakyObserver:
    statistic: str  # transition, frequency or alternation
    leak: float

    @property
    def decay(self) -> float:
        return float(np.exp(-1 / self.leak))

    @cached_property
    def increments(self) -> np.ndarray:
        """[latest, previous, current]: what a new stimulus adds to the two counts read after `latest`."""
        latest, previous, current = np.indices((2, 3, 2))
        counted = {
            "frequency": np.ones((2, 3, 2), dtype=bool),
            "transition": previous == latest,
            "alternation": previous != NONE,
        }[self.statistic]
        outcome = (previous != current) ^ latest if self.statistic == "alternation" else current
        weight = 1.0 if self.leak >= UNDECAYED_FROM else self.decay
        return weight * counted[..., None] * np.eye(2)[outcome]

    def counts(self, stimuli: np.ndarray, seen: np.ndarray, latest: np.ndarray) -> np.ndarray:
        """[question, outcome]: the decayed counts after so many stimuli, without the prior."""
        age = seen[:, None] - 1 - np.arange(len(stimuli))
        added = self.increments[latest[:, None], np.append(NONE, stimuli)[:-1], stimuli]
        return np.einsum("qt,qto->qo", (age >= 0) * self.decay ** np.abs(age), added)

    def beliefs(self, stimuli: np.ndarray, questions: tuple[int, ...]) -> np.ndarray:
        """[question, quantity]: the posterior's mean, mode and confidence."""
        seen = np.array(questions)
        a, b = PRIOR_COUNT + self.counts(stimuli, seen, stimuli[seen - 1]).T
        variance = a * b / (a + b) ** 2 / (a + b + 1)
        return np.column_stack([a / (a + b), (a - 1) / (a + b - 2), -np.log2(variance) / 2])


def counts_behind(mean: np.ndarray, confidence: np.ndarray) -> np.ndarray:
    """[question, outcome]: the counts of the one Beta posterior with this mean and confidence."""
    total = mean * (1 - mean) * 4**confidence - 1
    return np.column_stack([mean * total, (1 - mean) * total]) - PRIOR_COUNT
