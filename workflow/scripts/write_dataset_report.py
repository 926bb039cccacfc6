from pathlib import Path

from conflearn.config import Config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.pipeline.job import logged
from conflearn.report.dataset_page import write_dataset_report
from conflearn.report.pages import Section

with logged(snakemake):
    files, page = snakemake.input, Path(snakemake.output[0])
    section = Section.of(page.parent, files, load_descriptor(files.descriptor))
    group_fit = Section.of(page.parent / "group_fit", files) if files.group_fit else None
    config = Config(**snakemake.params.config)
    write_dataset_report(page, section, config, bool(files.plan), bool(files.regressors), group_fit)
