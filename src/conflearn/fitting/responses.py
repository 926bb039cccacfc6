"""How a learner's output becomes a rating, and how likely the ratings then are."""

import numpy as np
from scipy.optimize import minimize_scalar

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
        """[block, sum]."""
        return np.add.reduceat((self.observed - predicted) ** 2, self._openings)[:, None]

    def error(self, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        """The squared error on `test`, from sums over blocks, which are on the last axis."""
        return test[..., 0]

    def residuals(self, predicted: np.ndarray, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        return (self.observed - predicted)[rows]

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
        x, y = predicted - predicted.mean(), self.observed - self.observed.mean()
        return np.add.reduceat(np.column_stack([np.ones(len(x)), x, y, x * x, x * y, y * y]), self._openings)

    def error(self, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        n, x, y, xx, xy, _ = train.T
        slope = (xy - x * y / n) / np.maximum(xx - x * x / n, 1e-12)
        level = (y - slope * x) / n
        n, x, y, xx, xy, yy = test.T
        return np.maximum(
            yy - 2 * (level * y + slope * xy) + level**2 * n + 2 * level * slope * x + slope**2 * xx, 0
        )

    def residuals(self, predicted: np.ndarray, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        x, y = (values[rows] - values[rows].mean() for values in (predicted, self.observed))
        return y - (x @ y) / max(x @ x, 1e-12) * x


RESPONSE_MODELS = {each.name: each for each in (Estimates, Confidence)}
