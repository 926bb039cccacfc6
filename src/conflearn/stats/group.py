"""Tests across subjects. Each gives one row of statistics.tsv."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace

import numpy as np
import pandas as pd
from scipy.special import ndtri, stdtr, stdtrit

from conflearn.stats import ALPHA
from conflearn.stats.subjects import PerSubject


@dataclass(frozen=True)
class Measurement:
    test: str
    value: float = np.nan
    sem: float = np.nan
    t: float = np.nan
    df: float = np.nan
    p: float = np.nan
    low: float = np.nan  # of the 95% interval
    high: float = np.nan
    effect_size: float = np.nan  # Cohen's d, or r
    n: float = np.nan
    p_error: float = np.nan  # Monte Carlo standard error of p
    left_out: Mapping[str, str] = field(default_factory=dict)  # the reason for each subject
    note: str = ""
    description: str = ""  # filled in from the analysis's declaration
    about: str = ""  # "people" or "models", likewise
    sentence: str = ""  # its outcome in APA style, likewise
    # These are in no table.
    tail: int = 0  # the direction that a one-tailed test looks in
    subjects: PerSubject | None = field(default=None, repr=False)
    pairs: tuple[np.ndarray, np.ndarray] | None = field(default=None, repr=False)  # of a correlation


def statistics_table(statistics: Iterable[Measurement], source: str) -> pd.DataFrame:
    names = [each.name for each in fields(Measurement) if each.name not in ("tail", "subjects", "pairs")]
    rows = [
        [None if getattr(row, name) == "" else getattr(row, name) for name in names] for row in statistics
    ]
    table = pd.DataFrame(rows, columns=names).astype(dict.fromkeys(names[1 : names.index("left_out")], float))
    table["left_out"] = [_named(reasons) for reasons in table["left_out"]]
    table.insert(names.index("description"), "source", source)
    return table


def _named(reasons: Mapping[str, str]) -> str | None:
    """For instance "2 left out: s3, s7 (too few trials)"."""
    groups = [
        f"{', '.join(name for name in reasons if reasons[name] == reason)} ({reason})"
        for reason in dict.fromkeys(reasons.values())
    ]
    return f"{len(reasons)} left out: {'; '.join(groups)}" if groups else None


def prefixed(prefix: str, statistics: Iterable[Measurement]) -> list[Measurement]:
    return [replace(each, test=f"{prefix}.{each.test}") for each in statistics]


def noted(row: Measurement, note: str) -> Measurement:
    return replace(row, note="; ".join(filter(None, [row.note, note])))


def is_rounding(values: np.ndarray) -> bool:
    """Are they what is left when quantities of the order of 1 cancel, and not exact zeros?"""
    return bool(0 < np.fmax.reduce(np.abs(values), axis=None, initial=0) < 1e-13)


def t_values(samples: np.ndarray) -> np.ndarray:
    """One-sample t along the first axis."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return samples.mean(axis=0) / samples.std(axis=0, ddof=1) * np.sqrt(len(samples))


def two_tailed(t: np.ndarray | float, df: float) -> np.ndarray:
    return 2 * stdtr(df, -np.abs(t))


def t_test(name: str, subjects: PerSubject, against: float = 0.0, one_tailed: bool = False) -> Measurement:
    """Is the subjects' mean other than `against` or, one-tailed, above it? The value is their difference.

    Example:
        >>> import conflearn
        >>> slopes = conflearn.load("mulders2023").regress("estimate", ["observer_estimate"]).slope()
        >>> t_test("slope", slopes).df
        26
    """
    subjects = replace(subjects, values=subjects.values - against) if against else subjects
    values = subjects.values[subjects.kept]
    n = len(values)
    row = Measurement(
        name, values.mean() if n else np.nan, n=n, left_out=subjects.left_out(), subjects=subjects
    )
    if n < 2:
        causes = "; ".join(dict.fromkeys(subjects.reasons[~subjects.kept]))
        return replace(row, note=f"not tested: {causes if causes and not n else 'fewer than 2 subjects'}")
    spread = values.std(ddof=1)
    if is_rounding(values):
        return replace(row, note="not tested: every value is 0, up to rounding")
    if spread <= 1e-12 * abs(row.value):
        return replace(row, note="not tested: no variation between subjects")
    row = with_t(row, spread / np.sqrt(n), n - 1, spread)
    if not one_tailed:
        return row
    low = row.value - stdtrit(n - 1, 1 - ALPHA) * row.sem
    return replace(
        row, p=stdtr(n - 1, -row.t), low=low, high=np.nan, tail=1, note="one-tailed, as is the interval"
    )


