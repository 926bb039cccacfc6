from conflearn.config import Config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.pipeline.job import logged
from conflearn.report.cohorts import tuned_values
from conflearn.tables import write_table

with logged(snakemake):
    table = tuned_values(
        load_descriptor(snakemake.input.descriptor), Config.of_sections(snakemake.params.config)
    )
    write_table(table.assign(source="simulated"), snakemake.output[0])
