"""A mixture of three delta rules, each standing for a run length (Wilson, Nassar & Gold 2013)."""

import numpy as np

from conflearn.compiled import kernel
from conflearn.models.functions import LEAST_VARIANCE, learner
from conflearn.models.learner import Parameter


@learner(
    first_gap=Parameter(1.01, 8),
    second_gap=Parameter(1.01, 17),
    p_change=Parameter(0, 1),
    prior_count=Parameter(0, 5),
)
@kernel()
def mixture(
    stimuli: np.ndarray, first_gap: float, second_gap: float, p_change: float, prior_count: float
) -> tuple[np.ndarray, np.ndarray]:
    """Weight returns to the first node with p_change, or else moves on with 1 / gap. Then, for each node of
    run length l: m ← m + (y - m) / (l + prior_count), and weight ← weight × P(y | the new m), normalised.

    The variance is that of the mixture of Beta distributions with those means and l + prior_count counts.
    """
    counts = np.array([1, 1 + first_gap, 1 + first_gap + second_gap]) + prior_count
    out, means, weights = np.empty((2, len(stimuli))), np.full(3, 0.5), np.array([1.0, 0.0, 0.0])
    for t in range(len(stimuli)):
        first, second = weights[0] / first_gap, weights[1] / second_gap
        weights[0] = p_change + (1 - p_change) * (weights[0] - first)
        weights[1] = (1 - p_change) * (weights[1] + first - second)
        weights[2] = (1 - p_change) * (weights[2] + second)
        for i in range(3):
            means[i] += (1 - stimuli[t] - means[i]) / counts[i]
            weights[i] *= 1 - means[i] if stimuli[t] else means[i]
        total, m, square = weights.sum(), 0.0, 0.0
        for i in range(3):
            weights[i] /= total
            m += weights[i] * means[i]
            square += weights[i] * (means[i] ** 2 + means[i] * (1 - means[i]) / (counts[i] + 1))
        out[0, t], out[1, t] = min(m, 1.0), -np.log(max(square - m * m, LEAST_VARIANCE))
    return out[0], out[1]
