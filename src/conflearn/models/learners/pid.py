"""The benchmark's form of `ritz_pid`, which depends on which stimulus is called A."""

import numpy as np

from conflearn.models.elementary import exp
from conflearn.models.learner import Parameter
from conflearn.models.recursions import recursion


@recursion(
    proportional=Parameter(-1, 1, meaning="the weight of the latest error"),
    integral=Parameter(-1, 1, meaning="the weight of the sum of past errors"),
    derivative=Parameter(-1, 1, meaning="the weight of the change in the error"),
    memory=Parameter(0, 1, meaning="the share of that sum which is kept at each stimulus"),
)
def pid(
    y: np.ndarray,
    fresh: np.ndarray,
    cell: np.ndarray,
    proportional: np.ndarray,
    integral: np.ndarray,
    derivative: np.ndarray,
    memory: np.ndarray,
) -> np.ndarray:
    """With d = y - m: I ← memory I + d, and m ← σ(m + proportional d + integral I + derivative Δd)."""
    settings = proportional.shape[1]
    out, state = np.empty((1, len(y), settings)), np.empty((3, settings))
    means, totals, previous = state[0], state[1], state[2]
    for t, seen in enumerate(y):
        c = cell[t]
        if fresh[t]:
            means[:], totals[:], previous[:] = 0.5, 0.0, seen - 0.5
        for k in range(len(means)):
            error = seen - means[k]
            total = memory[c, k] * totals[k] + error
            push = (
                proportional[c, k] * error + integral[c, k] * total + derivative[c, k] * (error - previous[k])
            )
            means[k] = out[0, t, k] = 1 / (1 + exp(-means[k] - push))
            totals[k], previous[k] = total, error
    return out
