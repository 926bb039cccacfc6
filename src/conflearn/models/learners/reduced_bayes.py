"""The hierarchical observer, reduced to one expected run length (Nassar et al. 2010)."""

import numpy as np

from conflearn.models.elementary import exp, log
from conflearn.models.learner import Parameter
from conflearn.models.recursions import recursion


@recursion(
    p_change=Parameter(1e-4, 0.9, log=True, meaning="the assumed chance of a change at each stimulus"),
    likelihood_weight=Parameter(0, 1, default=1, meaning="how much a surprise counts as a sign of a change"),
)
def reduced_bayes(
    y: np.ndarray, fresh: np.ndarray, cell: np.ndarray, p_change: np.ndarray, likelihood_weight: np.ndarray
) -> np.ndarray:
    """With c the probability of a change: m ← m + (y - m)(1 + c r) / (1 + r), and r ← (r + 1)(1 - c) + c.

    The variance is that of a Beta distribution with mean m and r counts.
    """
    settings = p_change.shape[1]
    out, means, runs = np.empty((2, len(y), settings)), np.empty(settings), np.empty(settings)
    for t, seen in enumerate(y):
        c = cell[t]
        if fresh[t]:
            means[:], runs[:] = 0.5, 1.0
        for k in range(len(means)):
            m, run, p = means[k], runs[k], p_change[c, k]
            against_chance = exp(likelihood_weight[c, k] * log(2 * (m if seen else 1 - m)))
            change = p / (p + (1 - p) * against_chance)
            m += (seen - m) * min((1 + change * run) / (1 + run), 1.0)
            run = (run + 1) * (1 - change) + change
            means[k], runs[k] = m, run
            out[0, t, k], out[1, t, k] = m, m * (1 - m) / (run + 1)
    return out
