from conflearn.config import Config
from conflearn.papers.simulations import simulate_models
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, save_tables
from conflearn.stats.group import statistics_table
from conflearn.tables import write_table

with logged(snakemake.log[0]):
    result = simulate_models(Config.of_sections(snakemake.params.config))
    write_table(statistics_table(result.statistics, "simulated"), snakemake.output.statistics, DIGITS)
    save_tables(result.tables, snakemake.output.tables, "simulated")
