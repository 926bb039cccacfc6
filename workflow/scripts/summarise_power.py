from conflearn.pipeline.handover import hand_over

hand_over()

from conflearn.config import Config
from conflearn.papers.headlines import headlines
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import save_result
from conflearn.planning.power import significance_rates
from conflearn.planning.recovery import summarise_recovery
from conflearn.tables import read_tables

with logged(snakemake.log[0]):
    result = summarise_recovery(read_tables(snakemake.input.recovery))
    result.tables["power"] = significance_rates(
        read_tables(snakemake.input.effects), headlines(), Config.of_sections(snakemake.params.config)
    )
    save_result(result, snakemake.output.statistics, snakemake.output.tables, "simulated")
