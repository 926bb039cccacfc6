"""A delta rule with one rate for good news, and another for bad."""

from dataclasses import replace

import numpy as np

from conflearn.models.bandits.recursions import of_a_bandit
from conflearn.models.learner import LINEAR_RATE


@of_a_bandit(
    rate_up=replace(LINEAR_RATE, meaning="the learning rate for a reward above the expected one"),
    rate_down=replace(LINEAR_RATE, meaning="the learning rate for a reward below the expected one"),
)
def two_rates(
    y: np.ndarray,
    choice: np.ndarray,
    first: np.ndarray,
    cell: np.ndarray,
    options: int,
    rate_up: np.ndarray,
    rate_down: np.ndarray,
) -> np.ndarray:
    """For the chosen option, m ← m + rate (y - m), with the rate that goes by the error's sign."""
    settings = rate_up.shape[1]
    out, m = np.empty((1, options, len(y), settings)), np.empty((options, settings))
    for t in range(len(y)):
        c, chosen = cell[t], choice[t]
        if first[t]:
            m[:] = 0.5
        for option in range(options):
            for k in range(settings):
                out[0, option, t, k] = m[option, k]
        for k in range(settings if chosen >= 0 else 0):
            error = y[t] - m[chosen, k]
            m[chosen, k] += rate_up[c, k] * max(error, 0.0) + rate_down[c, k] * min(error, 0.0)
    return out
