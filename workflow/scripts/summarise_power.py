from conflearn.pipeline.job import logged
from conflearn.pipeline.store import save_result
from conflearn.power.recovery import summarise_recovery
from conflearn.power.specificity import significance_rates
from conflearn.tables import read_tables

with logged(snakemake.log[0]):
    result = summarise_recovery(read_tables(snakemake.input.recovery))
    result.tables["power"] = significance_rates(read_tables(snakemake.input.effects), snakemake.params.config)
    save_result(result, *snakemake.output, "simulated")
