from pathlib import Path

from conflearn.datasets.descriptor import load_descriptor
from conflearn.papers.registry import step
from conflearn.pipeline.job import logged
from conflearn.report.claim_records import claim_records
from conflearn.report.overview import count_answers, overview_tables
from conflearn.report.primer import primer_table
from conflearn.report.verdicts import Dataset, judge_claims
from conflearn.tables import read_table, read_tables, write_table

with logged(snakemake):
    files = snakemake.input
    single_runs = {
        "simulations": read_tables(files.simulations),
        "sim2015/algorithms": read_table(files.algorithms),
    }
    people = list(zip(map(load_descriptor, files.descriptors), map(read_table, files.evidence), strict=True))
    datasets = [
        Dataset(*pair, read_table(path)) for pair, path in zip(people, files.expectations, strict=True)
    ]
    cohorts = read_tables(files.cohorts)
    answers = judge_claims(cohorts, single_runs, datasets, [*map(read_table, files.reanalyses)])
    subjects = read_table(files.subjects)
    for name, table in answers._asdict().items():
        write_table(table, snakemake.output[name], digits=8)
    claims = claim_records(answers, {descriptor.name: descriptor.heading for descriptor, _ in people})
    write_table(count_answers(claims), snakemake.output.statistics)
    tables = {
        "resemblance": step("resemblance_table")(subjects, people),
        "prior_count": step("prior_count_table")(subjects),
        "streak_rivals": step("streak_rival_table")(cohorts),
    }
    tables["primer"] = primer_table(snakemake.params.seed)
    for name, table in (overview_tables(answers.verdicts, claims) | tables).items():
        if not table.empty:
            write_table(table, Path(snakemake.output.tables, f"{name}.tsv"), digits=8)
