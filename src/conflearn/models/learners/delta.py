"""The delta rule (Rescorla & Wagner 1972)."""

from dataclasses import replace

import numpy as np

from conflearn.models.bandits.recursions import of_a_bandit
from conflearn.models.learner import LEARNING_RATE, LINEAR_RATE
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


delta.also(replace(delta, parameters={"rate": LINEAR_RATE}, takes=("real",)))


@delta.also
@of_a_bandit(rate=LINEAR_RATE)
def of_options(
    y: np.ndarray, choice: np.ndarray, first: np.ndarray, cell: np.ndarray, options: int, rate: np.ndarray
) -> np.ndarray:
    """The same for the chosen option. The others stay as they are."""
    settings = rate.shape[1]
    out, m = np.empty((1, options, len(y), settings)), np.empty((options, settings))
    for t in range(len(y)):
        if first[t]:
            m[:] = 0.5
        for option in range(options):
            for k in range(settings):
                out[0, option, t, k] = m[option, k]
        for k in range(settings if choice[t] >= 0 else 0):
            m[choice[t], k] += rate[cell[t], k] * (y[t] - m[choice[t], k])
    return out
