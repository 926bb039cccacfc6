from conflearn.analyses.study import Result
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import save_result
from conflearn.replication.settings import for_role
from conflearn.simulations import flat_model, similarity, structures, volatility

with logged(snakemake.log[0]):
    config = for_role(snakemake.params.config, "simulations")
    results = [each.simulate(config) for each in (volatility, similarity, flat_model, structures)]
    save_result(Result.joined(results), *snakemake.output, "simulated")
