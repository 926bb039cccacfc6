"""Run a study's analyses, from exclusion to the table of statistics."""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, overload

import pandas as pd

from conflearn.analyses.contrasts import COLUMNS, contrast_table, contrast_values
from conflearn.analyses.declaration import Analysis, Result, run_allowed
from conflearn.analyses.measures import measure_table
from conflearn.analyses.quality.exclusion import after_exclusion
from conflearn.analyses.registry import chosen
from conflearn.errors import InputError, MiscodingWarning
from conflearn.fitting.subjects import fit
from conflearn.progress import progress
from conflearn.stats.group import statistics_table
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
        fits: from `fit`; without them, the descriptor's models are fitted if an analysis needs that.
        tables: also return each analysis's tables by name. `coverage` says why any was left out. With
            the usual analyses, `subjects` and `contrasts` are among them.

    Example:
        >>> import conflearn
        >>> tests = analyse(conflearn.load("mulders2023"), ["confidence"]).set_index("test")
        >>> tests.value["confidence.correlation"].round(3).item()
        0.111
    """
    wanted = chosen(study, analyses)
    study = prepared(study if fits is None else replace(study, fits=fits), wanted)
    result = run_allowed(study, progress(wanted, f"{study.descriptor.name}, analysis"))
    statistics = statistics_table(result.statistics, study.descriptor.tag)
    for test in statistics["test"][statistics["test"].duplicated()]:
        raise InputError(f"two analyses give a test called {test!r}; rename your own")
    coverage = pd.DataFrame(
        {"analysis": [each.name for each in wanted], "left_out": [each.lacking(study) for each in wanted]}
    )
    if analyses is not None and not (tables or result.statistics) and coverage["left_out"].notna().any():
        raise InputError(
            "; ".join(f"{name!r} is left out: {why}" for name, why in coverage.dropna().to_numpy())
        )
    for text in result.tables.get("quality_warnings", {}).get("warning", ()):
        warnings.warn(text, MiscodingWarning, stacklevel=2)
    own = {"coverage": coverage} | (_by_subject(study, wanted, result) if tables and analyses is None else {})
    made = {name: table for name, table in (result.tables | own).items() if not table.empty}
    return (
        (statistics, {name: each.assign(source=study.descriptor.tag) for name, each in made.items()})
        if tables
        else statistics
    )


def _by_subject(study: Study, analyses: list[Analysis], whole: Result) -> Tables:
    models = None if study.fits is None else list(study.fits["model"].unique())
    subjects = measure_table(study, analyses, whole.statistics, models)
    contrasts = contrast_table(subjects, study)
    values = contrast_values(subjects, contrasts, study.descriptor)
    return {"subjects": subjects, "contrasts": contrasts, "contrast_values": values}


def subject_table(study: Study, *, fits: pd.DataFrame | None = None) -> pd.DataFrame:
    """subjects.tsv: one row a subject and condition, with their groups, covariates, weights and parameters.

    Example:
        >>> import conflearn
        >>> study = conflearn.simulate(subjects=3)
        >>> subject_table(study, fits=conflearn.fit(study, "flat"))[["subject", "fit.flat.leak"]].shape
        (3, 2)
    """
    return analyse(study, fits=fits, tables=True)[1]["subjects"]


def contrast(study: Study, *, fits: pd.DataFrame | None = None) -> pd.DataFrame:
    """contrasts.tsv: every measure between groups, between conditions, on covariates, and group by condition.

    `p_adjusted` is by Holm's method, over all the tests of one factor. A descriptor's `contrasts`
    narrows them.

    Example:
        >>> import conflearn
        >>> study = conflearn.load("mulders2023", models=["flat"], contrasts=["estimate.slope"])
        >>> contrast(study)[["factor", "level", "reference"]].iloc[0].tolist()
        ['condition', '2', '1']
    """
    if not study.descriptor.factors:
        raise InputError(f"{study.descriptor.name} has no `groups`, `conditions` or `covariates` to contrast")
    return analyse(study, fits=fits, tables=True)[1].get(
        "contrasts", pd.DataFrame(columns=[*COLUMNS, "source"])
    )


def prepared(study: Study, analyses: Iterable[Analysis] = ()) -> Study:
    """With usable ratings alone, after exclusion, with any fits needed, and with nothing remembered."""
    wants_fits = study.fits is None and any("fits" in each.needs for each in analyses)
    control = study.control and after_exclusion(replace(study.control).usable())
    return after_exclusion(
        replace(study, fits=fit(study) if wants_fits else study.fits, control=control).usable()
    )
