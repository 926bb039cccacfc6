"""Inference when the probabilities never change. Counts then say everything, so time is linear."""

import numpy as np
from numba import njit

from conflearn.compiled import kernel

NODES = 64  # enough for rounding error on a window that ends DEPTH below the peak
DEPTH = 45.0  # in log likelihood


@njit(inline="always")
def _log_likelihood(theta: float, a: float, b: float) -> float:
    return (a * np.log(theta) if a else 0.0) + (b * np.log1p(-theta) if b else 0.0)


@kernel()
def _edge(peak: float, end: float, a: float, b: float) -> float:
    """Where, on the way from `peak` to `end`, the likelihood has fallen by DEPTH."""
    floor = _log_likelihood(peak, a, b) - DEPTH
    for _ in range(30):
        middle = (peak + end) / 2
        peak, end = (middle, end) if _log_likelihood(middle, a, b) > floor else (peak, middle)
    return end


@kernel()
def _moments(
    a: float, b: float, points: np.ndarray, prior: np.ndarray, support: tuple[float, float] | None
) -> tuple[float, float]:
    if support is not None:
        peak = min(max(a / (a + b) if a + b else 0.5, support[0]), support[1])
        low, high = _edge(peak, support[0], a, b), _edge(peak, support[1], a, b)
        points = low + (high - low) * points
    log_likelihood = np.array([_log_likelihood(theta, a, b) for theta in points])
    weight = prior * np.exp(log_likelihood - log_likelihood.max())
    return (weight * points).sum() / weight.sum(), (weight * points**2).sum() / weight.sum()


@kernel()
def counted(
    stimuli: np.ndarray,
    first: np.ndarray,
    order: int,
    points: np.ndarray,
    prior: np.ndarray,
    support: tuple[float, float] | None,
) -> np.ndarray:
    """Moments, laid out as in `filters`, of P(θ | a As, b Bs) ∝ prior(θ) θ^a (1 - θ)^b.

    Without a `support`, the points are a grid. With one, they are quadrature nodes on 0 to 1, and are
    moved to the part of the support that holds the posterior.
    """
    out, counts = np.empty((2, 2, len(stimuli))), np.zeros((2, 2))
    untaught = _moments(0.0, 0.0, points, prior, support)
    belief = np.empty((2, 2))
    for t in range(len(stimuli)):
        if first[t]:
            counts[:], belief[:, 0], belief[:, 1] = 0.0, untaught[0], untaught[1]
        if not (order and first[t]):
            shown = stimuli[t - 1] if order else 0
            counts[shown, stimuli[t]] += 1
            belief[shown, 0], belief[shown, 1] = _moments(
                counts[shown, 0], counts[shown, 1], points, prior, support
            )
        relevant = stimuli[t] if order else 0
        for moment in range(2):
            out[moment, 0, t], out[moment, 1, t] = belief[relevant, moment], belief[1 - relevant, moment]
    return out
