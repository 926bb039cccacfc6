from conflearn.config import Config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.papers.claims import STATED
from conflearn.pipeline.job import logged
from conflearn.progress import progress
from conflearn.report.cohorts import cohort_statistics
from conflearn.tables import read_table, write_table

with logged(snakemake):
    design, first, last = snakemake.wildcards
    cohorts = progress(range(int(first), int(last) + 1), f"{design}, cohorts {first}-{last}")
    descriptor = load_descriptor(snakemake.input.descriptor)
    config, tuned = Config.of_sections(snakemake.params.config), read_table(snakemake.input.tuned)
    table = cohort_statistics(descriptor, config, cohorts, tuned).assign(source="simulated")
    write_table(table[table["setting"] == STATED].drop(columns="setting"), snakemake.output.stated)
    write_table(table[table["setting"] != STATED], snakemake.output.readings)
