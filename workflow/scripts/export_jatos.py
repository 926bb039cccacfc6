from pathlib import Path

from conflearn.experiment.jatos import write_jzip
from conflearn.pipeline.job import logged

with logged(snakemake) as tell:
    write_jzip(Path(snakemake.output[0]), Path(snakemake.input.page), snakemake.wildcards.dataset)
    tell(f"{snakemake.wildcards.dataset}: import {snakemake.output[0]} into JATOS")
