from pathlib import Path

from conflearn.config import Config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.experiment.site import write_experiment
from conflearn.papers.procedures import with_procedure
from conflearn.pipeline.job import logged
from conflearn.tables import read_table

with logged(snakemake) as tell:
    descriptor, page = (
        with_procedure(load_descriptor(snakemake.input.descriptor)),
        Path(snakemake.output.page),
    )
    design = read_table(snakemake.input.design, descriptor.factors)
    write_experiment(page.parent, design, descriptor, Config.of_sections(snakemake.params.config))
    tell(f"{descriptor.name}: to try the experiment, open {page.absolute().as_uri()}?subject=1&rehearsal")
    if not descriptor.experiment.consent:
        tell(f"{descriptor.name}: the experiment asks for no consent; put your form in `experiment.consent`")
