from conflearn.datasets.account import Account
from conflearn.datasets.descriptor import load_descriptor
from conflearn.datasets.locations import raw_files
from conflearn.datasets.trials import read_trials
from conflearn.pipeline.job import logged
from conflearn.tables import write_table

with logged(snakemake) as tell:
    descriptor, account = load_descriptor(snakemake.input.descriptor), Account()
    trials = read_trials(descriptor, raw_files(descriptor), account)
    write_table(trials.assign(source=descriptor.tag), snakemake.output.trials)
    write_table(account.table().assign(source=descriptor.tag), snakemake.output.reading)
    tell(f"{descriptor.name}: {account.summary()}")
    for warning in account.warnings:
        tell(f"warning for {descriptor.path}: {warning}")
