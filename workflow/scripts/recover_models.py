from pathlib import Path

from conflearn.config import Config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.papers.roles import in_role
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS
from conflearn.planning.plans import Plan
from conflearn.planning.recovery import recovery_fits
from conflearn.tables import write_table

with logged(snakemake):
    params = snakemake.params
    plan = Plan(*in_role(load_descriptor(snakemake.input.descriptor), Config.of_sections(params.config)))
    paths = {Path(path).stem: path for path in snakemake.output}  # each is named for its generating model
    fits = recovery_fits(plan, params.subjects, list(paths), params.candidates, params.also_without_habits)
    for name, path in paths.items():
        write_table(fits[fits["generating_model"] == name].dropna(axis=1, how="all"), path, DIGITS)
