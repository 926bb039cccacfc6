"""The delta rule (Rescorla & Wagner 1972)."""

import numpy as np

from conflearn.compiled import kernel
from conflearn.models.functions import learner
from conflearn.models.learner import Parameter


@learner(rate=Parameter(1e-4, 0.9, log=True))
@kernel()
def delta(stimuli: np.ndarray, rate: float) -> np.ndarray:
    """m ← m + rate (y - m), where y is 1 for A."""
    out, m = np.empty(len(stimuli)), 0.5
    for t in range(len(stimuli)):
        m += rate * (1 - stimuli[t] - m)
        out[t] = m
    return out
