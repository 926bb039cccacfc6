import shutil
from dataclasses import replace

import pandas as pd

from conflearn.analyses.contrasts import COLUMNS
from conflearn.analyses.running import analyse
from conflearn.datasets.names import FIT_COLUMNS
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, save_tables, stored_study
from conflearn.tables import read_table, write_table

with logged(snakemake.log[0]) as tell:
    study = stored_study(snakemake.params.config, snakemake.input.study, snakemake.input.control)
    for path in snakemake.input.fits:
        study = replace(study, fits=read_table(path))
    statistics, tables = analyse(study, tables=True)
    if snakemake.input.algorithms:
        statistics = pd.concat([statistics, read_table(snakemake.input.algorithms[0])])
        shutil.copytree(
            snakemake.input.algorithms[1],
            snakemake.output.tables,
            ignore=shutil.ignore_patterns(".*"),
            dirs_exist_ok=True,
        )
    write_table(tables.pop("subjects"), snakemake.output.subjects, DIGITS)
    write_table(
        tables.pop("contrasts", pd.DataFrame(columns=[*COLUMNS, "source"])),
        snakemake.output.contrasts,
        DIGITS,
    )
    least_squares = tables.pop("least_squares", pd.DataFrame(columns=FIT_COLUMNS))
    save_tables(tables, snakemake.output.tables)
    write_table(least_squares, snakemake.output.least_squares, DIGITS)
    write_table(statistics, snakemake.output.statistics, DIGITS)
    for warning in tables.get("quality_warnings", {}).get("warning", ()):
        tell(f"warning for {study.descriptor.path}: {warning}")
