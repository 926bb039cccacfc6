"""A delta rule under which an option that is not chosen fades back to where it started."""

from dataclasses import replace

import numpy as np

from conflearn.models.bandits.recursions import of_a_bandit
from conflearn.models.learner import LINEAR_RATE


@of_a_bandit(
    rate=LINEAR_RATE,
    decay=replace(LINEAR_RATE, meaning="the share of the way back to the start that an unchosen option goes"),
)
def forgetting(
    y: np.ndarray,
    choice: np.ndarray,
    first: np.ndarray,
    cell: np.ndarray,
    options: int,
    rate: np.ndarray,
    decay: np.ndarray,
) -> np.ndarray:
    """The chosen option moves toward its reward, and each other toward the middle. So do all on a miss."""
    settings = rate.shape[1]
    out, m = np.empty((1, options, len(y), settings)), np.empty((options, settings))
    for t in range(len(y)):
        if first[t]:
            m[:] = 0.5
        for option in range(options):
            target, pace = (y[t], rate) if option == choice[t] else (0.5, decay)
            for k in range(settings):
                out[0, option, t, k] = m[option, k]
                m[option, k] += pace[cell[t], k] * (target - m[option, k])
    return out
