from conflearn.pipeline.job import logged
from conflearn.pipeline.store import stored_study
from conflearn.tables import write_table

with logged(snakemake.log[0]):
    write_table(stored_study(snakemake.params.config, snakemake.input.study).traces, snakemake.output[0])
