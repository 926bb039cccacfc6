from conflearn.pipeline.job import logged
from conflearn.pipeline.store import stored_study
from conflearn.pipeline.stored_draws import fit_and_store

with logged(snakemake):
    study = stored_study(snakemake.params.config, snakemake.input.study)
    fit_and_store(study, snakemake.wildcards.model, snakemake.output[0])
