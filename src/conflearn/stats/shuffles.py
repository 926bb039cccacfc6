"""Null distributions for one subject, by shuffling trials or, if they are dependent, rotating them.

Each kernel returns the statistic of the data as they are, followed by one for each draw.
"""

import numpy as np
from numba import njit

from conflearn.compiled import kernel

VECTORISE = {"reassoc", "contract"}


@njit(inline="always")
def _reorder(values: np.ndarray, original: np.ndarray, circular: bool, rng: np.random.Generator) -> None:
    """Give the columns of `values` a new random order, all rows alike."""
    rows, n = values.shape
    if circular:
        shift = int(rng.random() * n)
        for row in range(rows):
            for i in range(n):
                values[row, i] = original[row, i + shift if i + shift < n else i + shift - n]
        return
    for i in range(n - 1, 0, -1):
        j = int(rng.random() * (i + 1))
        for row in range(rows):
            values[row, i], values[row, j] = values[row, j], values[row, i]


@njit(inline="always")
def _distance(difference: float, period: float) -> float:
    return abs(difference - period * np.rint(difference / period) if period else difference)


@njit(inline="always")
def _covariances(x: np.ndarray, y: np.ndarray) -> tuple[float, float, float]:
    """var(x), cov(x, y) and var(y)."""
    sx = sy = sxx = sxy = syy = 0.0
    for i in range(len(x)):
        sx += x[i]
        sy += y[i]
        sxx += x[i] * x[i]
        sxy += x[i] * y[i]
        syy += y[i] * y[i]
    n = len(x)
    return (sxx - sx * sx / n) / (n - 1), (sxy - sx * sy / n) / (n - 1), (syy - sy * sy / n) / (n - 1)


@kernel(fastmath=VECTORISE, error_model="numpy")
def error_weights(
    data: np.ndarray,
    reassigned: int,
    draws: int,
    circular: bool,
    rng: np.random.Generator,
    period: float = 0.0,
) -> np.ndarray:
    """The weight of z-scored |estimate - generative| on confidence, with one variable reassigned.

    The rows of `data` are estimate, confidence and the truth. `period` is that of any circle.
    """
    moved = data.copy()
    moving, original = moved[reassigned : reassigned + 1], data[reassigned : reassigned + 1]
    out, error, confidence = np.empty(draws + 1), np.empty(data.shape[1]), moved[1]
    for draw in range(draws + 1):
        if draw:
            _reorder(moving, original, circular, rng)
        for i in range(len(error)):
            error[i] = _distance(moved[0, i] - moved[2, i], period)
        variance, covariance, _ = _covariances(error, confidence)
        out[draw] = covariance / np.sqrt(variance) if variance > 1e-20 else 0.0
    return out


@kernel(fastmath=VECTORISE, error_model="numpy")
def accuracy_correlations(
    subject: np.ndarray,
    observer: np.ndarray,
    keep_pairs: bool,
    draws: int,
    circular: bool,
    rng: np.random.Generator,
    period: float = 0.0,
) -> np.ndarray:
    """The correlation between the errors of estimates and of confidence, against the observer's.

    Rows are estimate and confidence. The observer's confidence is mapped onto the subject's scale
    by a line, which each draw fits again.
    """
    moved, n = subject.copy(), subject.shape[1]
    estimates, ratings, own_estimates, own_ratings = moved[:1], moved[1:], subject[:1], subject[1:]
    rating, ideal = moved[1], observer[1] - observer[1].mean()
    level = rating.mean()
    out, estimate_error, confidence_error = np.empty(draws + 1), np.empty(n), np.empty(n)
    for draw in range(draws + 1):
        if draw and keep_pairs:
            _reorder(moved, subject, circular, rng)
        elif draw:
            _reorder(estimates, own_estimates, circular, rng)
            _reorder(ratings, own_ratings, circular, rng)
        variance, covariance, _ = _covariances(ideal, rating)
        slope = covariance / variance
        for i in range(n):
            estimate_error[i] = _distance(moved[0, i] - observer[0, i], period)
            confidence_error[i] = abs(rating[i] - level - slope * ideal[i])
        one, covariance, other = _covariances(estimate_error, confidence_error)
        out[draw] = covariance / np.sqrt(one * other) if min(one, other) > 1e-20 else 0.0
    return out
