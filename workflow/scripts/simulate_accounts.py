import pandas as pd

from conflearn.config import Config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.papers.headlines import headlines
from conflearn.papers.roles import cohort_size, in_role
from conflearn.pipeline.job import logged
from conflearn.planning.accounts import account_effects, power_cohort
from conflearn.progress import progress
from conflearn.tables import write_table
from conflearn.task.accounts import ACCOUNTS

with logged(snakemake):
    descriptor, config = in_role(
        load_descriptor(snakemake.input.descriptor), Config.of_sections(snakemake.params.config)
    )
    numbers = range(int(snakemake.wildcards.first), int(snakemake.wildcards.last) + 1)
    tests, accounts, effects = headlines(descriptor.role), {name: name for name in ACCOUNTS}, []
    for number in progress(numbers, f"power, {descriptor.name}, cohort"):
        cohort = power_cohort(descriptor, config, number, cohort_size(descriptor))
        effects.append(account_effects(cohort, tests, accounts, snakemake.params.noise_factors))
    write_table(pd.concat(effects).assign(source="simulated"), snakemake.output[0])
