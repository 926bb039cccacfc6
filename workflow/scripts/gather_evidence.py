from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, load_analysed_study
from conflearn.replication.evidence import gather_evidence
from conflearn.tables import read_table, write_table

with logged(snakemake.log[0]):
    study = load_analysed_study(snakemake.params.config, snakemake.input.study, snakemake.input.control)
    write_table(gather_evidence(study, read_table(snakemake.input.statistics)), snakemake.output[0], DIGITS)
