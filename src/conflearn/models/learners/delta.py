"""The delta rule (Rescorla & Wagner 1972)."""

import numpy as np

from conflearn.models.learner import LEARNING_RATE
from conflearn.models.recursions import recursion


@recursion(rate=LEARNING_RATE)
def delta(y: np.ndarray, fresh: np.ndarray, cell: np.ndarray, rate: np.ndarray) -> np.ndarray:
    """m ← m + rate (y - m)."""
    settings = rate.shape[1]
    out, m = np.empty((1, len(y), settings)), np.empty(settings)
    for t, seen in enumerate(y):
        c = cell[t]
        if fresh[t]:
            m[:] = 0.5
        for k in range(len(m)):
            m[k] = out[0, t, k] = m[k] + rate[c, k] * (seen - m[k])
    return out
