"""A proportional, integral and derivative controller of the estimate, as in Ritz et al. (2018)."""

import numpy as np

from conflearn.models.learner import Parameter
from conflearn.models.recursions import around, recursion


@recursion(
    takes=("symbols", "real"),
    proportional=Parameter(-1, 1, default=0.1, meaning="the weight of the latest error"),
    integral=Parameter(-1, 1, default=0, meaning="the weight of the sum of past errors"),
    derivative=Parameter(-1, 1, default=0, meaning="the weight of the change in the error"),
    memory=Parameter(0, 1, default=0.5, meaning="the share of that sum which is kept at each stimulus"),
)
def ritz_pid(
    y: np.ndarray,
    fresh: np.ndarray,
    cell: np.ndarray,
    is_circle: bool,
    proportional: np.ndarray,
    integral: np.ndarray,
    derivative: np.ndarray,
    memory: np.ndarray,
) -> np.ndarray:
    """With d = y - m: I ← memory I + d, and m ← m + proportional d + integral I + derivative Δd.

    m is kept within any ends that its scale has, and Δd is 0 on the first stimulus.
    """
    settings = proportional.shape[1]
    out, state = np.empty((1, len(y), settings)), np.empty((3, settings))
    means, totals, previous = state[0], state[1], state[2]
    low, high = (-np.inf, np.inf) if is_circle else (0.0, 1.0)
    for t, seen in enumerate(y):
        c = cell[t]
        if fresh[t]:
            start = seen if is_circle else 0.5
            means[:], totals[:], previous[:] = start, 0.0, seen - start
        for k in range(len(means)):
            error = around(seen - means[k], is_circle)
            total = memory[c, k] * totals[k] + error
            step = (
                proportional[c, k] * error + integral[c, k] * total + derivative[c, k] * (error - previous[k])
            )
            means[k] = out[0, t, k] = min(max(means[k] + step, low), high)
            totals[k], previous[k] = total, error
    return out
