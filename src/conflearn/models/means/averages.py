"""The mean and the spread of weighted outcomes, from running sums. Outcomes are shares of the scale."""

import math

from numba import njit

from conflearn.models.elementary import atan2, log
from conflearn.models.means.beliefs import PRIOR_VARIANCE


@njit(inline="always")
def summands(y: float, is_circle: bool) -> tuple[float, float]:
    """What an outcome adds to the two sums."""
    if is_circle:
        return math.cos(2 * math.pi * y), math.sin(2 * math.pi * y)
    return y - 0.5, (y - 0.5) ** 2


@njit(fastmath={"contract"}, error_model="numpy", forceinline=True)
def mean_and_variance(
    count: float, one: float, other: float, noise: float, is_circle: bool
) -> tuple[float, float]:
    """The variance of the mean is spread / count, and spread = (noise² + the squared deviations) / count.

    With a known spread, confidence would not depend on the outcomes at all. On a circle, the deviations are
    those of a wrapped Gaussian whose mean vector has the same length.
    """
    if is_circle:
        mean = atan2(other, one) / (2 * math.pi)
        deviation = min(-log((one * one + other * other) / count**2) / (2 * math.pi) ** 2, PRIOR_VARIANCE)
    else:
        mean, deviation = 0.5 + one / count, other / count - (one / count) ** 2
    return mean, (noise * noise / count + deviation) / count
