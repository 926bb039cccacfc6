from conflearn.analyses.study import Result
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import save_result
from conflearn.simulations import flat_model, similarity, structures, volatility

with logged(snakemake.log[0]):
    results = [
        each.simulate(snakemake.params.config) for each in (volatility, similarity, flat_model, structures)
    ]
    save_result(Result.joined(results), *snakemake.output, "simulated")
