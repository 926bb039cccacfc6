# Which files a dataset's report, its plan and the benchmark take.


def is_own(name):
    """One that was asked for by name, or a user's."""
    return name in (SETTINGS.datasets or ()) or name not in SHIPPED


def has_plan(name):
    return name in HAD_PLAN or (is_own(name) and (is_target("plan") or is_target("power")))


def has_regressors(name):
    return bool(DATASETS[name].descriptor.columns.get("onset"))


def plan_files(name):
    files = ["power.tsv", "power.png", "model_recovery.tsv", "parameter_recovery.tsv"]
    return [
        f"results/{name}/{file}" for file in files + ["sequences"] * bool(DATASETS[name].descriptor.simulate)
    ]


def dataset_files(wildcards):
    own = ("report.html", "subjects.tsv", "contrasts.tsv")
    return [f"results/{name}/{file}" for name in at_hand() for file in own]


def planned_from(wildcards):
    """A study that is not yet run has only its descriptor."""
    return study_files(wildcards.dataset, *["trials"] * (not DATASETS[wildcards.dataset].descriptor.simulate))


def dataset_report_inputs(wildcards):
    name = wildcards.dataset
    return {
        "figures": figures_of(lambda: [name])(wildcards),
        "plan": plan_files(name) * has_plan(name),
        "regressors": [f"results/{name}/regressors", f"results/{name}/collinearity.tsv"]
        * has_regressors(name),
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
