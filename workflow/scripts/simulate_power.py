from pathlib import Path

from conflearn.datasets.descriptor import load_descriptor
from conflearn.errors import FontWarning
from conflearn.library.simulating import power
from conflearn.pipeline.job import logged, telling_of
from conflearn.pipeline.store import DIGITS, stored_plan
from conflearn.planning.shortfalls import low_power
from conflearn.plots.catalogue import OWN_POWER
from conflearn.plots.render import render
from conflearn.tables import write_table

with logged(snakemake) as tell, telling_of(FontWarning, tell):
    like, config = stored_plan(snakemake.params.config, snakemake.input.study)
    rates = power(like, config=config)
    write_table(rates, snakemake.output.rates, DIGITS)
    descriptor = load_descriptor(snakemake.input.study[0])
    for warning in low_power(rates, descriptor):
        tell(f"warning for {snakemake.wildcards.dataset}: {warning}")
    folder, title = Path(snakemake.output.rates).parent, f"On the design of {descriptor.heading}"
    render("power", OWN_POWER.module, {"power": Path(snakemake.output.rates)}, None, title, folder)