def two_sample_t_test(name: str, one: PerSubject, other: PerSubject) -> Measurement:
    """Student's test of `one` minus `other`."""
    x, y = one.values[one.kept], other.values[other.kept]
    row = Measurement(name, n=len(x) + len(y), left_out=one.left_out() | other.left_out())
    if min(len(x), len(y)) < 2 or np.ptp(x) + np.ptp(y) == 0:
        return replace(row, note="not tested: fewer than 2 subjects in a group, or no variation")
    df = len(x) + len(y) - 2
    spread = np.sqrt((len(x) * x.var() + len(y) * y.var()) / df)
    return with_t(
        replace(row, value=x.mean() - y.mean()), spread * np.sqrt(1 / len(x) + 1 / len(y)), df, spread
    )


def correlation_test(
    name: str, x: np.ndarray, y: np.ndarray, left_out: Mapping[str, str] | None = None
) -> Measurement:
    left_out = left_out or {}
    known = ~np.isnan(x + y)
    x, y, n = x[known], y[known], int(known.sum())
    if n < 4 or np.ptp(x) == 0 or np.ptp(y) == 0:
        return Measurement(
            name, n=n, left_out=left_out, note="not tested: fewer than 4 pairs, or no variation"
        )
    r = float(np.clip(np.corrcoef(x, y)[0, 1], -1 + 1e-15, 1 - 1e-15))
    t = r * np.sqrt((n - 2) / (1 - r * r))
    low, high = np.tanh(np.arctanh(r) + ndtri([ALPHA / 2, 1 - ALPHA / 2]) / np.sqrt(n - 3))
    return Measurement(
        name,
        r,
        t=t,
        df=n - 2,
        p=float(two_tailed(t, n - 2)),
        low=low,
        high=high,
        effect_size=r,
        n=n,
        pairs=(x, y),
        left_out=left_out,
    )


def across_subjects(name: str, x: PerSubject, y: PerSubject) -> Measurement:
    return correlation_test(name, x.values, y.values, (x - y).left_out())


def permutation_test(
    name: str, subjects: PerSubject, null: np.ndarray, direction: int, method: str
) -> list[Measurement]:
    """How often the group's t under `null`, [subject, draw], reaches the observed one in that direction.

    That p has no t or interval of its own. A second row has both: the t-test of each subject's excess
    over their mean draw.
    """
    observed = t_test(name, subjects)
    excess = t_test(
        f"{name}.excess", replace(subjects, values=subjects.values - chance(subjects, null), model=None)
    )
    row = Measurement(name, excess.value, n=excess.n, left_out=excess.left_out, subjects=excess.subjects)
    if np.isnan(observed.t):
        return [replace(row, note=observed.note), excess]
    null_t = t_values(null[subjects.kept])
    # A draw whose t is undefined counts against the effect.
    hits = np.count_nonzero(~(direction * null_t < direction * observed.t - 1e-9))
    p = (hits + 1) / (len(null_t) + 1)
    note = f"excess over chance; one-tailed, against {len(null_t)} {method}"
    return [replace(row, p=p, tail=direction, p_error=np.sqrt(p * (1 - p) / len(null_t)), note=note), excess]


def chance(subjects: PerSubject, null: np.ndarray) -> np.ndarray:
    """Each subject's mean draw. The data count among the draws, which keeps them exchangeable."""
    return (null.sum(axis=1) + subjects.values) / (null.shape[1] + 1)


def with_t(row: Measurement, sem: float, df: float, spread: float) -> Measurement:
    t, margin = row.value / sem, stdtrit(df, 1 - ALPHA / 2) * sem
    return replace(
        row,
        sem=sem,
        t=t,
        df=df,
        p=float(two_tailed(t, df)),
        low=row.value - margin,
        high=row.value + margin,
        effect_size=row.value / spread,
    )
