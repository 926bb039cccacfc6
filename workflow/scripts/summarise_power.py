from conflearn.config import Config
from conflearn.papers.headlines import headlines
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, save_tables
from conflearn.planning.power import significance_rates
from conflearn.planning.recovery import summarise_recovery
from conflearn.stats.group import statistics_table
from conflearn.tables import read_tables, write_table

with logged(snakemake.log[0]):
    result = summarise_recovery(read_tables(snakemake.input.recovery))
    result.tables["power"] = significance_rates(
        read_tables(snakemake.input.effects), headlines(), Config.of_sections(snakemake.params.config)
    )
    write_table(statistics_table(result.statistics, "simulated"), snakemake.output.statistics, DIGITS)
    save_tables(result.tables, snakemake.output.tables, "simulated")
