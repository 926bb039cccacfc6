from conflearn.pipeline.handover import hand_over

hand_over()

from conflearn.config import Config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.papers.roles import drawn_cohort
from conflearn.pipeline.job import logged
from conflearn.planning.recovery import fit_simulated
from conflearn.tables import write_table

with logged(snakemake.log[0]):
    config = Config.of_sections(snakemake.params.config)
    design = drawn_cohort(
        load_descriptor(snakemake.input.descriptor),
        config,
        range(1, config.power.recovery_subjects + 1),
        "recovery",
    )
    write_table(fit_simulated(design, snakemake.wildcards.model), snakemake.output[0])
