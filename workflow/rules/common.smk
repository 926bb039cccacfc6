# The settings and datasets of a run, and how a job is tied to what it depends on.
#
# A job reruns when its `params` change. They hold the config's sections that it uses, and digests of the
# descriptor's keys, the raw files and the source that it uses. Dates therefore decide nothing for those
# files, which are `ancient`. Never mark a result so: if its job reruns, Snakemake checks no job after it.
import re
import sys
from functools import cache
from pathlib import Path

from conflearn.bundle import BUNDLE, PACKAGE
from conflearn.config import WHAT_TO_BUILD, load_config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.datasets.locations import built_in, mirrored
from conflearn.datasets.model_names import every_name
from conflearn.errors import InputError
from conflearn.papers.claims import human_tests, model_tests, simulation_settings
from conflearn.papers.registry import COHORTS, ROLES, step
from conflearn.pipeline import fingerprints
from conflearn.pipeline.discovery import SHIPPED, at_hand, discover
from conflearn.pipeline.fingerprints import TO_FIT, TO_READ, TO_TEST, TO_TRACE
from conflearn.pipeline.interpreter import prepare_interpreter
from conflearn.pipeline.sources import LEARNER_MODULES, code_fingerprint, fingerprint
from conflearn.pipeline.user_code import edits_behind
from conflearn.plots.catalogue import OWN_POWER
from conflearn.plugins import COMPARED_LEARNERS, USUAL_LEARNERS
from conflearn.report.catalogue import FIGURES
from conflearn.report.provenance import input_files, provenance

prepare_interpreter()
try:
    SETTINGS = load_config(config)
    DATASETS = discover(SETTINGS)
    AT_HAND = at_hand(DATASETS, SETTINGS)
except InputError as error:
    sys.exit(f"conflearn: {error}")

# Snakemake keeps each job's `params` in .snakemake/. Without them, nothing shows that a result is current.
# So every job that follows no other takes this file, which is then newer than all results.
RECORDS_BEGAN = Path(".snakemake/records_began")
if not RECORDS_BEGAN.exists():
    RECORDS_BEGAN.parent.mkdir(exist_ok=True)
    RECORDS_BEGAN.touch()

ENVIRONMENT = str(BUNDLE / "environment.yml")
PROVENANCE = "results/provenance.json"
ANALYSIS_SETTINGS = ("seed", "observer", "streaks", "detection", "analysis", "fits")
SIMULATION_SETTINGS = ("design", "responses", *ANALYSIS_SETTINGS)
PLAN_SETTINGS = ("group_fits", *SIMULATION_SETTINGS)
FIT_SETTINGS = SETTINGS.sections("seed", "observer", "fits") | {
    "analysis": {"least_trials": SETTINGS.analysis.least_trials}
}
GROUP_SETTINGS = FIT_SETTINGS | SETTINGS.sections("group_fits")
# A page names its settings, but for those that say only what a run builds.
PAGE_SETTINGS = SETTINGS.model_dump(exclude=WHAT_TO_BUILD)
MAIN_DESIGNS = [design for design, role in COHORTS.items() if not role.independent_changes]
EXPANSION = {".xlsx": 3, ".xlsm": 3, ".ods": 3, ".mat": 5}  # of compressed formats, against CSV


wildcard_constraints:
    dataset="|".join(map(re.escape, DATASETS)),
    design="|".join(COHORTS),
    first=r"\d+",
    last=r"\d+",


def only(chosen):
    """A constraint that matches the names of the chosen datasets."""
    return "|".join(re.escape(name) for name, dataset in DATASETS.items() if chosen(dataset)) or "(?!)"


# These functions take `wildcards` alone. Snakemake never compares a parameter that also takes `output`.
def code_of(script, modules=()):
    """Of a script, all that it imports, any modules that it loads by name, and the user's code that it ran."""

    def digests(wildcards):
        job = "/".join([script, *wildcards])
        return {"source": code_fingerprint(script, *modules), "job": job, "edits": edits_behind(job)}

    return digests


def description(ignored):
    def digests(wildcards):
        own = DATASETS[wildcards.dataset].descriptor
        paired = [DATASETS[own.control].descriptor] if own.control and "control" not in ignored else []
        return [fingerprints.described(each, ignored) for each in (own, *paired)]

    return digests


def simulated_description(wildcards):
    """An optimised design is chosen to tell the descriptor's learners apart."""
    return description(TO_FIT if DATASETS[wildcards.dataset].is_optimised else TO_TRACE)(wildcards)


def design_description(name="{design}", learners=None):
    def digest(wildcards):
        descriptor = load_descriptor(built_in(name.format(**wildcards)))
        return fingerprints.described(descriptor.but(models=learners) if learners else descriptor, TO_TEST)

    return digest


def one_models_descriptor(wildcards):
    return fingerprints.for_one_model(DATASETS[wildcards.dataset].descriptor, wildcards.model)


def one_models_code(wildcards):
    """Looking up a built-in learner runs the user's files too, but its fit does not depend on them."""
    code = code_of("fit_group")(wildcards)
    return (
        code if fingerprints.runs_user_code(one_models_descriptor(wildcards), TO_FIT) else code | {"edits": 0}
    )


@cache
def raw_content(name):
    return fingerprints.raw_content(DATASETS[name])


def every_claim(wildcards):
    return fingerprint(PACKAGE.glob("papers/*/*.tsv"))


def claim_facts(wildcards):
    return fingerprints.claim_facts()


def tests_named(design=None):
    """For a design's cohorts, or else for people. Sorted, since Snakemake compares parameters as text."""
    tests = model_tests(COHORTS[design].name) if design else human_tests()
    return {setting: sorted(names) for setting, names in tests.items()}


def descriptor_path(wildcards):
    return ancient(DATASETS[wildcards.dataset].descriptor.path)


def design_path(name="{design}"):
    return lambda wildcards: ancient(built_in(name.format(**wildcards)))


def raw_paths(wildcards):
    return [ancient(path) for path in DATASETS[wildcards.dataset].files if "{" not in str(path)]


def study_files(wildcards):
    return [descriptor_path(wildcards), f"results/{wildcards.dataset}/trials.tsv"]


def control_files(wildcards):
    control = DATASETS[wildcards.dataset].descriptor.control
    if control not in AT_HAND:
        return []
    return [ancient(DATASETS[control].descriptor.path), f"results/{control}/trials.tsv"]


def in_parts(pattern, designs, count, per_job):
    """Cohorts are seeded one by one, so results do not depend on this split."""
    spans = [(first, min(first + per_job, count) - 1) for first in range(0, count, per_job)]
    return [
        pattern.format(design=design, first=first, last=last) for design in designs for first, last in spans
    ]


def memory(wildcards):
    """In MB. It grows with the raw files, or with the number of stimuli that are simulated."""
    dataset = DATASETS[wildcards.dataset]
    if plan := dataset.descriptor.simulate:
        return 2000 + plan.subjects * SETTINGS.design.blocks * SETTINGS.design.stimuli // 500
    sizes = (
        path.stat().st_size * EXPANSION.get(path.suffix.lower(), 1) for path in dataset.files if path.exists()
    )
    return 2000 + sum(sizes) // 10_000
