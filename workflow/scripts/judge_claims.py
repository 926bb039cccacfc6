from pathlib import Path

from conflearn.datasets.descriptor import load_descriptor
from conflearn.pipeline.job import logged
from conflearn.replication.verdicts import count_verdicts, judge_claims, plotted_claims
from conflearn.tables import read_table, read_tables, write_table

with logged(snakemake.log[0]):
    files = snakemake.input
    single_runs = {
        "simulations": read_table(files.simulations),
        "sim2015/algorithms": read_table(files.algorithms),
    }
    datasets = list(
        zip(map(load_descriptor, files.descriptors), map(read_table, files.statistics), strict=True)
    )
    verdicts = judge_claims(read_tables(files.cohorts), single_runs, datasets)
    write_table(verdicts, snakemake.output.verdicts, digits=8)
    write_table(count_verdicts(verdicts), snakemake.output.statistics)
    Path(snakemake.output.tables).mkdir(exist_ok=True)
    for basis, claims in plotted_claims(verdicts).groupby("basis"):
        write_table(claims, Path(snakemake.output.tables, f"{basis}_claims.tsv"), digits=8)
