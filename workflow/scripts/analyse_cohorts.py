from conflearn.datasets.descriptor import load_descriptor
from conflearn.pipeline.job import logged
from conflearn.progress import progress
from conflearn.replication.cohorts import cohort_statistics
from conflearn.replication.judgement import STATED
from conflearn.tables import write_table

with logged(snakemake.log[0]):
    design, first, last = snakemake.wildcards
    cohorts = progress(range(int(first), int(last) + 1), f"{design}, cohorts {first}-{last}")
    table = cohort_statistics(
        load_descriptor(snakemake.input.descriptor), snakemake.params.size, snakemake.params.config, cohorts
    )
    stated, table = table["setting"] == STATED, table.assign(source="simulated")
    write_table(table[stated].drop(columns="setting"), snakemake.output.stated)
    write_table(table[~stated], snakemake.output.readings)
