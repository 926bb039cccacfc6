"""Other measures of confidence, read from the full posterior."""

import numpy as np

from conflearn.models.changes.chunks import ChunkPosterior

METRICS = ("precision", "density_at_mean", "density_at_mode", "negative_entropy")
POINTS = 400


def midpoints(prior_range: tuple[float, float], count: int) -> np.ndarray:
    low, high = prior_range
    return low + (high - low) * (np.arange(count) + 0.5) / count


def confidence_metrics(posterior: ChunkPosterior, trials: np.ndarray) -> np.ndarray:
    """[trial, metric] for the relevant transition, by the midpoint rule."""
    theta = midpoints(posterior.prior_range, POINTS)
    step = theta[1] - theta[0]
    contexts = posterior.statistic.after(posterior.stimuli, np.arange(len(posterior.stimuli)) == 0)
    density = posterior.densities(trials, contexts[trials], theta)
    density /= density.sum(axis=1, keepdims=True) * step
    mean = density @ theta * step
    variance = density @ theta**2 * step - mean**2
    below = np.clip(((mean - theta[0]) / step).astype(int), 0, POINTS - 2)
    rows, share = np.arange(len(trials)), (mean - theta[below]) / step
    at_mean = (1 - share) * density[rows, below] + share * density[rows, below + 1]
    negative_entropy = (density * np.log(np.maximum(density, 1e-300))).sum(axis=1) * step
    return np.column_stack([1 / variance, at_mean, density.max(axis=1), negative_entropy])
