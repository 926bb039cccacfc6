from conflearn.pipeline.handover import hand_over

hand_over()

from pathlib import Path

from conflearn.library.simulating import power
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, stored_plan
from conflearn.plots.catalogue import OWN_POWER
from conflearn.plots.render import render
from conflearn.stats.group import statistics_table
from conflearn.tables import write_table

with logged(snakemake.log[0]):
    like, config = stored_plan(snakemake.params.config, snakemake.input.study)
    write_table(power(like, config=config), snakemake.output.rates, DIGITS)
    folder, title = Path(snakemake.output.rates).parent, f"On the design of {snakemake.wildcards.dataset}"
    render("power", OWN_POWER.module, folder, statistics_table([], "simulated"), title, folder)
