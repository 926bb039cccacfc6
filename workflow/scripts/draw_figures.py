from pathlib import Path

from conflearn.errors import FontWarning
from conflearn.pipeline.job import logged, telling_of
from conflearn.plots.render import render
from conflearn.report.catalogue import FIGURES, drawable
from conflearn.tables import read_table, table_paths

with logged(snakemake) as tell, telling_of(FontWarning, tell):
    tables, folder = table_paths(snakemake.input), Path(snakemake.output[0])
    if "contrast_values" in tables and read_table(tables["contrast_values"]).empty:
        del tables["contrast_values"]
    statistics = read_table(tables["statistics"]) if "statistics" in tables else None
    title = snakemake.params.title
    if "data_label" in tables:
        title = read_table(tables["data_label"])["text"].item()
    folder.mkdir()
    for name in drawable(set(tables)):
        render(name, FIGURES[name].module, tables, statistics, FIGURES[name].stamp or title, folder)
