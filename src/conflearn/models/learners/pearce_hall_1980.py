"""A delta rule whose step follows the size of earlier errors, as in Pearce & Hall (1980)."""

from dataclasses import replace

import numpy as np

from conflearn.models.learner import LEARNING_RATE, Parameter
from conflearn.models.recursions import recursion


@recursion(
    rate=replace(LEARNING_RATE, meaning="the learning rate as a block starts"),
    weight=Parameter(0, 1, meaning="how quickly the learning rate follows the size of the errors"),
)
def pearce_hall_1980(
    y: np.ndarray, fresh: np.ndarray, cell: np.ndarray, rate: np.ndarray, weight: np.ndarray
) -> np.ndarray:
    """With d = y - m: m ← m + step d, and only then step ← weight |d| + (1 - weight) step.

    The step starts at `rate`.
    """
    settings = rate.shape[1]
    out, m, step = np.empty((1, len(y), settings)), np.empty(settings), np.empty(settings)
    for t, seen in enumerate(y):
        c = cell[t]
        if fresh[t]:
            for k in range(len(m)):
                m[k], step[k] = 0.5, rate[c, k]
        for k in range(len(m)):
            error = seen - m[k]
            m[k] = out[0, t, k] = m[k] + step[k] * error
            step[k] = weight[c, k] * abs(error) + (1 - weight[c, k]) * step[k]
    return out
