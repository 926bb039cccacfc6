"""The hierarchical Gaussian filter (Mathys et al. 2011), with three levels for two stimuli (Eq 22-34)."""

import numpy as np

from conflearn.models.elementary import exp
from conflearn.models.learner import Parameter
from conflearn.models.recursions import around, recursion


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


@hgf.also
@recursion(
    ", where its second level's precision is no longer positive; try a lower meta_volatility or a higher "
    "tonic_volatility",
    takes=("real",),
    opens_with_noise=True,
    meta_volatility=hgf.parameters["meta_volatility"],
    tonic_volatility=Parameter(
        -4, 8, meaning="the logarithm of the drift that is always assumed, in variances of the outcomes"
    ),
)
def of_a_mean(
    y: np.ndarray,
    fresh: np.ndarray,
    cell: np.ndarray,
    is_circle: bool,
    noise: np.ndarray,
    usual_noise: float,
    meta_volatility: np.ndarray,
    tonic_volatility: np.ndarray,
) -> np.ndarray:
    """With two levels. The mean μ₁ drifts with the variance v = exp(μ₂ + tonic_volatility).

    With s = σ₁ + v: 1 / σ₁ ← 1 / s + 1 / noise², and μ₁ moves by σ₁ (y - μ₁) / noise². The level above then
    changes as the third does for two stimuli, with a coupling of 1. It starts at σ₁ = noise², μ₂ = 0, σ₂ = 1.
    """
    settings = meta_volatility.shape[1]
    out, state = np.empty((2, len(y), settings)), np.empty((4, settings))
    mu1, sigma1, mu2, sigma2 = state[0], state[1], state[2], state[3]
    for t, seen in enumerate(y):
        c, square = cell[t], noise[t] ** 2
        if fresh[t]:
            mu1[:], sigma1[:], mu2[:], sigma2[:] = seen if is_circle else 0.5, square, 0.0, 1.0
        for k in range(settings):
            drift = usual_noise**2 * exp(mu2[k] + tonic_volatility[c, k])
            predicted, upper = sigma1[k] + drift, sigma2[k] + meta_volatility[c, k]
            gain = predicted / (predicted + square)
            move, variance = gain * around(seen - mu1[k], is_circle), gain * square
            share, surprise = drift / predicted, (variance + move * move) / predicted - 1
            upper /= 1 + upper * share * (share + (2 * share - 1) * surprise) / 2
            mu1[k] += move if upper > 0 else np.nan
            mu2[k] += upper * share * surprise / 2
            sigma1[k], sigma2[k] = variance, upper
            out[0, t, k], out[1, t, k] = mu1[k], variance
    return out
