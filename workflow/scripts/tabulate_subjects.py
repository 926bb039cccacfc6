from dataclasses import replace

import pandas as pd

from conflearn.analyses.analysed import prepared
from conflearn.analyses.by_subject import BySubject
from conflearn.analyses.contrasts import COLUMNS
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, stored_study
from conflearn.tables import read_table, write_table

with logged(snakemake):
    inputs = snakemake.input
    study = stored_study(snakemake.params.config, inputs.study, inputs.control)
    study = prepared(replace(study, fits=read_table(inputs.fits[0]) if inputs.fits else None))
    measures = read_table(inputs.measures, study.descriptor.conditions).drop(columns="source")
    if snakemake.params.with_parameters:
        tables = BySubject.of(study, measures).tables()
    else:
        tables = BySubject(study, measures, observers={}, response_models={}).tables()
    for name, path in snakemake.output.items():
        write_table(tables.get(name, pd.DataFrame(columns=[*COLUMNS, "source"])), path, DIGITS)
