import pandas as pd

from conflearn.config import Config
from conflearn.papers.simulations import simulate_models
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, save_result
from conflearn.stats.group import statistics_table
from conflearn.tables import write_table

with logged(snakemake):
    config = Config.of_sections(snakemake.params.config)
    save_result(simulate_models(config), snakemake.output.statistics, snakemake.output.tables, "simulated")
    readings = [
        statistics_table(simulate_models(config, name).statistics, "simulated").assign(setting=name)
        for name in snakemake.params.settings
    ]
    write_table(pd.concat(readings), snakemake.output.readings, DIGITS)
