"""The three-level binary hierarchical Gaussian filter (Mathys et al. 2011, Eq 22-34)."""

import numpy as np

from conflearn.compiled import kernel
from conflearn.errors import UndefinedError
from conflearn.models.functions import LEAST_VARIANCE, learner
from conflearn.models.learner import Parameter


@learner(
    meta_volatility=Parameter(1e-4, 10, log=True),
    coupling=Parameter(0.01, 1),
    tonic_volatility=Parameter(-5, 2),
)
def hgf(stimuli: np.ndarray, meta_volatility: float, coupling: float, tonic_volatility: float) -> np.ndarray:
    out = _filter(stimuli, meta_volatility, coupling, tonic_volatility)
    if out.shape[1] < len(stimuli):
        raise UndefinedError(
            f"is undefined from index {out.shape[1]}, where its third level's precision is no longer "
            "positive; "
            "try a lower meta_volatility or tonic_volatility"
        )
    return out


@kernel(error_model="numpy")
def _filter(
    stimuli: np.ndarray, meta_volatility: float, coupling: float, tonic_volatility: float
) -> np.ndarray:
    """The log odds μ₂ drift with the variance v = exp(coupling μ₃ + tonic_volatility). With s = σ₂ + v:

    1 / σ₂ ← 1 / s + m (1 - m), and μ₂ moves by σ₂ (y - m). With w = v / s and δ = (σ₂ + that move²) / s - 1,
    1 / σ₃ ← 1 / (σ₃ + meta_volatility) + coupling² w (w + (2 w - 1) δ) / 2, and μ₃ moves by
    σ₃ coupling w δ / 2. The variance of the probability is taken to first order, as (m (1 - m))² σ₂.
    """
    out, m, mu2, sigma2, mu3, sigma3 = np.empty((2, len(stimuli))), 0.5, 0.0, 0.1, 1.0, 1.0
    for t in range(len(stimuli)):
        drift = np.exp(coupling * mu3 + tonic_volatility)
        predicted = sigma2 + drift
        sigma2 = 1 / (1 / predicted + m * (1 - m))
        move = sigma2 * (1 - stimuli[t] - m)
        share, surprise = drift / predicted, (sigma2 + move * move) / predicted - 1
        precision = 1 / (sigma3 + meta_volatility) + coupling**2 / 2 * share * (
            share + (2 * share - 1) * surprise
        )
        if not 0 < precision < np.inf:
            return out[:, :t].copy()
        sigma3 = 1 / precision
        mu2, mu3 = mu2 + move, mu3 + sigma3 * coupling / 2 * share * surprise
        m = 1 / (1 + np.exp(-mu2))
        out[0, t], out[1, t] = m, -np.log(max((m * (1 - m)) ** 2 * sigma2, LEAST_VARIANCE))
    return out
