from conflearn.pipeline.handover import hand_over

hand_over()

from conflearn.config import Config
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, save_tables
from conflearn.report.learners import summarise_learners
from conflearn.tables import read_tables, write_table

with logged(snakemake.log[0]):
    names = ("tuned", "effects", "recovery", "fits", "folds")
    parts = {name: read_tables(snakemake.input[name]) for name in names if snakemake.input[name]}
    statistics, tables = summarise_learners(Config.of_sections(snakemake.params.config), **parts)
    write_table(statistics, snakemake.output.statistics, DIGITS)
    save_tables(tables, snakemake.output.tables)
