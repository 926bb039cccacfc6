"""Run a study's analyses, from exclusion to the table of statistics."""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, overload

import pandas as pd

from conflearn.analyses.declaration import Analysis, run_allowed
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
        tables: also return each analysis's tables by name. `coverage` says why any was left out.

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
    made = {
        name: table for name, table in (result.tables | {"coverage": coverage}).items() if not table.empty
    }
    return (
        (statistics, {name: each.assign(source=study.descriptor.tag) for name, each in made.items()})
        if tables
        else statistics
    )


def prepared(study: Study, analyses: Iterable[Analysis] = ()) -> Study:
    """With usable ratings alone, after exclusion, with any fits needed, and with nothing remembered."""
    wants_fits = study.fits is None and any("fits" in each.needs for each in analyses)
    control = study.control and after_exclusion(replace(study.control).usable())
    return after_exclusion(
        replace(study, fits=fit(study) if wants_fits else study.fits, control=control).usable()
    )
