from conflearn.config import Config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.papers.every_learner import tune
from conflearn.papers.roles import drawn_cohort
from conflearn.pipeline.job import logged
from conflearn.tables import write_table

with logged(snakemake):
    descriptor, config = (
        load_descriptor(snakemake.input.descriptor),
        Config.of_sections(snakemake.params.config),
    )
    design = drawn_cohort(descriptor, config, range(1, snakemake.params.subjects + 1), "tuning")
    write_table(tune(design).assign(source="simulated"), snakemake.output[0])
