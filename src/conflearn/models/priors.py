"""Priors on a probability, as weighted points."""

from functools import lru_cache

import numpy as np

from conflearn.statistic import Statistic

Points = tuple[np.ndarray, np.ndarray]


def grid_points(count: int, prior_range: tuple[float, float]) -> Points:
    """A grid, equally spaced from 0 to 1, less the points outside the range."""
    points = np.linspace(0, 1, count)
    points = points[(points >= prior_range[0] - 1e-12) & (points <= prior_range[1] + 1e-12)]
    if len(points) < 2:
        raise ValueError(f"grid={count} has fewer than 2 points within prior_range={prior_range}")
    return points, np.full(len(points), 1 / len(points))


def node_count(longest_chunk: float) -> int:
    """Nodes that integrate a chunk's likelihood to rounding error, which falls as exp(-2 nodes² / length)."""
    return int(min(longest_chunk / 2 + 3, 4 * np.sqrt(longest_chunk) + 8))


@lru_cache(maxsize=16)
def quadrature_points(count: int, prior_range: tuple[float, float]) -> Points:
    """Gauss-Legendre nodes for a uniform prior on the range."""
    from scipy.special import roots_legendre  # slow to import

    nodes, weights = roots_legendre(count)
    low, high = prior_range
    return low + (high - low) * (nodes + 1) / 2, weights / 2


@lru_cache(maxsize=4)
def grid_states(count: int, prior_range: tuple[float, float], statistic: Statistic) -> Points:
    """Kept, since a fit asks for the same ones thousands of times."""
    return states(grid_points(count, prior_range), statistic)


def states(points: Points, statistic: Statistic) -> Points:
    """P(A) in each context and state, and each state's prior probability."""
    values, weights = points
    if len(statistic.contexts) == 1:
        return np.stack([values, values]), weights
    theta = np.stack([np.repeat(values, len(values)), np.tile(values, len(values))])
    return theta, np.outer(weights, weights).ravel()
