from pathlib import Path

from conflearn.pipeline.job import logged
from conflearn.pipeline.sequences import write_sequences
from conflearn.tables import read_table

with logged(snakemake):
    write_sequences(read_table(snakemake.input.design), Path(snakemake.output[0]))
