"""How a learner's output becomes a rating, and how likely the ratings then are."""

import numpy as np
from scipy.optimize import minimize_scalar

from conflearn.compiled import kernel

MOST_AUTOCORRELATION = 0.9999


class Estimates:
    """Rated on the learner's own scale. Errors are kept as sums a block, so that any fold can use them."""

    name = "estimate"
    fitted_numbers = 2  # beside the learner's: the residuals' variance and autocorrelation

    def __init__(self, ratings: np.ndarray, first: np.ndarray) -> None:
        self.rows = np.flatnonzero(~np.isnan(ratings))
        self.observed = ratings[self.rows]
        _, self._openings, self.block = np.unique(
            np.cumsum(first)[self.rows], return_index=True, return_inverse=True
        )
        self.blocks = len(self._openings)

    def sums(self, predicted: np.ndarray) -> np.ndarray:
        """From [question, setting] to [setting, block, sum]."""
        return _squared_errors(predicted, self.observed, self.block).T[..., None]

    def error(self, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        """The squared error on `test`, from sums over blocks, which are on the last axis."""
        return test[..., 0]

    def residuals(self, predicted: np.ndarray) -> np.ndarray:
        return self.observed - predicted

    def imitated(self, fitted: np.ndarray, other: np.ndarray) -> np.ndarray:
        """What a subject fitted by `fitted` would rate, noise aside, if they read out `other`."""
        return other

    def log_likelihood(self, predicted: np.ndarray) -> float:
        """Gaussian, with residuals e[i] = ρ e[i - 1] + noise in each block, at the best ρ and variance."""
        e = self.residuals(predicted)
        follows = np.diff(self.block) == 0
        now, before, opening = e[1:][follows], e[:-1][follows], (e[self._openings] ** 2).sum()
        squares, products, earlier = now @ now, now @ before, before @ before

        def deviance(rho: float) -> float:
            variance = ((1 - rho**2) * opening + squares - 2 * rho * products + rho**2 * earlier) / len(e)
            return len(e) * (np.log(2 * np.pi * max(variance, 1e-300)) + 1) - self.blocks * np.log1p(
                -(rho**2)
            )

        bounds = (-MOST_AUTOCORRELATION, MOST_AUTOCORRELATION)
        return -minimize_scalar(deviance, bounds=bounds, method="bounded", options={"xatol": 1e-7}).fun / 2


class Confidence(Estimates):
    """Rated on a scale of its own, and so compared after a line that is fitted with the learner."""

    name = "confidence"
    fitted_numbers = 4

    def sums(self, predicted: np.ndarray) -> np.ndarray:
        return _moments(predicted, self.observed - self.observed.mean(), self.block).transpose(2, 0, 1)

    def error(self, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        n, x, y, xx, xy, _ = np.moveaxis(train, -1, 0)
        slope = (xy - x * y / n) / np.maximum(xx - x * x / n, 1e-12)
        level = (y - slope * x) / n
        n, x, y, xx, xy, yy = np.moveaxis(test, -1, 0)
        return np.maximum(
            yy - 2 * (level * y + slope * xy) + level**2 * n + 2 * level * slope * x + slope**2 * xx, 0
        )

    def residuals(self, predicted: np.ndarray) -> np.ndarray:
        x, y = predicted - predicted.mean(), self.observed - self.observed.mean()
        return y - (x @ y) / max(x @ x, 1e-12) * x

    def imitated(self, fitted: np.ndarray, other: np.ndarray) -> np.ndarray:
        explained = (self.observed - self.residuals(fitted)).std()
        return explained * (other - other.mean()) / max(other.std(), 1e-12)


@kernel(fastmath={"contract"})
def _squared_errors(predicted: np.ndarray, observed: np.ndarray, block: np.ndarray) -> np.ndarray:
    sums = np.zeros((block[-1] + 1, predicted.shape[1]))
    for question in range(len(observed)):
        own, y = sums[block[question]], observed[question]
        for k in range(len(own)):
            own[k] += (y - predicted[question, k]) ** 2
    return sums


@kernel(fastmath={"contract"})
def _moments(predicted: np.ndarray, observed: np.ndarray, block: np.ndarray) -> np.ndarray:
    """[block, sum, setting], of 1, x, y, x², x y and y². x is taken from its last value, against rounding."""
    sums = np.zeros((block[-1] + 1, 6, predicted.shape[1]))
    for question in range(len(observed)):
        own, y = sums[block[question]], observed[question]
        for k in range(predicted.shape[1]):
            x = predicted[question, k] - predicted[-1, k]
            own[0, k] += 1
            own[1, k] += x
            own[2, k] += y
            own[3, k] += x * x
            own[4, k] += x * y
            own[5, k] += y * y
    return sums


RESPONSE_MODELS = {each.name: each for each in (Estimates, Confidence)}
