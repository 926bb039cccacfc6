"""The ideal observer of beads and reversal tasks, in which P(A) is one of two known values."""

import numpy as np

from conflearn.models.learner import Parameter
from conflearn.models.recursions import recursion


@recursion(
    "; with a reliability of 1 and no changes, it cannot see both stimuli",
    reliability=Parameter(
        0.5, 1, floor=0, ceiling=1, meaning="the assumed probability of a state's usual stimulus"
    ),
    p_change=Parameter(1e-4, 0.5, log=True, meaning="the assumed chance of a change at each stimulus"),
)
def two_state(
    y: np.ndarray, fresh: np.ndarray, cell: np.ndarray, reliability: np.ndarray, p_change: np.ndarray
) -> np.ndarray:
    """P(A) is `reliability` in one state and 1 - `reliability` in the other.

    The belief b in the first state allows for a switch, and then follows Bayes' rule. The estimate and its
    variance are the posterior's: m = b reliability + (1 - b)(1 - reliability).
    """
    settings = reliability.shape[1]
    out, beliefs = np.empty((2, len(y), settings)), np.empty(settings)
    for t, seen in enumerate(y):
        c = cell[t]
        if fresh[t]:
            beliefs[:] = 0.5
        for k in range(len(beliefs)):
            prior = beliefs[k] + p_change[c, k] * (1 - 2 * beliefs[k])
            likelihood = seen * reliability[c, k] + (1 - seen) * (1 - reliability[c, k])
            belief = prior * likelihood / (prior * likelihood + (1 - prior) * (1 - likelihood))
            gap = 2 * reliability[c, k] - 1
            beliefs[k] = belief
            out[0, t, k] = 0.5 + gap * (belief - 0.5)
            out[1, t, k] = gap**2 * belief * (1 - belief)
    return out
