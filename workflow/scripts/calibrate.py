from conflearn.config import Config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.datasets.trials import read_trials
from conflearn.papers.registry import step
from conflearn.pipeline.job import logged
from conflearn.study import Study
from conflearn.tables import write_table

with logged(snakemake) as tell:
    config, described = Config.of_sections(snakemake.params.config), load_descriptor(snakemake.input.people)
    people = Study.of(read_trials(described, [snakemake.input.trials]), described, config)
    found = step("calibrate")(load_descriptor(snakemake.input.descriptor), people, config)
    write_table(found.assign(source="simulated"), snakemake.output[0], digits=3)
    tell("responses:" + "".join(f"\n  {key}: {value:.3g}" for key, value in found.to_numpy()))
