from conflearn.papers.headlines import headlines
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, save_tables, stored_study
from conflearn.planning.robustness import check_robustness
from conflearn.stats.group import statistics_table
from conflearn.tables import write_table

with logged(snakemake.log[0]):
    study = stored_study(snakemake.params.config, snakemake.input.study)
    result = check_robustness(study, headlines())
    write_table(
        statistics_table(result.statistics, study.descriptor.tag), snakemake.output.statistics, DIGITS
    )
    save_tables(result.tables, snakemake.output.tables, study.descriptor.tag)
