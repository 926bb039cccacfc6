from conflearn.datasets.descriptor import load_descriptor
from conflearn.pipeline.job import logged
from conflearn.tables import write_table
from conflearn.task.subjects import simulate_dataset

with logged(snakemake.log[0]):
    design, trials = simulate_dataset(load_descriptor(snakemake.input.descriptor), snakemake.params.config)
    write_table(design.assign(source="simulated"), snakemake.output.design)
    write_table(trials.assign(source="simulated"), snakemake.output.trials)
