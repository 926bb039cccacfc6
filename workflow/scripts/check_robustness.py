from conflearn.papers.headlines import headlines
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import save_result, stored_study
from conflearn.planning.robustness import check_robustness

with logged(snakemake):
    study = stored_study(snakemake.params.config, snakemake.input.study)
    result = check_robustness(study, headlines())
    save_result(result, snakemake.output.statistics, snakemake.output.tables, study.descriptor.tag)
