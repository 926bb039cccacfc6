"""A mixture of three delta rules, each standing for a run length (Wilson, Nassar & Gold 2013)."""

import numpy as np
from numba import njit

from conflearn.models.learner import Parameter
from conflearn.models.recursions import recursion


@njit(fastmath={"contract"}, error_model="numpy", forceinline=True)
def _node(m: float, weight: float, count: float, seen: float) -> tuple[float, float, float]:
    """Its new mean, weight and mean square."""
    both = 1 / (count * (count + 1))  # one division serves for two
    m += (seen - m) * min(both * (count + 1), 1.0)
    return m, weight * (m if seen else 1 - m), m * m + m * (1 - m) * both * count


@recursion(
    first_gap=Parameter(1.01, 8, meaning="how much longer the second rule's memory is than the first's"),
    second_gap=Parameter(1.01, 17, meaning="how much longer the third rule's memory is than the second's"),
    p_change=Parameter(0, 1, meaning="the assumed chance of a change at each stimulus"),
    prior_count=Parameter(0, 5, meaning="the weight of the prior, in stimuli"),
)
def mixture(
    y: np.ndarray,
    fresh: np.ndarray,
    cell: np.ndarray,
    first_gap: np.ndarray,
    second_gap: np.ndarray,
    p_change: np.ndarray,
    prior_count: np.ndarray,
) -> np.ndarray:
    """Weight returns to the first node with p_change, or else moves on with 1 / gap. Then, for each node of
    run length l: m ← m + (y - m) / (l + prior_count), and weight ← weight × P(y | the new m), normalised.

    The variance is that of the mixture of Beta distributions with those means and l + prior_count counts.
    """
    settings = first_gap.shape[1]
    out, state = np.empty((2, len(y), settings)), np.empty((6, settings))
    mean1, mean2, mean3, weight1, weight2, weight3 = (
        state[0],
        state[1],
        state[2],
        state[3],
        state[4],
        state[5],
    )
    for t, seen in enumerate(y):
        c = cell[t]
        if fresh[t]:
            state[:3], state[3], state[4:] = 0.5, 1.0, 0.0
        for k in range(settings):
            stay, count, gap1, gap2 = (
                1 - p_change[c, k],
                1 + prior_count[c, k],
                first_gap[c, k],
                second_gap[c, k],
            )
            onward1, onward2 = weight1[k] / gap1, weight2[k] / gap2
            m1, w1, q1 = _node(mean1[k], 1 - stay + stay * (weight1[k] - onward1), count, seen)
            m2, w2, q2 = _node(mean2[k], stay * (weight2[k] + onward1 - onward2), count + gap1, seen)
            m3, w3, q3 = _node(mean3[k], stay * (weight3[k] + onward2), count + gap1 + gap2, seen)
            scale = 1 / (w1 + w2 + w3)
            mean1[k], mean2[k], mean3[k] = m1, m2, m3
            weight1[k], weight2[k], weight3[k] = w1 * scale, w2 * scale, w3 * scale
            m = min((w1 * m1 + w2 * m2 + w3 * m3) * scale, 1.0)
            out[0, t, k], out[1, t, k] = m, (w1 * q1 + w2 * q2 + w3 * q3) * scale - m * m
    return out
