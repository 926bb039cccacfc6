"""Run a study's analyses, from exclusion to the table of statistics."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, overload

import numpy as np
import pandas as pd

from conflearn.analyses.contrasts import (
    COLUMNS,
    contrast_table,
    contrast_values,
    may_contrast_parameters,
    on_test_scale,
)
from conflearn.analyses.declaration import Analysis, Result, run_allowed
from conflearn.analyses.measures import measure_table
from conflearn.analyses.registry import chosen
from conflearn.datasets.layout import level_columns
from conflearn.errors import InputError, MiscodingWarning
from conflearn.fitting.choosing import chosen_observers
from conflearn.fitting.conditions import crossed_conditions
from conflearn.fitting.exclusion import after_exclusion
from conflearn.fitting.fits_table import models_of
from conflearn.fitting.least_squares.fits import METHOD, least_squares_fits
from conflearn.fitting.own_fits import own_fits
from conflearn.fitting.subjects import fit
from conflearn.progress import progress
from conflearn.stats.group import Measurement, statistics_table, t_test
from conflearn.stats.outliers import with_influence
from conflearn.study import Study

Chosen = Iterable[str | Analysis] | None
Tables = dict[str, pd.DataFrame]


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
    wanted = chosen(study, analyses)
    study = prepared(study if fits is None else _with_fits(study, fits, wanted), wanted)
    result = run_allowed(study, progress(wanted, f"{study.descriptor.name}, analysis"))
    statistics = statistics_table(map(_with_influence, result.statistics), study.descriptor.tag)
    if repeats := statistics["test"][statistics["test"].duplicated()].tolist():
        raise InputError(f"two analyses give a test called {repeats[0]!r}; rename your own")
    coverage = pd.DataFrame(
        {
            "analysis": [each.name for each in wanted],
            "left_out": [each.lacking(study) for each in wanted],
            "title": [each.title for each in wanted],
        }
    )
    if analyses is not None and not (tables or result.statistics) and coverage["left_out"].notna().any():
        raise InputError(
            "; ".join(
                f"{name!r} is left out: {why}"
                for name, why in coverage[["analysis", "left_out"]].dropna().to_numpy()
            )
        )
    for text in result.tables.get("quality_warnings", {}).get("warning", ()):
        warnings.warn(text, MiscodingWarning, stacklevel=2)
    if not tables:
        return statistics
    made = {**result.tables, "coverage": coverage}
    if study.least_squares is not None:
        made["least_squares"] = study.least_squares
    if analyses is None:
        made |= _by_subject(study, wanted, result, fits)
    tag = study.descriptor.tag
    return statistics, {name: table.assign(source=tag) for name, table in made.items() if not table.empty}


def _with_influence(row: Measurement) -> Measurement:
    is_plain_t_test = row.subjects and not np.isnan(row.high)
    return with_influence(row, [row.subjects], t_test) if row.subjects and is_plain_t_test else row


def _with_fits(study: Study, fits: pd.DataFrame, analyses: list[Analysis]) -> Study:
    """Fits by condition say only which models are wanted."""
    is_by_condition = bool(level_columns(fits, study.descriptor.conditions))
    is_plain = fits.reindex(columns=["method"])["method"].fillna(METHOD) == METHOD
    if not is_by_condition and is_plain.all():
        return replace(study, least_squares=fits)
    study = replace(study, fits=None if is_by_condition or is_plain.any() else fits)
    if any("fits" in analysis.needs for analysis in analyses):
        study = replace(study, least_squares=least_squares_fits(study, models_of(fits, study)[0]))
    return study


def _by_subject(study: Study, analyses: list[Analysis], whole: Result, given: pd.DataFrame | None) -> Tables:
    everyone, descriptor = study.before_exclusion or study, study.descriptor
    observers, models = chosen_observers(study), study.response_models
    if given is not None:
        observers, named = models_of(given, study)
        models = {kind: models[kind] if model.least_squares else model for kind, model in named.items()}
    elif study.fits is None and descriptor.group_fit.in_report and may_contrast_parameters(descriptor):
        study = replace(study, fits=fit(everyone))  # a contrast says which parameters cannot be recovered
    conditions, fits = crossed_conditions(everyone)[0], study.fits
    if conditions or fits is None:
        fits = own_fits(everyone, observers, models, conditions)
    subjects = measure_table(study, analyses, fits, whole.statistics)
    tested, logged = on_test_scale(subjects, observers, models)
    nouns = {test: said.measure for each in analyses for test, said in each.statements(study).items()}
    contrasts = contrast_table(tested, study, logged, nouns)
    values = contrast_values(tested, contrasts, study.descriptor)
    return {"subjects": subjects, "contrasts": contrasts, "contrast_values": values}


def subject_table(study: Study, *, fits: pd.DataFrame | None = None) -> pd.DataFrame:
    """subjects.tsv: one row a subject and condition, with their groups, covariates, weights and parameters.

    Example:
        >>> import conflearn
        >>> study = conflearn.simulate(subjects=3)
        >>> subject_table(study, fits=conflearn.fit(study, "flat"))[["subject", "fit.flat.leak"]].shape
        (3, 2)
    """
    # Each subject's own values need only the first step of the group fit.
    descriptor = study.descriptor.but(group_fit={"in_report": False})
    return analyse(replace(study, descriptor=descriptor), fits=fits, tables=True)[1]["subjects"]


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


def prepared(study: Study, analyses: Iterable[Analysis] = ()) -> Study:
    """With usable ratings alone, after exclusion, with any fits needed, and with nothing remembered."""
    if study.least_squares is None and any("fits" in analysis.needs for analysis in analyses):
        study = replace(study, least_squares=least_squares_fits(study))
    control = study.control and after_exclusion(replace(study.control, cache={}).usable())
    return after_exclusion(replace(study, control=control, cache={}).usable())
