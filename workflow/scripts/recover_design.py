from conflearn.library.simulating import recovery
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, stored_plan
from conflearn.pipeline.stored_draws import stored_group
from conflearn.tables import write_table

with logged(snakemake):
    like, config = stored_plan(snakemake.params.config, snakemake.input.study)
    draws = snakemake.input.draws
    tables = stored_group(like, draws).recovery() if draws else recovery(like, config=config)
    for table, path in zip(tables, snakemake.output, strict=True):
        write_table(table, path, DIGITS)
