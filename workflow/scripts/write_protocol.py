from pathlib import Path

from conflearn.config import Config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.pipeline.job import logged
from conflearn.report.protocol_page import write_protocol

with logged(snakemake):
    files, config = snakemake.input, Config(**snakemake.params.config)
    control = load_descriptor(files.control[0]) if files.control else None
    write_protocol(Path(snakemake.output[0]), load_descriptor(files.descriptor), config, control, files.plan)
