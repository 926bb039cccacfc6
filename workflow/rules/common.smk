import gc
import json
import re
import sys
import time
from functools import cache
from pathlib import Path

from conflearn.bundle import BUNDLE, PACKAGE
from conflearn.config import load_config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.datasets.locations import built_in, mirrored
from conflearn.errors import InputError
from conflearn.datasets.model_names import every_name, compared_names
from conflearn.papers.claims import human_tests, model_tests, simulation_settings
from conflearn.papers.registry import COHORTS, ROLES, step, with_models_of_role
from conflearn.pipeline.discovery import SHIPPED, discover
from conflearn.pipeline.fingerprints import TO_FIT, TO_READ, TO_TEST, TO_TRACE
from conflearn.pipeline.fingerprints import claim_facts, described, headline_tests, learner_code, raw_content
from conflearn.pipeline.fingerprints import stimulus_content
from conflearn.pipeline.interpreter import prepare_interpreter, start_worker
from conflearn.pipeline.job import PREFIX, close_run
from conflearn.pipeline.leftovers import remove_leftovers
from conflearn.pipeline.sources import LEARNER_MODULES, code_fingerprint, fingerprint
from conflearn.plugins import COMPARED_LEARNERS, PUBLISHED_FORMS, USUAL_LEARNERS
from conflearn.report.catalogue import FIGURES, drawable
from conflearn.report.provenance import input_files, provenance

gc.freeze()  # spares the collector Snakemake's own imports while the DAG is built
prepare_interpreter()
WORKER = start_worker()

STARTED = time.time() - 1
ENVIRONMENT = str(BUNDLE / "environment.yml")

try:
    SETTINGS = load_config(config)
    DATASETS = discover(SETTINGS)
except InputError as error:
    sys.exit(f"{PREFIX}{error}")

HAD_POWER = Path("results/power/statistics.tsv").exists()
LEARNERS = "results/overview/learners"
HAD_LEARNERS = Path(LEARNERS, "statistics.tsv").exists()
HAD_POWELL = Path(LEARNERS, "ccn2025/powell").exists()
HAD_PLAN = {path.parent.name for path in Path("results").glob("*/power.tsv")}
EXPANSION = {".xlsx": 3, ".xlsm": 3, ".ods": 3, ".mat": 5}  # of compressed formats, against CSV
ANALYSIS_SETTINGS = ("seed", "observer", "streaks", "detection", "analysis", "fits")
FIT_SETTINGS = SETTINGS.sections("seed", "observer", "fits") | {
    "analysis": {"least_trials": SETTINGS.analysis.least_trials}
}
GROUP_SETTINGS = FIT_SETTINGS | SETTINGS.sections("group_fits")
GROUP_TABLES = ("comparison", "subjects", "effects", "population", "evidence", "diagnostics", "notes")
MAIN_DESIGNS = [design for design, role in COHORTS.items() if not role.independent_changes]
SIMULATION_SETTINGS = ("design", "responses", *ANALYSIS_SETTINGS)
PLAN_SETTINGS = ("group_fits", *SIMULATION_SETTINGS)
COHORT_SETTINGS = SETTINGS.sections("design", *ANALYSIS_SETTINGS) | {
    "cohorts": {"tuning_subjects": SETTINGS.cohorts.tuning_subjects}
}

for name, dataset in DATASETS.items():
    if not dataset.can_be_built(download=True):
        print(
            f"{PREFIX}{name} is left out: no file matches data/{name}/{dataset.descriptor.file}",
            file=sys.stderr,
        )


wildcard_constraints:
    dataset="|".join(map(re.escape, DATASETS)),
    design="|".join(COHORTS),
    first=r"\d+",
    last=r"\d+",


def is_target(name):
    """Also under a module's prefix. Targets are known to input functions, not while rules are read."""
    targets = workflow.dag_settings.targets if workflow.dag_settings else ()
    return any(re.fullmatch(rf"(\w+_)?{name}", target) for target in targets)


def at_hand():
    for name in SETTINGS.datasets or ():
        if not DATASETS[name].can_be_built(is_target("public")):
            sys.exit(f"{PREFIX}{name} was asked for, but is not at hand; the target `public` downloads it")
    return [name for name, dataset in DATASETS.items() if dataset.can_be_built(is_target("public"))]


def human_at_hand():
    return [name for name in at_hand() if not DATASETS[name].descriptor.simulated]


def quick_folders():
    return [*at_hand(), "simulations"]


def learner_folders():
    is_wanted = is_target("learners") or is_target("powell") or HAD_LEARNERS
    return [LEARNERS.removeprefix("results/")] if is_wanted else []


def power_folders():
    return ["power", *(f"power/{name}" for name in at_hand())] if is_target("power") or HAD_POWER else []


def reported_folders():
    return ["overview", *quick_folders(), *power_folders(), *learner_folders()]


def headline_files(wildcards):
    return [f"results/{folder}/headlines.tsv" for folder in (*power_folders()[:1], *learner_folders())]


def statistics_of(folders):
    return lambda wildcards: [f"results/{folder}/statistics.tsv" for folder in folders()]


