import shutil

import pandas as pd

from conflearn.analyses.analysed import Analysed
from conflearn.analyses.registry import chosen
from conflearn.datasets.names import FIT_COLUMNS
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, save_tables, stored_study
from conflearn.tables import read_table, table_paths, write_table

with logged(snakemake) as tell:
    inputs, outputs = snakemake.input, snakemake.output
    study = stored_study(snakemake.params.config, inputs.study, inputs.control)
    analysed = Analysed.of(study, chosen(study))
    statistics, tables = analysed.statistics(), analysed.tables()
    least_squares = tables.pop("least_squares", pd.DataFrame(columns=FIT_COLUMNS))
    save_tables(tables, outputs.tables)
    if inputs.algorithms:
        statistics = pd.concat([statistics, read_table(inputs.algorithms[0])])
        for path in table_paths(inputs.algorithms[1:]).values():
            shutil.copy(path, outputs.tables)
    write_table(least_squares, outputs.least_squares, DIGITS)
    write_table(analysed.measures().assign(source=study.descriptor.tag), outputs.measures)
    write_table(statistics, outputs.statistics, DIGITS)
    for warning in analysed.warnings:
        tell(f"warning for {study.descriptor.path}: {warning}")
