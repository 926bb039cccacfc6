"""The two shapes of a rating's error: Gaussian, and Student's t with 2 degrees of freedom.

People's errors have heavy tails. Under Gaussian noise alone, a few large ones decide which learner wins.
Each function takes the square of the noise's scale, which for the Gaussian is its variance.
"""

import math
from collections.abc import Callable
from typing import Any

from numba import njit

from conflearn.models.elementary import exp

HEAVY_DEGREES = 2
inlined: Callable[[Callable[..., Any]], Any] = njit(
    fastmath={"contract"}, error_model="numpy", forceinline=True
)


@inlined
def heavy_density(error: float, variance: float) -> float:
    spread = 2 * variance + error * error
    return variance / (spread * math.sqrt(spread))


@inlined
def heavy_below(error: float, variance: float) -> float:
    """The probability of a lower error than this."""
    return 0.5 + 0.5 * error / math.sqrt(2 * variance + error * error)


@inlined
def density(error: float, variance: float, tails: float) -> float:
    """Of errors that are heavy-tailed with the probability `tails`, and otherwise Gaussian."""
    precision = 1 / variance
    gaussian = exp(-0.5 * error * error * precision) * math.sqrt(precision * (0.5 / math.pi))
    return (1 - tails) * gaussian + tails * heavy_density(error, variance)


@inlined
def below(error: float, variance: float, tails: float) -> float:
    gaussian = math.erfc(-error / math.sqrt(2 * variance)) / 2
    return (1 - tails) * gaussian + tails * heavy_below(error, variance) if tails else gaussian
