from conflearn.datasets.descriptor import load_descriptor
from conflearn.pipeline.job import logged
from conflearn.progress import progress
from conflearn.replication.resemblance import subject_statistics
from conflearn.tables import write_table

with logged(snakemake.log[0]):
    cohorts = progress(range(snakemake.params.cohorts), "simulated subjects, cohort")
    table = subject_statistics(load_descriptor(snakemake.input.descriptor), snakemake.params.config, cohorts)
    write_table(table.assign(source="simulated"), snakemake.output[0])
