"""How a learner's output becomes a rating or a reaction time, and how likely those then are."""

from typing import Self

import numpy as np
from scipy.optimize import minimize_scalar

from conflearn.compiled import kernel

MOST_AUTOCORRELATION = 0.9999
LEAST_PROBABILITY = 1e-9  # keeps log odds and surprise finite for a learner that is certain


class Estimates:
    """Rated on the learner's own scale. Errors are kept as sums a block, so that any fold can use them.

    `predicted` is the learner's `quantity` at `learner_rows`, for one setting or with a last axis of many.
    """

    name = quantity = "estimate"
    fitted_numbers = 2  # beside the learner's: the residuals' variance and autocorrelation

    def __init__(
        self, given: np.ndarray, first: np.ndarray, stimuli: np.ndarray | None = None, symbols: int = 2
    ) -> None:
        self.rows = self.learner_rows = np.flatnonzero(~np.isnan(given) & self._counts(first))
        self.observed, self._first, self._stimuli, self._symbols = given[self.rows], first, stimuli, symbols
        _, self._openings, self.block = np.unique(
            np.cumsum(first)[self.rows], return_index=True, return_inverse=True
        )
        self.blocks = len(self._openings)
        self._prepare()

    def _counts(self, first: np.ndarray) -> np.ndarray | bool:
        return True

    def _prepare(self) -> None:
        """Whatever a kind of response derives once from its rows."""

    def but(self, observed: np.ndarray) -> Self:
        """Other responses on the same rows."""
        given = np.full(len(self._first), np.nan)
        given[self.rows] = observed
        return type(self)(given, self._first, self._stimuli, self._symbols)

    def signal(self, predicted: np.ndarray) -> np.ndarray:
        """What the response depends on."""
        return predicted

    def sums(self, predicted: np.ndarray, trains: np.ndarray | None = None) -> np.ndarray:
        """[setting, block, sum]. `trains` has each setting's training blocks, for sums that need them."""
        return _squared_errors(predicted, self.observed, self.block).T[..., None]

    def error(self, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        """What the search minimises, on `test`, from sums over blocks, which are on the last axis."""
        return test[..., 0]

    def squared_error(self, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        return self.error(train, test)

    def mean_squared_error(self, predicted: np.ndarray) -> float:
        totals = self.sums(predicted[..., None]).sum(axis=1)
        return self.squared_error(totals, totals)[0] / len(self.observed)

    def residuals(self, predicted: np.ndarray) -> np.ndarray:
        return self.observed - predicted

    def mapping(self, predicted: np.ndarray) -> dict[str, float]:
        """Fitted numbers of the response's own that are worth a column."""
        return {}

    def imitated(self, fitted: np.ndarray, other: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """What a subject who is fitted by `fitted` would give, if they read out `other`."""
        return other + rotated(self.residuals(fitted), rng)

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

    name = quantity = "confidence"
    fitted_numbers = 4

    def sums(self, predicted: np.ndarray, trains: np.ndarray | None = None) -> np.ndarray:
        return _moments(self.signal(predicted), self.observed - self.observed.mean(), self.block).transpose(
            2, 0, 1
        )

    def error(self, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        n, x, y, xx, xy, _ = np.moveaxis(train, -1, 0)
        slope = (xy - x * y / n) / np.maximum(xx - x * x / n, 1e-12)
        level = (y - slope * x) / n
        n, x, y, xx, xy, yy = np.moveaxis(test, -1, 0)
        return np.maximum(
            yy - 2 * (level * y + slope * xy) + level**2 * n + 2 * level * slope * x + slope**2 * xx, 0
        )

    def slope(self, predicted: np.ndarray) -> float:
        x = self._centred(predicted)
        return x @ self.observed / max(x @ x, 1e-12)

    def residuals(self, predicted: np.ndarray) -> np.ndarray:
        return self.observed - self.observed.mean() - self.slope(predicted) * self._centred(predicted)

    def imitated(self, fitted: np.ndarray, other: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        explained, signal = abs(self.slope(fitted)) * self._centred(fitted).std(), self._centred(other)
        noise = rotated(self.residuals(fitted), rng)
        return self.observed.mean() + explained * signal / max(signal.std(), 1e-12) + noise

    def _centred(self, predicted: np.ndarray) -> np.ndarray:
        signal = self.signal(predicted)
        return signal - signal.mean()


class ReactionTimes(Confidence):
    """Their logarithm follows a line in the surprise of their stimulus. A block's first is left out."""

    name = "stimulus_rt"

    def _counts(self, first: np.ndarray) -> np.ndarray:
        return ~first

    def _prepare(self) -> None:
        self.observed, self.learner_rows = np.log(self.observed), self.rows - 1
        self.quantity = "probabilities" if self._symbols > 2 else "estimate"

    def but(self, observed: np.ndarray) -> Self:
        return super().but(np.exp(observed))

    def signal(self, predicted: np.ndarray) -> np.ndarray:
        assert self._stimuli is not None
        shown = self._stimuli[self.rows]
        if self._symbols > 2:
            likelihood = predicted[np.arange(len(shown)), shown]
        else:
            likelihood = np.abs(shown - predicted.T).T
        return -np.log(np.maximum(np.ascontiguousarray(likelihood), LEAST_PROBABILITY))

    def mapping(self, predicted: np.ndarray) -> dict[str, float]:
        return {"surprise_slope": self.slope(predicted)}


def rotated(residuals: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """They keep their size and their autocorrelation, and lose their tie to the stimuli."""
    return rng.choice([-1, 1]) * np.roll(residuals, rng.integers(len(residuals)))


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
