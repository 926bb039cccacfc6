from conflearn.datasets.descriptor import load_descriptor
from conflearn.pipeline.job import logged
from conflearn.replication.settings import for_role
from conflearn.tables import write_table
from conflearn.task.subjects import simulate_dataset

with logged(snakemake.log[0]):
    descriptor = load_descriptor(snakemake.input.descriptor)
    design, trials = simulate_dataset(descriptor, for_role(snakemake.params.config, descriptor.role))
    write_table(design.assign(source="simulated"), snakemake.output.design)
    write_table(trials.assign(source="simulated"), snakemake.output.trials)
