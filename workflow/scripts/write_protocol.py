from pathlib import Path

from conflearn.config import Config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.pipeline.job import logged
from conflearn.report.protocol_page import write_protocol

with logged(snakemake) as tell:
    files, config = snakemake.input, Config(**snakemake.params.config)
    control = load_descriptor(files.control[0]) if files.control else None
    descriptor = load_descriptor(files.descriptor)
    for warning in write_protocol(Path(snakemake.output[0]), descriptor, config, control, files.plan):
        tell(f"warning for {descriptor.name}: {warning}")
