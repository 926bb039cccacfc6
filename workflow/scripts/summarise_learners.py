from conflearn.papers.registry import step
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, save_tables
from conflearn.report.headlines import learner_headlines
from conflearn.report.learners import people_table, simulated_tables
from conflearn.stats.group import statistics_table
from conflearn.tables import read_table, read_tables, write_table

with logged(snakemake):
    files, settings = snakemake.input, snakemake.params.config
    tables = simulated_tables(
        settings["seed"], *map(read_tables, (files.tuned, files.effects, files.recovery))
    )
    if titles := snakemake.params.titles:
        comparisons, evidence = (
            dict(zip(titles, map(read_table, paths), strict=True))
            for paths in (files.comparisons, files.evidence)
        )
        tables["learner_comparison"] = people_table(comparisons, evidence, titles)
    statistics = statistics_table([], "human").assign(role=None, dataset=None, setting=None)
    if files.folds:
        folds = read_tables(files.folds)
        statistics, tables["benchmark"] = step("benchmark_evidence")(folds), step("benchmark_table")(folds)
    write_table(statistics, snakemake.output.statistics, DIGITS)
    write_table(learner_headlines(tables, settings), snakemake.output.headlines, DIGITS)
    save_tables(tables, snakemake.output.tables)
