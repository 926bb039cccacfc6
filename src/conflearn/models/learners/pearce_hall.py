"""A delta rule whose step follows the size of recent errors (Pearce & Hall 1980)."""

import numpy as np

from conflearn.compiled import kernel
from conflearn.models.functions import learner
from conflearn.models.learner import Parameter


@learner(rate=Parameter(1e-4, 0.9, log=True), weight=Parameter(0, 1))
@kernel()
def pearce_hall(stimuli: np.ndarray, rate: float, weight: float) -> np.ndarray:
    """With d = y - m: step ← weight |d| + (1 - weight) step, but not at first; then m ← m + step d."""
    out, m, step = np.empty(len(stimuli)), 0.5, rate
    for t in range(len(stimuli)):
        error = 1 - stimuli[t] - m
        if t:
            step = weight * abs(error) + (1 - weight) * step
        m += step * error
        out[t] = m
    return out
