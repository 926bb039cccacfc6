"""A proportional, integral and derivative controller of the estimate (after Ritz et al. 2018)."""

import numpy as np

from conflearn.compiled import kernel
from conflearn.models.functions import learner
from conflearn.models.learner import Parameter


@learner(
    proportional=Parameter(-1, 1),
    integral=Parameter(-1, 1),
    derivative=Parameter(-1, 1),
    memory=Parameter(0, 1),
)
@kernel()
def pid(
    stimuli: np.ndarray, proportional: float, integral: float, derivative: float, memory: float
) -> np.ndarray:
    """With d = y - m: I ← memory I + d, and m ← σ(m + proportional d + integral I + derivative Δd)."""
    out, m, total, previous = np.empty(len(stimuli)), 0.5, 0.0, 0.0
    for t in range(len(stimuli)):
        error = 1 - stimuli[t] - m
        total = memory * total + error
        push = proportional * error + integral * total + (derivative * (error - previous) if t else 0.0)
        m, previous = 1 / (1 + np.exp(-m - push)), error
        out[t] = m
    return out
