from pathlib import Path

from conflearn.config import Config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.pipeline.job import logged
from conflearn.report.pages import Section
from conflearn.report.replication_page import write_report
from conflearn.report.verdicts import Answers
from conflearn.tables import read_table

with logged(snakemake):
    params = snakemake.params
    descriptors = {name: load_descriptor(path) for name, path in params.descriptors.items()}
    sections = {
        name: Section.of(Path("results", name), snakemake.input, descriptors.get(name.removeprefix("power/")))
        for name in params.folders
    }
    absent = [descriptor for name, descriptor in descriptors.items() if name not in sections]
    write_report(
        Path(snakemake.output[0]),
        Answers(*(read_table(snakemake.input[name]) for name in Answers._fields)),
        sections,
        absent,
        Config(**params.config),
    )
