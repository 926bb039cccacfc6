from conflearn.config import Config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.papers.registry import step
from conflearn.papers.roles import drawn_cohort
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import save_result

with logged(snakemake):
    descriptor = load_descriptor(snakemake.input.descriptor)
    config = Config.of_sections(snakemake.params.config)
    result = step("compare_algorithms")(
        drawn_cohort(descriptor, config, range(1, descriptor.simulate.subjects + 1))
    )
    save_result(result, snakemake.output.statistics, snakemake.output.tables, "simulated")
