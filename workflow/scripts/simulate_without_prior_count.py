from conflearn.analyses.study import Result
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS
from conflearn.replication.settings import OBSERVERS, for_role
from conflearn.settings import merged
from conflearn.simulations import flat_model, similarity, volatility
from conflearn.stats.group import statistics_table
from conflearn.tables import write_table

with logged(snakemake.log[0]):
    config = merged(
        for_role(snakemake.params.config, "simulations"), {"observer": OBSERVERS["no_prior_count"]}
    )
    result = Result.joined(each.simulate(config) for each in (volatility, similarity, flat_model))
    table = statistics_table(result.statistics).assign(setting="no_prior_count", source="simulated")
    write_table(table, snakemake.output[0], DIGITS)
