from conflearn.fitting.fits_table import as_fits
from conflearn.fitting.subjects import posterior_rows
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, stored_study
from conflearn.pipeline.stored_draws import stored_group
from conflearn.tables import write_table

with logged(snakemake.log[0]):
    study = stored_study(snakemake.params.config, snakemake.input.study)
    posteriors = stored_group(study, snakemake.input.draws).posteriors
    observers = {posterior.model: posterior.observer for posterior in posteriors}
    write_table(
        as_fits(posterior_rows(posteriors, recover=True), study, observers, ()), snakemake.output[0], DIGITS
    )
