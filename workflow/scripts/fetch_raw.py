from pathlib import Path

from conflearn.datasets.download import fetch
from conflearn.pipeline.job import logged

with logged(snakemake):
    fetch(snakemake.params.origin, snakemake.params.sha256, Path(snakemake.output[0]))
