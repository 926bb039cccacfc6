"""Studies and results, to and from the files that jobs pass on."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from conflearn.analyses.exclusion import after_exclusion
from conflearn.analyses.study import Result, Study
from conflearn.datasets.descriptor import load_descriptor
from conflearn.replication.settings import for_role
from conflearn.settings import Config
from conflearn.stats.group import statistics_table
from conflearn.tables import read_table, write_table

DIGITS = 10


def load_study(
    config: Config, descriptor: str, trials: str, traces: str | None = None, fits: str | None = None
) -> Study:
    described = load_descriptor(descriptor)
    tables = [read_table(path, described.conditions) if path else None for path in (trials, traces, fits)]
    return Study.of(tables[0], described, for_role(config, described.role), *tables[1:])


def load_analysed_study(config: Config, files: list[str], control: list[str]) -> Study:
    """After exclusion, and paired with its control if it has one."""
    study = after_exclusion(load_study(config, *files))
    return replace(study, control=after_exclusion(load_study(config, *control))) if control else study


def save_result(
    result: Result, statistics: str, tables: str, source: str, earlier: list[pd.DataFrame] | None = None
) -> None:
    """Every table says whether its subjects are simulated. `earlier` holds statistics from other jobs."""
    Path(tables).mkdir(parents=True, exist_ok=True)
    for name, table in result.tables.items():
        if not table.empty:
            write_table(table.assign(source=source), Path(tables, f"{name}.tsv"), DIGITS)
    rows = pd.concat([statistics_table(result.statistics), *(earlier or [])], ignore_index=True)
    write_table(rows.assign(source=source), statistics, DIGITS)
