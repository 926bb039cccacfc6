from conflearn.datasets.descriptor import load_descriptor
from conflearn.datasets.locations import raw_files
from conflearn.experiment.payments import payment_table
from conflearn.pipeline.job import logged
from conflearn.tables import write_table

with logged(snakemake) as tell:
    descriptor = load_descriptor(snakemake.input.descriptor)
    payments = payment_table(descriptor, raw_files(descriptor))
    write_table(payments, snakemake.output[0])
    tell(f"{descriptor.name}: {snakemake.output[0]} lists {len(payments)} subject(s), with their ids")
