from conflearn.papers.registry import step
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, stored_study
from conflearn.tables import write_table

with logged(snakemake):
    study, wildcards = stored_study(snakemake.params.config, snakemake.input.study), snakemake.wildcards
    subjects = study.subjects[int(wildcards.part) - 1 :: int(wildcards.parts)]
    write_table(step("fit_folds")(study, subjects, wildcards.search), snakemake.output[0], DIGITS)
