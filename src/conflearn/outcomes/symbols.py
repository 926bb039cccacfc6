"""One of a few stimuli. They are coded 0 for A, 1 for B and so on, and an estimate is a probability of A."""

from dataclasses import dataclass

import numpy as np

from conflearn.outcomes.outcome import Outcome

LEAST_PROBABILITY = 1e-9  # keeps log odds and surprise finite for a learner that is certain


@dataclass(frozen=True)
class Symbols(Outcome):
    symbols: int = 2

    kind = "symbols"
    in_words = "probabilities"
    is_probability = True

    def targets(self, stimuli: np.ndarray) -> np.ndarray:
        return (stimuli == 0).astype(float)

    def is_hit(self, estimates: np.ndarray, stimuli: np.ndarray) -> np.ndarray:
        """An even estimate is half right."""
        return (1 + np.sign((estimates - 0.5).round(12)) * (1 - 2 * stimuli)) / 2

    def surprise(self, shares: np.ndarray, stimuli: np.ndarray) -> np.ndarray:
        return -np.log(np.maximum(np.abs(stimuli - shares), LEAST_PROBABILITY))


TWO_SYMBOLS = Symbols()
