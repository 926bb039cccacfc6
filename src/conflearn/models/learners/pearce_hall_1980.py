"""A delta rule whose step follows the size of earlier errors, as in Pearce & Hall (1980)."""

from dataclasses import replace

import numpy as np

from conflearn.models.learner import LEARNING_RATE, LINEAR_RATE, Parameter
from conflearn.models.recursions import around, recursion

AT_FIRST = "the learning rate as a block starts"


@recursion(
    rate=replace(LEARNING_RATE, meaning=AT_FIRST),
    weight=Parameter(0, 1, meaning="how quickly the learning rate follows the size of the errors"),
)
def pearce_hall_1980(
    y: np.ndarray, fresh: np.ndarray, cell: np.ndarray, is_circle: bool, rate: np.ndarray, weight: np.ndarray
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
                m[k], step[k] = seen if is_circle else 0.5, rate[c, k]
        for k in range(len(m)):
            error = around(seen - m[k], is_circle)
            m[k] = out[0, t, k] = m[k] + step[k] * error
            step[k] = weight[c, k] * abs(error) + (1 - weight[c, k]) * step[k]
    return out


_FOR_A_MEAN = {**pearce_hall_1980.parameters, "rate": replace(LINEAR_RATE, meaning=AT_FIRST)}
pearce_hall_1980.also(replace(pearce_hall_1980, parameters=_FOR_A_MEAN, takes=("real",)))
