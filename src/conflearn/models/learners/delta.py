"""The delta rule (Rescorla & Wagner 1972)."""

from dataclasses import replace

import numpy as np

from conflearn.models.learner import LEARNING_RATE, RATE_FOR_A_MEAN
from conflearn.models.recursions import around, recursion


@recursion(rate=LEARNING_RATE)
def delta(
    y: np.ndarray, fresh: np.ndarray, cell: np.ndarray, is_circle: bool, rate: np.ndarray
) -> np.ndarray:
    """m ← m + rate (y - m)."""
    settings = rate.shape[1]
    out, m = np.empty((1, len(y), settings)), np.empty(settings)
    for t, seen in enumerate(y):
        c = cell[t]
        if fresh[t]:
            m[:] = seen if is_circle else 0.5
        for k in range(len(m)):
            m[k] = out[0, t, k] = m[k] + rate[c, k] * around(seen - m[k], is_circle)
    return out


delta.also(replace(delta, parameters={"rate": RATE_FOR_A_MEAN}, takes=("real",)))
