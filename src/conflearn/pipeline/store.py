"""Studies and results, to and from the files that jobs pass on."""

from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd

from conflearn.analyses.declaration import Result
from conflearn.config import Config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.datasets.layout import response_column
from conflearn.datasets.names import MODELLED
from conflearn.papers.roles import study_in_role
from conflearn.stats.group import statistics_table
from conflearn.study import Study
from conflearn.tables import read_table, write_table

DIGITS = 10


def stored_study(sections: Mapping[str, Any], files: Sequence[str], control: Sequence[str] = ()) -> Study:
    """From a descriptor, a trial table and perhaps fits by least squares; and the same for its control."""
    descriptor = load_descriptor(files[0])
    of_responses = [response_column(*pair) for pair in product(descriptor.conditions, MODELLED)]
    trials = read_table(
        files[1],
        [
            *descriptor.conditions,
            *descriptor.groups,
            *of_responses,
            *(["run"] if descriptor.columns.get("run") else []),
        ],
    )
    fits = [read_table(path) for path in files[2:]]
    paired = stored_study(sections, control) if control else None
    return study_in_role(
        trials, descriptor, Config.of_sections(sections), least_squares=next(iter(fits), None), control=paired
    )


def save_tables(tables: Mapping[str, pd.DataFrame], folder: str, source: str | None = None) -> None:
    """Every table says whether its subjects are simulated."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        if not table.empty:
            write_table(table.assign(source=source) if source else table, Path(folder, f"{name}.tsv"), DIGITS)


def save_result(result: Result, statistics: str, tables: str, source: str) -> None:
    write_table(statistics_table(result.statistics, source), statistics, DIGITS)
    save_tables(result.tables, tables, source)


def stored_plan(sections: Mapping[str, Any], files: Sequence[str]) -> tuple[Study | str, Config]:
    """A real study, or else the path of a planned one's descriptor."""
    study = stored_study(sections, files) if len(files) > 1 else None
    return study or files[0], Config.of_sections(sections)
