import pandas as pd

from conflearn.config import Config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.papers.every_learner import learner_effects
from conflearn.papers.roles import cohort_size, in_role
from conflearn.pipeline.job import logged
from conflearn.planning.accounts import power_cohort
from conflearn.progress import progress
from conflearn.tables import read_table, write_table

with logged(snakemake):
    descriptor, config = in_role(
        load_descriptor(snakemake.input.descriptor), Config.of_sections(snakemake.params.config)
    )
    numbers = range(int(snakemake.wildcards.first), int(snakemake.wildcards.last) + 1)
    tuned = read_table(snakemake.input.tuned, ["parameter"])
    effects = [
        learner_effects(power_cohort(descriptor, config, number, cohort_size(descriptor)), tuned)
        for number in progress(numbers, f"learners, {descriptor.name}, cohort")
    ]
    write_table(pd.concat(effects).assign(source="simulated"), snakemake.output[0])
