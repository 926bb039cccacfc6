from dataclasses import replace

from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, stored_study
from conflearn.report.evidence import gather_evidence
from conflearn.report.expectations import expectation_table
from conflearn.tables import read_table, write_table

with logged(snakemake):
    inputs, outputs = snakemake.input, snakemake.output
    study = stored_study(snakemake.params.config, inputs.study, inputs.control)
    write_table(gather_evidence(study, read_table(inputs.statistics)), outputs.evidence, DIGITS)
    unfitted = replace(study, least_squares=None)
    write_table(expectation_table(unfitted, read_table(outputs.evidence)), outputs.expectations, DIGITS)
