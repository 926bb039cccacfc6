"""Equally filled bins, for display alone."""

import numpy as np
import pandas as pd

from conflearn.stats.regression import Regression

BINS = 6


def bin_numbers(table: pd.DataFrame, x: str, within: list[str], bins: int) -> pd.Series:
    """Equal values share a bin, so a factor of few values fills few."""
    groups = table[x].round(12).groupby([table[name] for name in within], observed=True)
    return ((groups.rank() - 1) * bins // groups.transform("count")).astype(int)


def summarise(table: pd.DataFrame, x: str, y: str, by: list[str]) -> pd.DataFrame:
    """Average within each subject, then describe those averages across subjects."""
    own = (
        table.groupby([*by, "subject"], observed=True)[list(dict.fromkeys([x, y]))]
        .mean()
        .groupby(by, observed=True)
    )
    quartiles = {
        name: own[y].quantile(q)
        for name, q in (("lower_quartile", 0.25), ("median", 0.5), ("upper_quartile", 0.75))
    }
    return pd.DataFrame(
        {"x": own[x].mean(), "mean": own[y].mean(), "sem": own[y].sem(), **quartiles}
    ).reset_index()


def binned(table: pd.DataFrame, x: str, y: str, fit: Regression) -> pd.DataFrame:
    """`y` in each subject's bins of `x`, with the average fitted line."""
    rows = table.loc[np.isfinite(fit.residuals), ["subject", x, y]]
    summary = summarise(rows.assign(bin=bin_numbers(rows, x, ["subject"], BINS)), x, y, ["bin"])
    return summary.assign(fit=fit.line(summary["x"].to_numpy()))
