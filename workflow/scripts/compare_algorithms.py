from conflearn.analyses.algorithms import compare_algorithms
from conflearn.analyses.study import Study
from conflearn.datasets.descriptor import load_descriptor
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import save_result
from conflearn.task.designs import design_cohort

with logged(snakemake.log[0]):
    descriptor, config = load_descriptor(snakemake.input.descriptor), snakemake.params.config
    design = design_cohort(descriptor, config, range(1, descriptor.simulate["subjects"] + 1))
    save_result(compare_algorithms(Study.of(design, descriptor, config)), *snakemake.output, "simulated")
