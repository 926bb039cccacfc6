"""The public calls that analyse a study."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, overload

import pandas as pd

from conflearn.analyses.analysed import Analysed, Tables
from conflearn.analyses.by_subject import BySubject
from conflearn.analyses.contrasts import (
    COLUMNS,
    may_contrast_parameters,
)
from conflearn.analyses.declaration import Analysis
from conflearn.analyses.registry import chosen
from conflearn.datasets.layout import level_columns
from conflearn.errors import InputError, MiscodingWarning
from conflearn.fitting.fits_table import models_of
from conflearn.fitting.least_squares.fits import METHOD, least_squares_fits
from conflearn.fitting.subjects import fit
from conflearn.study import Study

Chosen = Iterable[str | Analysis] | None


@overload
def analyse(
    study: Study, analyses: Chosen = ..., *, fits: pd.DataFrame | None = ..., tables: Literal[False] = ...
) -> pd.DataFrame: ...
@overload
def analyse(
    study: Study, analyses: Chosen = ..., *, fits: pd.DataFrame | None = ..., tables: Literal[True]
) -> tuple[pd.DataFrame, Tables]: ...
def analyse(
    study: Study, analyses: Chosen = None, *, fits: pd.DataFrame | None = None, tables: bool = False
) -> pd.DataFrame | tuple[pd.DataFrame, Tables]:
    """Run every analysis that the study's columns allow. The result is statistics.tsv, one row a test.

    Args:
        study: from `load` or `simulate`.
        analyses: names, or analyses of your own, to run in place of the usual ones.
        fits: from `fit`; without them, the descriptor's models are fitted if an analysis needs that. The
            papers' tests use least squares and `subjects` uses response models, so the same learners are
            fitted the other way where that is needed.
        tables: also return each analysis's tables by name. `coverage` says why any was left out. With
            the usual analyses, `subjects` and `contrasts` are among them.

    Example:
        >>> import conflearn
        >>> tests = analyse(conflearn.load("mulders2023"), ["confidence"]).set_index("test")
        >>> tests.value["confidence.correlation"].round(3).item()
        0.111
    """
    analysed = _analysed(study, analyses, fits)
    statistics = analysed.statistics()
    if analyses is not None and not tables and statistics.empty:
        left_out = analysed.coverage()[["analysis", "left_out"]].dropna().to_numpy()
        if len(left_out):
            raise InputError("; ".join(f"{name!r} is left out: {why}" for name, why in left_out))
    if not tables:
        return statistics
    if analyses is not None:
        return statistics, analysed.tables()
    study, descriptor = analysed.study, study.descriptor
    if fits is None and descriptor.group_fit.in_report and may_contrast_parameters(descriptor):
        # A contrast says which parameters cannot be recovered, and only the whole fit knows that.
        study = replace(study, fits=fit(study.before_exclusion or study))
    return statistics, analysed.tables() | BySubject.of(study, analysed.measures(), fits).tables()


def _analysed(study: Study, analyses: Chosen, fits: pd.DataFrame | None) -> Analysed:
    wanted = chosen(study, analyses)
    analysed = Analysed.of(study if fits is None else _with_fits(study, fits, wanted), wanted)
    for text in analysed.warnings:
        warnings.warn(text, MiscodingWarning, stacklevel=3)
    return analysed


def _with_fits(study: Study, fits: pd.DataFrame, analyses: list[Analysis]) -> Study:
    """Fits by condition say only which models are wanted."""
    is_by_condition = bool(level_columns(fits, study.descriptor.conditions))
    is_plain = fits["method"] == METHOD
    if not is_by_condition and is_plain.all():
        return replace(study, least_squares=fits)
    study = replace(study, fits=None if is_by_condition or is_plain.any() else fits)
    if any("fits" in analysis.needs for analysis in analyses) and not study.outcome.is_bandit:
        study = replace(study, least_squares=least_squares_fits(study, models_of(fits, study)[0]))
    return study


def subject_table(study: Study, *, fits: pd.DataFrame | None = None) -> pd.DataFrame:
    """subjects.tsv: one row a subject and condition, with their groups, covariates, weights and parameters.

    Example:
        >>> import conflearn
        >>> study = conflearn.simulate(subjects=3)
        >>> subject_table(study, fits=conflearn.fit(study, "flat"))[["subject", "fit.flat.leak"]].shape
        (3, 2)
    """
    analysed = _analysed(study, None, fits)
    subjects = BySubject.of(analysed.study, analysed.measures(), fits).subjects()
    return subjects.assign(source=study.descriptor.tag)


def contrast(
    study: Study, *, fits: pd.DataFrame | None = None, adjust_for: str | Sequence[str] | None = None
) -> pd.DataFrame:
    """contrasts.tsv: every measure between groups, between conditions, on covariates, and group by condition.

    `p_adjusted` is by Holm's method, over all the tests of one factor. A descriptor's `contrasts`
    narrows them. `adjust_for`, here or in the descriptor, names covariates and groups that every contrast
    between subjects is adjusted for.

    Example:
        >>> import conflearn
        >>> study = conflearn.load("mulders2023", models=["flat"], contrasts=["estimate.slope"])
        >>> contrast(study)[["factor", "level", "reference"]].iloc[0].tolist()
        ['condition', '2', '1']
    """
    if not study.descriptor.factors:
        raise InputError(f"{study.descriptor.name} has no `groups`, `conditions` or `covariates` to contrast")
    if adjust_for is not None:
        names = (adjust_for,) if isinstance(adjust_for, str) else tuple(adjust_for)
        study = replace(study, descriptor=study.descriptor.but(adjust_for=names))
    return analyse(study, fits=fits, tables=True)[1].get(
        "contrasts", pd.DataFrame(columns=[*COLUMNS, "source"])
    )
