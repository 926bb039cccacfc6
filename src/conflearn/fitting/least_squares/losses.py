"""What a least-squares fit minimises, for a rating or a reaction time, and how likely those then are."""

import numpy as np
from scipy.optimize import minimize_scalar

from conflearn.compiled import kernel
from conflearn.models.recursions import around
from conflearn.outcomes.outcome import Outcome, shorter_way
from conflearn.outcomes.symbols import LEAST_PROBABILITY, TWO_SYMBOLS

MOST_AUTOCORRELATION = 0.9999


class Estimates:
    """Shares of the learner's own scale. Errors are kept as sums a block, so that any fold can use them.

    `predicted` is the learner's `quantity` at `learner_rows`, for one setting or with a last axis of many.
    """

    name = quantity = "estimate"
    prefix = "estimate"  # of its response model's parameters

    def __init__(
        self,
        given: np.ndarray,
        first: np.ndarray,
        stimuli: np.ndarray | None = None,
        outcome: Outcome = TWO_SYMBOLS,
    ) -> None:
        self.rows = self.learner_rows = np.flatnonzero(~np.isnan(given) & self._counts(first))
        self.observed, self._stimuli, self._outcome = given[self.rows], stimuli, outcome
        self._symbols = outcome.symbols
        _, self._openings, self.block = np.unique(
            np.cumsum(first)[self.rows], return_index=True, return_inverse=True
        )
        self.blocks = len(self._openings)
        self._prepare()

    def _counts(self, first: np.ndarray) -> np.ndarray | bool:
        return True

    def _prepare(self) -> None:
        """Whatever a kind of response derives once from its rows."""

    def signal(self, predicted: np.ndarray) -> np.ndarray:
        """What the response depends on."""
        return predicted

    def sums(self, predicted: np.ndarray, trains: np.ndarray | None = None) -> np.ndarray:
        """[setting, block, sum]. `trains` has each setting's training blocks, for sums that need them."""
        return _squared_errors(predicted, self.observed, self.block, self._outcome.is_circle).T[..., None]

    def error(self, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        """What the search minimises, on `test`, from sums over blocks, which are on the last axis."""
        return test[..., 0]

    def squared_error(self, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        return self.error(train, test)

    def mean_squared_error(self, predicted: np.ndarray) -> float:
        totals = self.sums(predicted[..., None]).sum(axis=1)
        return self.squared_error(totals, totals)[0] / len(self.observed)

    def residuals(self, predicted: np.ndarray) -> np.ndarray:
        return shorter_way(self.observed - predicted, self._outcome.is_circle)

    def line(self, predicted: np.ndarray) -> dict[str, float]:
        """The parameters of any line that is fitted with the learner."""
        return {}

    def fitted(self, predicted: np.ndarray) -> tuple[float, dict[str, float]]:
        """The log likelihood, and the response model's parameters by their names in results.

        It is Gaussian, with residuals e[i] = ρ e[i - 1] + noise in each block, at the best ρ and variance.
        """
        e = self.residuals(predicted)
        follows = np.diff(self.block) == 0
        now, before, opening = e[1:][follows], e[:-1][follows], (e[self._openings] ** 2).sum()
        squares, products, earlier = now @ now, now @ before, before @ before

        def variance(rho: float) -> float:
            total = (1 - rho**2) * opening + squares - 2 * rho * products + rho**2 * earlier
            return max(total / len(e), 1e-300)

        def deviance(rho: float) -> float:
            return len(e) * (np.log(2 * np.pi * variance(rho)) + 1) - self.blocks * np.log1p(-(rho**2))

        bounds = (-MOST_AUTOCORRELATION, MOST_AUTOCORRELATION)
        best = minimize_scalar(deviance, bounds=bounds, method="bounded", options={"xatol": 1e-7})
        noise = {"noise": np.sqrt(variance(best.x) / (1 - best.x**2)), "autocorrelation": best.x}
        values = self.line(predicted) | noise
        return -best.fun / 2, {f"{self.prefix}_{name}": value for name, value in values.items()}


class Confidence(Estimates):
    """Rated on a scale of its own, and so compared after a line that is fitted with the learner."""

    name = quantity = "confidence"
    prefix = "confidence"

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

    def line(self, predicted: np.ndarray) -> dict[str, float]:
        return {"level": self.observed.mean(), "weight": self.slope(predicted) * self.signal(predicted).std()}

    def _centred(self, predicted: np.ndarray) -> np.ndarray:
        signal = self.signal(predicted)
        return signal - signal.mean()


class ScaledEstimates(Confidence):
    """Estimates after a line, which gives each subject a gain and a bias."""

    name = quantity = "estimate"


class ReactionTimes(Confidence):
    """Their logarithm follows a line in the surprise of their stimulus. A block's first is left out."""

    name, prefix = "stimulus_rt", "surprise"

    def _counts(self, first: np.ndarray) -> np.ndarray:
        return ~first

    def _prepare(self) -> None:
        self.observed, self.learner_rows = np.log(self.observed), self.rows - 1
        self.quantity = "probabilities" if self._symbols > 2 else "estimate"

    def signal(self, predicted: np.ndarray) -> np.ndarray:
        assert self._stimuli is not None
        shown = self._stimuli[self.rows]
        if self._symbols <= 2:
            return np.ascontiguousarray(self._outcome.surprise(predicted.T, shown).T)
        likelihood = predicted[np.arange(len(shown)), shown]
        return -np.log(np.maximum(np.ascontiguousarray(likelihood), LEAST_PROBABILITY))

    def line(self, predicted: np.ndarray) -> dict[str, float]:
        slope = self.slope(predicted)
        return {"slope": slope, "level": self.observed.mean() - slope * self.signal(predicted).mean()}


@kernel(fastmath={"contract"})
def _squared_errors(
    predicted: np.ndarray, observed: np.ndarray, block: np.ndarray, is_circle: bool
) -> np.ndarray:
    sums = np.zeros((block[-1] + 1, predicted.shape[1]))
    for question in range(len(observed)):
        totals, y = sums[block[question]], observed[question]
        for k in range(len(totals)):
            totals[k] += around(y - predicted[question, k], is_circle) ** 2
    return sums


@kernel(fastmath={"contract"})
def _moments(predicted: np.ndarray, observed: np.ndarray, block: np.ndarray) -> np.ndarray:
    """[block, sum, setting], of 1, x, y, x², x y and y². x is taken from its last value, against rounding."""
    sums = np.zeros((block[-1] + 1, 6, predicted.shape[1]))
    for question in range(len(observed)):
        totals, y = sums[block[question]], observed[question]
        for k in range(predicted.shape[1]):
            x = predicted[question, k] - predicted[-1, k]
            totals[0, k] += 1
            totals[1, k] += x
            totals[2, k] += y
            totals[3, k] += x * x
            totals[4, k] += x * y
            totals[5, k] += y * y
    return sums
