"""The three-level binary hierarchical Gaussian filter (Mathys et al. 2011, Eq 22-34)."""

import numpy as np

from conflearn.models.elementary import exp
from conflearn.models.learner import Parameter
from conflearn.models.recursions import recursion


@recursion(
    ", where its third level's precision is no longer positive; try a lower meta_volatility or "
    "tonic_volatility",
    meta_volatility=Parameter(1e-4, 10, log=True, meaning="how fast volatility itself is assumed to drift"),
    coupling=Parameter(0.01, 1, meaning="how strongly the learned volatility speeds learning"),
    tonic_volatility=Parameter(-5, 2, meaning="the logarithm of the drift that is always assumed"),
)
def hgf(
    y: np.ndarray,
    fresh: np.ndarray,
    cell: np.ndarray,
    meta_volatility: np.ndarray,
    coupling: np.ndarray,
    tonic_volatility: np.ndarray,
) -> np.ndarray:
    """The log odds μ₂ drift with the variance v = exp(coupling μ₃ + tonic_volatility). With s = σ₂ + v:

    1 / σ₂ ← 1 / s + m (1 - m), and μ₂ moves by σ₂ (y - m). With w = v / s and δ = (σ₂ + that move²) / s - 1,
    1 / σ₃ ← 1 / (σ₃ + meta_volatility) + coupling² w (w + (2 w - 1) δ) / 2, and μ₃ moves by
    σ₃ coupling w δ / 2. The variance of the probability is taken to first order, as (m (1 - m))² σ₂.
    """
    settings = meta_volatility.shape[1]
    out, state = np.empty((2, len(y), settings)), np.empty((6, settings))
    means, mu2, sigma2, mu3, sigma3, drift = state[0], state[1], state[2], state[3], state[4], state[5]
    for t, seen in enumerate(y):
        c = cell[t]
        if fresh[t]:
            means[:], mu2[:], sigma2[:], mu3[:], sigma3[:] = 0.5, 0.0, 0.1, 1.0, 1.0
        # Three short loops, since a processor cannot overlap the turns of one long one.
        for k in range(len(means)):
            drift[k] = exp(coupling[c, k] * mu3[k] + tonic_volatility[c, k])
        for k in range(len(means)):
            m, half, predicted = means[k], coupling[c, k] / 2, sigma2[k] + drift[k]
            inverse, variance = 1 / predicted, predicted / (1 + predicted * m * (1 - m))
            move, upper = variance * (seen - m), sigma3[k] + meta_volatility[c, k]
            share, surprise = drift[k] * inverse, (variance + move * move) * inverse - 1
            upper /= 1 + upper * coupling[c, k] * half * share * (share + (2 * share - 1) * surprise)
            mu2[k] += move if upper > 0 else np.nan
            mu3[k] += upper * half * share * surprise
            sigma2[k], sigma3[k] = variance, upper
        for k in range(len(means)):
            means[k] = m = 1 / (1 + exp(-mu2[k]))
            out[0, t, k], out[1, t, k] = m, (m * (1 - m)) ** 2 * sigma2[k]
    return out
