"""Least squares for all subjects at once. Tests hold it equal to statsmodels' OLS."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
import pandas as pd

from conflearn.stats.subjects import Model, PerSubject


@dataclass(frozen=True)
class Regression:
    """Arrays are indexed by subject, then by regressor with the response last."""

    names: np.ndarray
    model: Model
    standardised: np.ndarray  # weights with everything z-scored
    mean: np.ndarray
    spread: np.ndarray
    reasons: np.ndarray
    residuals: np.ndarray  # one a row of the table; NaN for rows that took no part

    def beta(self, regressor: str | int = 0) -> PerSubject:
        """With the response z-scored too; for a lone regressor, Pearson's r."""
        return self._scaled(regressor, np.ones(1))

    def weight(self, regressor: str | int = 0) -> PerSubject:
        """Of the z-scored regressor."""
        return self._scaled(regressor, self.spread[:, -1:])

    def slope(self, regressor: str | int = 0) -> PerSubject:
        """In the variables' own units."""
        return self._scaled(regressor, self.spread[:, -1:] / self.spread[:, :-1])

    def after(self, earlier: "Regression") -> "Regression":
        """For a fit to another's residuals: a subject who is left out of that one keeps its reason."""
        return replace(self, reasons=np.where(earlier.reasons == "", self.reasons, earlier.reasons))

    def line(self, x: np.ndarray) -> np.ndarray:
        """The average of the subjects' fitted lines, for a lone regressor."""
        slope = self.slope()
        lines = self.mean[:, 1:] + slope.values[:, None] * (x - self.mean[:, :1])
        return lines[slope.kept].mean(axis=0) if slope.kept.any() else np.full(len(x), np.nan)

    def _scaled(self, regressor: str | int, scale: np.ndarray) -> PerSubject:
        column = self.model.regressors.index(regressor) if isinstance(regressor, str) else regressor
        return PerSubject(
            self.names,
            (self.standardised * scale)[:, column],
            self.reasons,
            self.model._replace(tested=column),
        )


def regress(table: pd.DataFrame, response: str, regressors: Sequence[str], least_trials: int) -> Regression:
    """Fit each subject's complete rows, with a constant. `subject` is a categorical column."""
    names = table["subject"].cat.categories.to_numpy()
    data = np.stack([table[name].to_numpy(dtype=float) for name in (*regressors, response)])
    complete = np.isfinite(data).all(axis=0)
    subject, data = table["subject"].cat.codes.to_numpy(dtype=np.intp)[complete], data[:, complete]

    def sums(values: np.ndarray) -> np.ndarray:
        return np.bincount(subject, values, len(names))

    count = np.bincount(subject, minlength=len(names))
    mean = np.column_stack([sums(row) for row in data]) / np.maximum(count, 1)[:, None]
    data -= mean[subject].T
    covariance = np.empty((len(names), len(data), len(data)))
    for i, j in zip(*np.triu_indices(len(data)), strict=True):
        covariance[:, i, j] = covariance[:, j, i] = sums(data[i] * data[j]) / np.maximum(count - 1, 1)
    spread = np.sqrt(np.diagonal(covariance, axis1=1, axis2=2))
    constant = spread <= 1e-10 * np.maximum(np.abs(mean), 1e-2)
    spread = np.where(constant, 1.0, spread)
    correlation = covariance / (spread[:, :, None] * spread[:, None, :])

    faults = {
        "too few trials": count < max(least_trials, len(regressors) + 2),
        "constant regressor": constant[:, :-1].any(axis=1),
        "constant response": constant[:, -1],
        "collinear regressors": np.linalg.eigvalsh(correlation[:, :-1, :-1])[:, 0] < 1e-10,
    }
    reasons = np.select(list(faults.values()), list(faults), "").astype(object)
    for index in np.flatnonzero(reasons == "collinear regressors"):
        tangled = np.abs(np.linalg.eigh(correlation[index, :-1, :-1])[1][:, 0]) > 1e-6
        reasons[index] += f": {' and '.join(compress(regressors, tangled))}"
    fit = reasons == ""
    standardised = np.full((len(names), len(regressors)), np.nan)
    standardised[fit] = np.linalg.solve(correlation[fit, :-1, :-1], correlation[fit, :-1, -1:])[..., 0]
    slopes = standardised * spread[:, -1:] / spread[:, :-1]
    residuals = np.full(len(table), np.nan)
    residuals[complete] = data[-1] - (slopes[subject].T * data[:-1]).sum(axis=0)
    return Regression(
        names, Model(table, response, regressors), standardised, mean, spread, reasons, residuals
    )
