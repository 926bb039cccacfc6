from conflearn.datasets.descriptor import load_descriptor
from conflearn.datasets.trials import read_trials
from conflearn.pipeline.job import logged
from conflearn.tables import write_table

with logged(snakemake.log[0]):
    descriptor = load_descriptor(snakemake.input.descriptor)
    write_table(
        read_trials(descriptor, snakemake.input.raw).assign(source=descriptor.tag), snakemake.output[0]
    )
