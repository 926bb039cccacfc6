"""Fit one positive parameter: a logarithmic grid, then Brent's method around its best point."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar

TOLERANCE = 1e-3  # relative, on the parameter


@dataclass(frozen=True)
class Minimum:
    value: float
    loss: float
    at_bound: bool


def minimise(loss: Callable[[float], float], bounds: Sequence[float], points: int) -> Minimum:
    grid = np.geomspace(bounds[0], bounds[1], points)
    return refine(loss, grid, np.array([loss(value) for value in grid]))


def refine(loss: Callable[[float], float], grid: np.ndarray, losses: np.ndarray) -> Minimum:
    best = int(np.argmin(losses))
    around = np.log(grid[[max(best - 1, 0), min(best + 1, len(grid) - 1)]])
    found = minimize_scalar(
        lambda x: loss(float(np.exp(x))), bounds=around, method="bounded", options={"xatol": TOLERANCE}
    )
    value, least = (np.exp(found.x), found.fun) if found.fun < losses[best] else (grid[best], losses[best])
    return Minimum(
        float(value), float(least), bool(np.isclose(value, grid[[0, -1]], rtol=2 * TOLERANCE, atol=0).any())
    )
