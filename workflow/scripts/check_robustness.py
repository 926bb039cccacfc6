from conflearn.pipeline.job import logged
from conflearn.pipeline.store import load_analysed_study, save_result
from conflearn.power.robustness import check_robustness

with logged(snakemake.log[0]):
    study = load_analysed_study(snakemake.params.config, snakemake.input.study, control=[])
    save_result(check_robustness(study), *snakemake.output, study.descriptor.tag)
