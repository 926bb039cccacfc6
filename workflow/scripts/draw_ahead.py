from pathlib import Path

from conflearn.pipeline.figure_files import FigureJob
from conflearn.pipeline.job import logged
from conflearn.pipeline.sources import code_fingerprint
from conflearn.report.catalogue import FIGURES, drawable

with logged(snakemake.log[0]):
    tables = Path(snakemake.input.tables)
    for name in drawable({path.stem for path in tables.glob("*.tsv")}):
        module = FIGURES[name].module
        code = code_fingerprint("draw_figure", module)
        FigureJob(name, module, code, snakemake.params.title, tables.parent).draw_ahead()