def settings(*sections):
    """A rule gets only the sections that it uses, so that editing another reruns nothing."""
    return SETTINGS.sections(*sections)


def code_of(script, every_learner=False):
    """A job reruns when the content of its script changes, or that of a module which the script uses."""
    learners = LEARNER_MODULES.values() if every_learner else ()
    return lambda wildcards: code_fingerprint(script, *learners)


def every_claim(wildcards):
    return fingerprint(PACKAGE.glob("papers/*/*.tsv"))


@cache
def tests_named(design=None):
    """For a design's cohorts, or else for people. Sorted, since Snakemake compares parameters as text."""
    tests = model_tests(COHORTS[design].name) if design else human_tests()
    return {setting: sorted(names) for setting, names in tests.items()}


def design_path(name="{design}"):
    return lambda wildcards: ancient(built_in(name.format(**wildcards)))


def design_description(name="{design}"):
    fingerprints = cache(lambda design: described(load_descriptor(built_in(design)), TO_TEST))
    return lambda wildcards: fingerprints(name.format(**wildcards))


def only(chosen):
    """A constraint that matches the names of the chosen datasets."""
    return "|".join(re.escape(name) for name, dataset in DATASETS.items() if chosen(dataset)) or "(?!)"


def descriptor_path(wildcards):
    return ancient(DATASETS[wildcards.dataset].descriptor.path)


def description(ignored):
    """Descriptors are `ancient`: a job reruns when the keys that it uses change, and only then."""

    @cache  # Snakemake asks again each second, for each job that waits
    def fingerprints(name):
        own = DATASETS[name].descriptor
        paired = [DATASETS[own.control].descriptor] if own.control and "control" not in ignored else []
        return [described(each, ignored) for each in (own, *paired)]

    return lambda wildcards: fingerprints(wildcards.dataset)


@cache
def content_of(name):
    return raw_content(DATASETS[name])


def memory(wildcards):
    """In MB. It grows with the raw files, or with the number of stimuli that are simulated."""
    dataset = DATASETS[wildcards.dataset]
    if plan := dataset.descriptor.simulate:
        return 2000 + plan.subjects * SETTINGS.design.blocks * SETTINGS.design.stimuli // 500
    sizes = (
        path.stat().st_size * EXPANSION.get(path.suffix.lower(), 1) for path in dataset.files if path.exists()
    )
    return 2000 + sum(sizes) // 10_000


def study_files(name, *tables):
    return [ancient(DATASETS[name].descriptor.path), *(f"results/{name}/{table}.tsv" for table in tables)]


def control_files(wildcards):
    control = DATASETS[wildcards.dataset].descriptor.control
    return study_files(control, "trials") if control in at_hand() else []


def in_parts(pattern, designs, count, per_job):
    """Cohorts are seeded one by one, so results do not depend on this split."""
    spans = [(first, min(first + per_job, count) - 1) for first in range(0, count, per_job)]
    return [
        pattern.format(design=design, first=first, last=last) for design in designs for first, last in spans
    ]


def awaited(folders):
    """Named beside `figures_of`, these let Snakemake resolve all folders at once, and not one by one."""
    return lambda wildcards: expand(rules.await_tables.output[0], folder=folders())


def figures_of(folders):
    def figures_in(folder):
        checkpoints.await_tables.get(folder=folder)
        tables = {path.stem for path in Path("results", folder, "tables").glob("*.tsv")}
        return [f"results/{folder}/figures/{figure}.png" for figure in drawable(tables)]

    return lambda wildcards: [path for folder in folders() for path in figures_in(folder)]


def folder_title(wildcards):
    dataset = DATASETS.get(Path(wildcards.folder.removeprefix("power/")).parts[0])
    if dataset:
        return dataset.descriptor.title or dataset.descriptor.name
    return {"simulations": "Models alone", "power": "Subjects simulated under rival accounts"}.get(
        wildcards.folder, ""
    )


def figure_alias(wildcards):
    """For a dataset, a paper's figure also goes by its topic."""
    topic = FIGURES[wildcards.figure].topic
    return topic[0] if topic and wildcards.folder in DATASETS else None


def lift_usual_rate_limit():
    """Snakemake's limit of 100 jobs a second cannot be turned off by a flag, and no local run needs it.

    Each finished job would leave a timer that wakes the scheduler every second until the run ends.
    """
    limiter = getattr(workflow.scheduler, "job_rate_limiter", None)
    if workflow.local_exec and limiter and (limiter.max_jobs, limiter.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None


def finish():
    results = Path("results")
    remove_leftovers(results, DATASETS)
    if results.is_dir():
        record = provenance(SETTINGS, input_files(each.descriptor for each in DATASETS.values()))
        (results / "provenance.json").write_text(json.dumps(record, indent=2) + "\n")
    pages = [results / "report.html", *(results / name / "report.html" for name in DATASETS if is_own(name))]
    pages += [results / name / "protocol.html" for name in DATASETS]
    close_run(
        results, STARTED, [str(page) for page in pages if page.exists() and page.stat().st_mtime >= STARTED]
    )
