"""A study whose analyses have been run. None of them needs a fit with a response model."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import Analysis, Result, run_allowed
from conflearn.analyses.measures import measure_table
from conflearn.errors import InputError
from conflearn.fitting.exclusion import after_exclusion
from conflearn.fitting.least_squares.fits import least_squares_fits
from conflearn.progress import progress
from conflearn.stats.group import Measurement, statistics_table, t_test
from conflearn.stats.outliers import with_influence
from conflearn.study import Study

Tables = dict[str, pd.DataFrame]


@dataclass(frozen=True)
class Analysed:
    study: Study  # as prepared
    analyses: list[Analysis]
    result: Result

    @classmethod
    def of(cls, study: Study, analyses: list[Analysis]) -> "Analysed":
        study = prepared(study, analyses)
        return cls(
            study, analyses, run_allowed(study, progress(analyses, f"{study.descriptor.name}, analysis"))
        )

    @property
    def warnings(self) -> list[str]:
        return list(self.result.tables.get("quality_warnings", {}).get("warning", ()))

    def statistics(self) -> pd.DataFrame:
        table = statistics_table(map(_with_influence, self.result.statistics), self.study.descriptor.tag)
        if repeats := table["test"][table["test"].duplicated()].tolist():
            raise InputError(f"two analyses give a test called {repeats[0]!r}; rename your own")
        return table

    def coverage(self) -> pd.DataFrame:
        rows = [(each.name, each.lacking(self.study), each.title) for each in self.analyses]
        return pd.DataFrame(rows, columns=["analysis", "left_out", "title"])

    def tables(self) -> Tables:
        tables = {**self.result.tables, "coverage": self.coverage()}
        if self.study.least_squares is not None:
            tables["least_squares"] = self.study.least_squares
        return labelled(tables, self.study)

    def measures(self) -> pd.DataFrame:
        return measure_table(self.study, self.analyses, self.result.statistics)


def labelled(tables: Tables, study: Study) -> Tables:
    """Those that have rows, each saying whether its subjects are simulated."""
    return {name: table.assign(source=study.descriptor.tag) for name, table in tables.items() if len(table)}


def _with_influence(row: Measurement) -> Measurement:
    is_plain_t_test = row.subjects and not np.isnan(row.high)
    return with_influence(row, [row.subjects], t_test) if row.subjects and is_plain_t_test else row


def prepared(study: Study, analyses: Iterable[Analysis] = ()) -> Study:
    """With usable ratings alone, after exclusion, with any fits needed, and with nothing remembered."""
    needs_fits = any("fits" in analysis.needs for analysis in analyses) and not study.outcome.is_bandit
    if study.least_squares is None and needs_fits:
        study = replace(study, least_squares=least_squares_fits(study))
    control = study.control and after_exclusion(replace(study.control, cache={}).usable())
    return after_exclusion(replace(study, control=control, cache={}).usable())
