from conflearn.datasets.descriptor import load_descriptor
from conflearn.observers.choice import reference_observer, trace_table
from conflearn.pipeline.job import logged
from conflearn.replication.settings import for_role
from conflearn.tables import read_table, write_table

with logged(snakemake.log[0]):
    descriptor = load_descriptor(snakemake.input.descriptor)
    traces = trace_table(
        read_table(snakemake.input.trials),
        reference_observer(descriptor, for_role(snakemake.params.config, descriptor.role)),
    )
    write_table(traces.assign(source=descriptor.tag), snakemake.output[0])
