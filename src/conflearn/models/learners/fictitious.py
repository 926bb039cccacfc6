"""A delta rule for a reversal task, in which one option's gain is the other's loss (Gläscher et al. 2009)."""

import numpy as np

from conflearn.models.bandits.recursions import of_a_bandit
from conflearn.models.learner import LINEAR_RATE


@of_a_bandit(rate=LINEAR_RATE)
def fictitious(
    y: np.ndarray, choice: np.ndarray, first: np.ndarray, cell: np.ndarray, options: int, rate: np.ndarray
) -> np.ndarray:
    """The chosen option moves toward its reward y, and each other toward the opposite one, 1 - y."""
    settings = rate.shape[1]
    out, m = np.empty((1, options, len(y), settings)), np.empty((options, settings))
    for t in range(len(y)):
        if first[t]:
            m[:] = 0.5
        for option in range(options):
            target = y[t] if option == choice[t] else 1 - y[t]
            for k in range(settings):
                out[0, option, t, k] = m[option, k]
            for k in range(settings if choice[t] >= 0 else 0):
                m[option, k] += rate[cell[t], k] * (target - m[option, k])
    return out
