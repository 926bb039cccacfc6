from pathlib import Path

from conflearn.pipeline.figure_files import FigureJob
from conflearn.pipeline.job import logged

with logged(snakemake.log[0]):
    params, results = snakemake.params, Path(snakemake.input.tables).parent
    job = FigureJob(snakemake.wildcards.figure, params.module, params.code, params.title, results)
    job.put_in_place(params.letters, params.alias)
