"""Regression of places on a circle, on other places on it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from conflearn.stats.regression import Regression, regress


def regress_on_circle(
    table: pd.DataFrame, response: str, regressors: Sequence[str], least_trials: int, period: float
) -> Regression:
    """Each place is a point in the plane, and one slope serves both of its coordinates.

    Turning the circle then changes nothing, a response that ignores the regressors has slopes of 0, and on a
    short arc this is the usual regression. A residual is the arc from the fitted point's direction.
    """
    names, radius = [*regressors, response], period / (2 * np.pi)
    angles = table[names].where(table[names].notna().all(axis=1), axis=0) / radius
    planes = [radius * np.cos(angles), radius * np.sin(angles)]
    centred = [plane - plane.groupby(table["subject"], observed=True).transform("mean") for plane in planes]
    stacked = pd.concat([plane.assign(subject=table["subject"]) for plane in centred], ignore_index=True)
    fit = regress(stacked, response, regressors, 2 * least_trials)
    observed = planes[0][response].to_numpy() + 1j * planes[1][response].to_numpy()
    fitted = observed - (fit.residuals[: len(table)] + 1j * fit.residuals[len(table) :])
    return replace(fit, residuals=radius * np.angle(observed * fitted.conj()))
