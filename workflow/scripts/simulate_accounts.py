from conflearn.datasets.descriptor import load_descriptor
from conflearn.pipeline.job import logged
from conflearn.power.specificity import subject_effects
from conflearn.tables import write_table

with logged(snakemake.log[0]):
    cohorts = range(int(snakemake.wildcards.first), int(snakemake.wildcards.last) + 1)
    config = snakemake.params.config | {"power": {"noise_factors": snakemake.params.noise_factors}}
    effects = subject_effects(
        load_descriptor(snakemake.input.descriptor), snakemake.params.size, config, cohorts
    )
    write_table(effects.assign(source="simulated"), snakemake.output[0])
