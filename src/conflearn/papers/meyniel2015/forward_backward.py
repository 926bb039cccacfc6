"""The 2015 paper's grid algorithm for where changes happened, with the backward pass derived afresh."""

import numpy as np

from conflearn.compiled import kernel
from conflearn.models import priors
from conflearn.models.checks import FULL_RANGE
from conflearn.statistic import TRANSITIONS


def grid_change_probability(stimuli: np.ndarray, p_change: float, window: int, grid: int) -> np.ndarray:
    """P(a change within k ± window | all the stimuli), for each k."""
    theta, _ = priors.grid_states(grid, FULL_RANGE, TRANSITIONS)
    return _smooth(stimuli, np.stack([theta, 1 - theta], axis=1), p_change, window)


@kernel(fastmath={"reassoc", "contract"}, error_model="numpy")
def _smooth(stimuli: np.ndarray, likelihood: np.ndarray, p_change: float, window: int) -> np.ndarray:
    """α[t] ∝ L[t] T α[t - 1] and β[t - 1] ∝ T L[t] β[t], for likelihoods L and moves T between states.

    They share their scaling factors, so that Σ α[t] β[t] = 1 for every t.
    """
    n, size = len(stimuli), likelihood.shape[2]
    move = p_change / (size - 1)
    alpha, beta = np.full((n, size), 1.0 / size), np.ones((n, size))
    step = np.empty((n, size))  # each state's likelihood, over the stimulus's predictive probability
    for t in range(1, n):
        shown = likelihood[stimuli[t - 1], stimuli[t]]
        evidence = 0.0
        for i in range(size):
            alpha[t, i] = ((1 - p_change - move) * alpha[t - 1, i] + move) * shown[i]
            evidence += alpha[t, i]
        for i in range(size):
            alpha[t, i] /= evidence
            step[t, i] = shown[i] / evidence
    for t in range(n - 1, 0, -1):
        anywhere = 0.0
        for i in range(size):
            anywhere += step[t, i] * beta[t, i]
        for i in range(size):
            beta[t - 1, i] = (1 - p_change - move) * step[t, i] * beta[t, i] + move * anywhere
    out, unchanged = np.zeros(n), np.empty(size)
    for k in range(n):
        low, high = max(2, k - window), min(n - 1, k + window)
        if low <= high:
            for i in range(size):
                unchanged[i] = alpha[low - 1, i] * beta[high, i]
            for t in range(low, high + 1):
                for i in range(size):
                    unchanged[i] *= (1 - p_change) * step[t, i]
            out[k] = 1 - unchanged.sum()
    return out
