"""Differences between groups, and slopes on a covariate. Tests hold them equal to statsmodels'."""

from dataclasses import replace

import numpy as np

from conflearn.stats.group import Measurement, with_t
from conflearn.stats.subjects import PerSubject


def welch_test(name: str, one: PerSubject, other: PerSubject) -> Measurement:
    """Of `one` minus `other`, whose variances may differ. Cohen's d is over their pooled SD."""
    x, y = one.values[one.kept], other.values[other.kept]
    row = Measurement(name, n=len(x) + len(y), left_out=one.left_out() | other.left_out())
    if min(len(x), len(y)) < 2:
        return replace(row, note="not tested: fewer than 2 subjects in a group")
    row = replace(row, value=x.mean() - y.mean())
    if np.ptp(x) + np.ptp(y) <= 1e-12 * max(np.abs(x).max(), np.abs(y).max()):
        return replace(row, note="not tested: no variation between subjects")
    a, b = x.var(ddof=1) / len(x), y.var(ddof=1) / len(y)
    df = (a + b) ** 2 / (a**2 / (len(x) - 1) + b**2 / (len(y) - 1))
    return with_t(row, np.sqrt(a + b), df, np.sqrt((len(x) * x.var() + len(y) * y.var()) / (row.n - 2)))


def slope_test(name: str, covariate: PerSubject, measure: PerSubject) -> Measurement:
    """The effect size is Pearson's r."""
    both = covariate - measure
    x, y = covariate.values[both.kept], measure.values[both.kept]
    row = Measurement(name, n=len(x), left_out=both.left_out())
    if len(x) < 3 or np.ptp(x) == 0 or np.ptp(y) <= 1e-12 * np.abs(y).max():
        return replace(row, note="not tested: fewer than 3 subjects, or no variation")
    r, scale = np.corrcoef(x, y)[0, 1], y.std() / x.std()
    error = scale * np.sqrt(max(1 - r * r, 1e-30) / (len(x) - 2))
    return with_t(replace(row, value=r * scale), error, len(x) - 2, scale)
