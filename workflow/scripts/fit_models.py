from conflearn.analyses.fitting import fit_subjects
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, load_study
from conflearn.progress import progress
from conflearn.tables import write_table

with logged(snakemake.log[0]):
    study = load_study(snakemake.params.config, *snakemake.input.study)
    fits = fit_subjects(study, progress(study.subjects, f"fits, {study.descriptor.name}, subject"))
    write_table(fits.assign(source=study.descriptor.tag), snakemake.output[0], DIGITS)
