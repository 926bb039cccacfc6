"""The hierarchical observer, reduced to one expected run length (Nassar et al. 2010)."""

import numpy as np

from conflearn.compiled import kernel
from conflearn.models.functions import LEAST_VARIANCE, learner
from conflearn.models.learner import Parameter


@learner(p_change=Parameter(1e-4, 0.9, log=True), likelihood_weight=Parameter(0, 1, default=1))
@kernel()
def reduced_bayes(
    stimuli: np.ndarray, p_change: float, likelihood_weight: float
) -> tuple[np.ndarray, np.ndarray]:
    """With c the probability of a change: m ← m + (y - m)(1 + c r) / (1 + r), and r ← (r + 1)(1 - c) + c.

    The variance is that of a Beta distribution with mean m and r counts.
    """
    out, m, run = np.empty((2, len(stimuli))), 0.5, 1.0
    changed = p_change * 0.5**likelihood_weight
    for t in range(len(stimuli)):
        likelihood = 1 - m if stimuli[t] else m
        change = changed / (changed + (1 - p_change) * likelihood**likelihood_weight) if changed else 0.0
        m += (1 - stimuli[t] - m) * min((1 + change * run) / (1 + run), 1.0)
        run = (run + 1) * (1 - change) + change
        out[0, t], out[1, t] = m, -np.log(max(m * (1 - m) / (run + 1), LEAST_VARIANCE))
    return out[0], out[1]
