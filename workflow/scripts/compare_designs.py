from conflearn.library.simulating import compare_designs
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, stored_plan
from conflearn.tables import write_table

with logged(snakemake):
    like, config = stored_plan(snakemake.params.config, snakemake.input.study)
    write_table(compare_designs(like, config=config), snakemake.output[0], DIGITS)
