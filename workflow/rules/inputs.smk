# Which files a dataset's report, its plan and the benchmark take.


def is_own(name):
    """One that was asked for by name, or a user's."""
    return name in (SETTINGS.datasets or ()) or name not in SHIPPED


def has_plan(name):
    return name in HAD_PLAN or (is_own(name) and (is_target("plan") or is_target("power")))


def has_regressors(name):
    return bool(DATASETS[name].descriptor.columns.get("onset"))


def is_optimised(name):
    plan = DATASETS[name].descriptor.simulate
    return bool(plan) and plan.design == "optimised"


def raw_paths(wildcards):
    return [ancient(path) for path in DATASETS[wildcards.dataset].files if "{" not in str(path)]


def experiment_files(wildcards):
    """Of the user's own plans or, if there are none, of the papers' tasks."""
    planned = [name for name in at_hand() if DATASETS[name].descriptor.simulate]
    chosen = [name for name in planned if is_own(name)] or planned
    return expand("results/{name}/{file}", name=chosen, file=["experiment/index.html", "protocol.html"])


def protocol_inputs(wildcards):
    """A replication takes its power from the published effects, and any other study from simulation."""
    name, descriptor = wildcards.dataset, DATASETS[wildcards.dataset].descriptor
    return {
        "tables": [f"results/{name}/{table}.tsv" for table in ("design", "statistics")],
        "plan": plan_files(name) if is_optimised(name) or not descriptor.role else [],
        "control": study_files(descriptor.control) if descriptor.control else [],
    }


def plan_files(name):
    files = ["power.tsv", "power.png", "model_recovery.tsv", "parameter_recovery.tsv"]
    if DATASETS[name].descriptor.simulate:
        files.append("sequences")
    if is_optimised(name):
        files.append("design_comparison.tsv")
    return [f"results/{name}/{file}" for file in files]


def group_models(name):
    return compared_names(with_models_of_role(DATASETS[name].descriptor))


def draws_of(name, models):
    return [f"results/{name}/group_fit/draws/{model}.npz" for model in models]


def group_folders(names=None):
    wanted = [name for name in names or at_hand() if name not in (SETTINGS.without_group_fit or ())]
    return [f"{name}/group_fit" for name in wanted if DATASETS[name].descriptor.group_fit.in_report]


def fits_files(name):
    return [f"results/{name}/fits.tsv" for _ in group_folders([name])]


def own_draws(wildcards):
    """A study that has been run is checked by its own fit."""
    name = wildcards.dataset
    return [] if DATASETS[name].descriptor.simulate else draws_of(name, group_models(name))


def group_tables(names=None):
    return [f"results/{folder}/{table}.tsv" for folder in group_folders(names) for table in GROUP_TABLES]


def figure_statistics(wildcards):
    """A group fit has intervals, and no tests."""
    return (
        []
        if Path(wildcards.folder).parts[1:] == ("group_fit",)
        else f"results/{wildcards.folder}/statistics.tsv"
    )


def dataset_files(wildcards):
    files = ("report.html", "subjects.tsv", "contrasts.tsv")
    return [f"results/{name}/{file}" for name in at_hand() for file in files] + group_tables()


def planned_from(wildcards):
    """A study that is not yet run has only its descriptor."""
    if DATASETS[wildcards.dataset].descriptor.simulate:
        return study_files(wildcards.dataset)
    return study_files(wildcards.dataset, "trials")


def dataset_report_inputs(wildcards):
    name = wildcards.dataset
    regressors = [
        f"results/{name}/{file}" for file in ("regressors", "collinearity.tsv", "variance_inflation.tsv")
    ]
    return {
        "figures": figures_of(lambda: [name])(wildcards),
        "fits": fits_files(name),
        "group_fit": group_tables([name]),
        "group_figures": figures_of(lambda: group_folders([name]))(wildcards),
        "plan": plan_files(name) if has_plan(name) else [],
        "regressors": regressors if has_regressors(name) else [],
    }


def benchmark_parts(search):
    count = SETTINGS.learners.benchmark_jobs
    return lambda wildcards: expand(
        rules.fit_benchmark.output[0],
        search=search,
        dataset=[role.reanalyses for role in ROLES.values() if role.reanalyses in at_hand()],
        part=range(1, count + 1),
        parts=count,
    )


def benchmark_searches():
    return ["global", "powell"] if is_target("powell") or HAD_POWELL else ["global"]
