from conflearn.config import Config
from conflearn.papers.headlines import headlines
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, save_result
from conflearn.planning.accounts import significance_rates
from conflearn.planning.recovery import summarise_recovery
from conflearn.report.headlines import power_headlines
from conflearn.tables import read_tables, write_table

with logged(snakemake):
    config, effects = Config.of_sections(snakemake.params.config), read_tables(snakemake.input.effects)
    result = summarise_recovery(read_tables(snakemake.input.recovery))
    result.tables["power"] = significance_rates(effects, headlines(), config.power.sample_sizes, config.seed)
    save_result(result, snakemake.output.statistics, snakemake.output.tables, "simulated")
    write_table(power_headlines(result.tables, snakemake.params.config), snakemake.output.headlines, DIGITS)
