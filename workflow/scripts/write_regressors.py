from pathlib import Path

from conflearn.library.collinearity import collinearity, variance_inflation
from conflearn.library.regressors import regressors
from conflearn.pipeline.bids import write_events
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, stored_study
from conflearn.tables import write_table

with logged(snakemake) as tell:
    study = stored_study(snakemake.params.config, snakemake.input.study)
    table = regressors(study)
    if notice := write_events(table, study.descriptor, Path(snakemake.output.events)):
        tell(f"{study.descriptor.name}: {notice}")
    inflation = variance_inflation(table, study.descriptor.regressors.modelled)
    write_table(inflation, snakemake.output.inflation, DIGITS)
    write_table(collinearity(table), snakemake.output.collinearity, DIGITS)
