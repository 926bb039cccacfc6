from conflearn.config import Config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.papers.registry import step
from conflearn.pipeline.job import logged
from conflearn.progress import progress
from conflearn.tables import write_table

with logged(snakemake):
    cohorts = progress(range(snakemake.params.cohorts), "simulated subjects, cohort")
    table = step("subject_statistics")(
        load_descriptor(snakemake.input.descriptor), Config.of_sections(snakemake.params.config), cohorts
    )
    write_table(table.assign(source="simulated"), snakemake.output[0])
