"""The benchmark's search, which is the usual one in this field."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize

POINTS = 100
UNDEFINED = 1e6  # worse than any sum of squared errors


def powell(
    errors_at: Callable[[np.ndarray], np.ndarray], ranges: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, float]:
    """Powell's method from the best of 100 random points. `errors_at` takes [parameter, point] values.

    Its line searches span the whole range, and can end where a learner is undefined. The start then stands.
    """
    points = rng.uniform(ranges[0], ranges[1], (POINTS, ranges.shape[1]))
    errors = np.fmin(errors_at(np.ascontiguousarray(points.T)), UNDEFINED)
    start = points[errors.argmin()]
    found = minimize(
        lambda values: np.fmin(errors_at(values[:, None])[0], UNDEFINED),
        start,
        method="Powell",
        bounds=ranges.T,
    )
    return (found.x, found.fun) if found.fun < UNDEFINED else (start, errors.min())
