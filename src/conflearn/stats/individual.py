"""Inference within one subject, with statsmodels."""

import numpy as np
import pandas as pd
from scipy.integrate import quad

from conflearn.stats.regression import regress

LEAST_CLUSTERS = 4


def subject_slopes(
    table: pd.DataFrame, response: str, regressor: str, least_trials: int, clustered: bool
) -> pd.DataFrame:
    """Each subject's slope, its error and its p; `clustered` errors allow for dependence within blocks."""
    from statsmodels.regression.linear_model import OLS  # slow to import

    screen = regress(table, response, [regressor], least_trials)
    trials = table[["subject", "block", response, regressor]].dropna().groupby("subject", observed=False)
    rows = []
    for (name, own), reason in zip(trials, screen.reasons, strict=True):
        blocks = pd.factorize(own["block"])[0]
        if clustered and not reason and blocks.max() + 1 < LEAST_CLUSTERS:
            reason = f"fewer than {LEAST_CLUSTERS} blocks for clustered errors"
        if reason:
            rows.append({"subject": name, "left_out": reason})
            continue
        model = OLS(own[response].to_numpy(), np.column_stack([np.ones(len(own)), own[regressor]]))
        fit = (
            model.fit(cov_type="cluster", cov_kwds={"groups": blocks}, use_t=True)
            if clustered
            else model.fit()
        )
        df = blocks.max() if clustered else fit.df_resid
        with np.errstate(divide="ignore", invalid="ignore"):  # a perfect fit has no error
            rows.append(
                {"subject": name, "slope": fit.params[1], "error": fit.bse[1], "df": df, "p": fit.pvalues[1]}
            )
    return pd.DataFrame(rows, columns=["subject", "slope", "error", "df", "p", "left_out"])


def bayes_factor_for_null(t: float, n: float, df: float) -> float:
    """The JZS Bayes factor BF01, with a unit Cauchy prior on the effect (Rouder et al. 2009, Eq 1)."""
    if np.isnan(t):
        return np.nan

    def log_likelihood(inflation: float) -> float:
        return -np.log(inflation) / 2 - (df + 1) / 2 * np.log1p(t * t / (inflation * df))

    def log_alternative(log_g: float) -> float:
        g = np.exp(log_g)
        return log_likelihood(1 + n * g) - np.log(2 * np.pi * g) / 2 - 1 / (2 * g)

    near_peak = np.log1p(t * t / n)
    scale = log_alternative(near_peak)
    area = quad(lambda x: np.exp(log_alternative(x) - scale), -8, near_peak + 30, points=[near_peak])[0]
    return float(np.exp(log_likelihood(1.0) - scale) / area)
