from conflearn.pipeline.handover import hand_over

hand_over()

from conflearn.fitting.comparison import compare
from conflearn.fitting.subjects import fit
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, stored_study
from conflearn.tables import write_table

with logged(snakemake.log[0]):
    study = stored_study(snakemake.params.config, snakemake.input.study)
    fits = fit(study, study.models.every())
    write_table(fits.assign(dataset=study.descriptor.name), snakemake.output.fits, DIGITS)
    write_table(compare(fits), snakemake.output.comparison, DIGITS)
