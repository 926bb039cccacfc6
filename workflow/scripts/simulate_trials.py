from conflearn.config import Config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.papers.roles import in_role
from conflearn.pipeline.job import logged
from conflearn.planning.designs import planned_design
from conflearn.tables import write_table
from conflearn.task.subjects import simulate_dataset

with logged(snakemake):
    descriptor, config = in_role(
        load_descriptor(snakemake.input.descriptor), Config.of_sections(snakemake.params.config)
    )
    design = planned_design(descriptor, config, descriptor.simulate.subjects)
    # A simulated trait is no part of what a person would be given.
    write_table(
        design.drop(columns=list(descriptor.simulate.traits)).assign(source="simulated"),
        snakemake.output.design,
    )
    write_table(
        simulate_dataset(descriptor, config, design).assign(source="simulated"), snakemake.output.trials
    )
