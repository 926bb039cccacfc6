"""The Kalman filter, which takes a mean to drift by a small step at every outcome."""

import numpy as np

from conflearn.models.bandits.recursions import of_a_bandit
from conflearn.models.learner import Parameter
from conflearn.models.means.beliefs import PRIOR_VARIANCE
from conflearn.models.recursions import around, recursion


@recursion(
    takes=("real",),
    drift=Parameter(0.01, 30, log=True, meaning="the assumed SD of the mean's step, in SDs of the outcomes"),
)
def kalman(
    y: np.ndarray,
    fresh: np.ndarray,
    cell: np.ndarray,
    is_circle: bool,
    noise: np.ndarray,
    usual_noise: float,
    drift: np.ndarray,
) -> np.ndarray:
    """With s = variance + drift² and g = s / (s + noise²): m ← m + g (y - m), with the variance g noise².

    On a line, it starts with the mean and the variance of the prior. On a circle, its first gain is 1.
    """
    settings = drift.shape[1]
    out, means, variances = np.empty((2, len(y), settings)), np.empty(settings), np.empty(settings)
    for t, seen in enumerate(y):
        c, steps = cell[t], 0.0 if fresh[t] else usual_noise
        if fresh[t]:
            means[:], variances[:] = (seen, 1e20) if is_circle else (0.5, PRIOR_VARIANCE)
        for k in range(settings):
            predicted = variances[k] + (steps * drift[c, k]) ** 2
            gain = predicted / (predicted + noise[t] ** 2)
            means[k] = out[0, t, k] = means[k] + gain * around(seen - means[k], is_circle)
            variances[k] = out[1, t, k] = gain * noise[t] ** 2
    return out


@kalman.also
@of_a_bandit(
    drift=kalman.parameters["drift"],
    bonus=Parameter(-3, 3, default=0, meaning="what an option gains for each SD of doubt about it"),
)
def of_options(
    y: np.ndarray,
    choice: np.ndarray,
    first: np.ndarray,
    cell: np.ndarray,
    options: int,
    noise: np.ndarray,
    usual_noise: float,
    drift: np.ndarray,
    bonus: np.ndarray,
) -> np.ndarray:
    """One filter for each option. Each variance grows on every trial, and earns a bonus (Daw et al. 2006)."""
    settings = drift.shape[1]
    out = np.empty((3, options, len(y), settings))
    means, variances = np.empty((options, settings)), np.empty((options, settings))
    for t in range(len(y)):
        c, chosen, steps = cell[t], choice[t], 0.0 if first[t] else usual_noise
        if first[t]:
            means[:], variances[:] = 0.5, PRIOR_VARIANCE
        for option in range(options):
            for k in range(settings):
                variances[option, k] += (steps * drift[c, k]) ** 2
                out[0, option, t, k], out[1, option, t, k] = means[option, k], variances[option, k]
                out[2, option, t, k] = bonus[c, k] * np.sqrt(variances[option, k])
        for k in range(settings if chosen >= 0 else 0):
            gain = variances[chosen, k] / (variances[chosen, k] + noise[t] ** 2)
            means[chosen, k] += gain * (y[t] - means[chosen, k])
            variances[chosen, k] = gain * noise[t] ** 2
    return out
