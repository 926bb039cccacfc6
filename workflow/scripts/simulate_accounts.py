import pandas as pd

from conflearn.config import Config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.library.simulating import power_cohort
from conflearn.papers.headlines import headlines
from conflearn.pipeline.job import logged
from conflearn.planning.power import subject_effects
from conflearn.progress import progress
from conflearn.tables import write_table
from conflearn.task.accounts import ACCOUNTS

with logged(snakemake.log[0]):
    descriptor = load_descriptor(snakemake.input.descriptor)
    config = Config.of_sections(snakemake.params.config)
    cohorts = range(int(snakemake.wildcards.first), int(snakemake.wildcards.last) + 1)
    tests = headlines(descriptor.role)
    effects = [
        subject_effects(
            power_cohort(descriptor, config, cohort), tests, ACCOUNTS, snakemake.params.noise_factors
        )
        for cohort in progress(cohorts, f"power, {descriptor.name}, cohort")
    ]
    write_table(pd.concat(effects).assign(source="simulated"), snakemake.output[0])
