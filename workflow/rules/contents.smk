# Which files the rules and the reports take. That depends on the config and the descriptors alone.
INCLUDE = SETTINGS.include
HUMAN = [name for name in AT_HAND if not DATASETS[name].descriptor.simulated]
JUDGED = [name for name in HUMAN if not DATASETS[name].descriptor.is_bandit]  # the papers say nothing of one
GROUP_TABLES = ("comparison", "subjects", "effects", "population", "evidence", "diagnostics", "notes")

# Each of these folders under results/ has statistics.tsv, tables/ and figures/.
QUICK_FOLDERS = [*AT_HAND, "simulations"]
POWER_FOLDERS = ["power", *(f"power/{name}" for name in AT_HAND if not DATASETS[name].descriptor.is_bandit)]
LEARNER_FOLDER = "overview/learners"
WITH_POWER = POWER_FOLDERS if INCLUDE.power else []
WITH_LEARNERS = [LEARNER_FOLDER] if INCLUDE.learners or INCLUDE.powell else []
REPORTED_FOLDERS = ["overview", *QUICK_FOLDERS, *WITH_POWER, *WITH_LEARNERS]
TITLES = {"simulations": "Models alone", "power": "Subjects simulated under rival accounts"}


def is_own(name):
    """One that was asked for by name, or a user's."""
    return name in (SETTINGS.datasets or ()) or name not in SHIPPED


PLANNED = [name for name in AT_HAND if DATASETS[name].descriptor.simulate]
EXPERIMENTS = [name for name in PLANNED if is_own(name)] or PLANNED
ON_JATOS = [name for name in EXPERIMENTS if DATASETS[name].descriptor.experiment.send_to == "jatos"]
COLLECTED = [name for name in AT_HAND if DATASETS[name].descriptor.simulated_files]


def under(folder, *names):
    return [f"results/{folder}/{name}" for name in names]


def folder_files(folder):
    return under(folder, "statistics.tsv", "tables", "figures")


def has_group_fit(name):
    return DATASETS[name].descriptor.group_fit.in_report and name not in (SETTINGS.without_group_fit or ())


COMPARING_FOLDERS = [f"{name}/group_fit" for name in JUDGED if has_group_fit(name)]


def group_fit_files(name):
    files = under(f"{name}/group_fit", *(f"{table}.tsv" for table in GROUP_TABLES), "tables", "figures")
    return [*files, f"results/{name}/fits.tsv"] if has_group_fit(name) else []


def plan_files(name):
    files = ["power.tsv", "power.png", "model_recovery.tsv", "parameter_recovery.tsv"]
    if DATASETS[name].descriptor.simulate:
        files.append("sequences")
    if DATASETS[name].is_optimised:
        files.append("design_comparison.tsv")
    return under(name, *files)


def page_inputs(name):
    descriptor = DATASETS[name].descriptor
    regressors = under(name, "regressors", "collinearity.tsv", "variance_inflation.tsv")
    return {
        "analyses": folder_files(name) + under(name, "subjects.tsv", "contrasts.tsv"),
        "reading": [] if descriptor.simulate else under(name, "reading.tsv"),
        "group_fit": group_fit_files(name),
        "plan": plan_files(name) if (INCLUDE.plan or INCLUDE.power) and is_own(name) else [],
        "regressors": regressors if descriptor.columns.get("onset") else [],
    }


def dataset_files(name):
    return under(name, "report.html") + [path for paths in page_inputs(name).values() for path in paths]


def compared_draws(wildcards):
    models = DATASETS[wildcards.dataset].compared_models
    return expand(rules.fit_group.output, dataset=wildcards.dataset, model=models)


def every_learners_draws(wildcards):
    models = every_name(DATASETS[wildcards.dataset].descriptor)
    return expand(rules.fit_group.output, dataset=wildcards.dataset, model=models)


def planned_from(wildcards):
    """A study that is not yet run has only its descriptor."""
    return study_files(wildcards)[:1] if wildcards.dataset in PLANNED else study_files(wildcards)


def protocol_inputs(wildcards):
    """A replication takes its power from the published effects, and any other study from simulation."""
    name, dataset = wildcards.dataset, DATASETS[wildcards.dataset]
    return {
        "tables": under(name, "design.tsv", "statistics.tsv"),
        "plan": plan_files(name) if dataset.is_optimised or not dataset.descriptor.role else [],
        "control": control_files(wildcards)[:1],
    }


def benchmark_parts(*searches):
    count = SETTINGS.learners.benchmark_jobs
    datasets = [role.reanalyses for role in ROLES.values() if role.reanalyses in AT_HAND]
    return expand(
        rules.fit_benchmark.output, search=searches, dataset=datasets, part=range(1, count + 1), parts=count
    )


def drawn_from(wildcards):
    if wildcards.folder in DATASETS:
        return under(wildcards.folder, "tables", "statistics.tsv", "contrast_values.tsv")
    if Path(wildcards.folder).parts[1:] == ("group_fit",):  # which has intervals, and no tests
        return under(wildcards.folder, "tables")
    return under(wildcards.folder, "tables", "statistics.tsv")


def folder_title(wildcards):
    dataset = DATASETS.get(Path(wildcards.folder.removeprefix("power/")).parts[0])
    return dataset.descriptor.heading if dataset else TITLES.get(wildcards.folder, "")


def run_provenance(wildcards):
    """A file that is still to be fetched has the checksum that the fetch will insist on."""
    datasets = [DATASETS[name] for name in AT_HAND]
    record = provenance(SETTINGS, input_files(each.descriptor for each in datasets))
    fetched = {each.files[0].as_posix(): each.descriptor.sha256 for each in datasets if each.origin}
    return record | {"inputs": dict(sorted((record["inputs"] | fetched).items()))}
