REPORTED = ["overview", "simulations", *AT_HAND] + WITH_POWER * [
    "power",
    *(f"power/{name}" for name in AT_HAND),
]


checkpoint judge_claims:
    input:
        cohorts=in_parts(
            rules.analyse_cohorts.output[0],
            COHORT_SIZES,
            SETTINGS["cohorts"]["count"],
            SETTINGS["cohorts"]["per_job"],
        ),
        simulations="results/simulations/statistics.tsv",
        algorithms=rules.compare_algorithms.output.statistics,
        descriptors=[DATASETS[name].descriptor.path for name in AT_HAND],
        statistics=expand("results/{name}/statistics.tsv", name=AT_HAND),
        code=script_sources("judge_claims"),
    output:
        verdicts=report("results/replication.tsv", caption="../report/verdicts.rst", category="verdicts"),
        statistics="results/overview/statistics.tsv",
        tables=directory("results/overview/tables"),
    log:
        "results/logs/judge_claims.log",
    benchmark:
        "results/benchmarks/judge_claims.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    script:
        "../scripts/judge_claims.py"


rule write_report:
    input:
        figures_of(REPORTED),
        verdicts="results/replication.tsv",
        statistics=expand("results/{folder}/statistics.tsv", folder=REPORTED),
        template=BUNDLE / "workflow/report/report.html.j2",
        code=script_sources("write_report"),
    output:
        "results/report.html",
    log:
        "results/logs/write_report.log",
    benchmark:
        "results/benchmarks/write_report.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        config={key: value for key, value in SETTINGS.items() if key not in ("mirror", "require_all")},
        folders=REPORTED,
        descriptors={name: str(dataset.descriptor.path) for name, dataset in DATASETS.items()},
        raw=[str(path) for dataset in DATASETS.values() for path in dataset.files],
    script:
        "../scripts/write_report.py"


rule check:
    input:
        report="results/report.html",
        verdicts="results/replication.tsv",
        statistics=expand("results/{name}/statistics.tsv", name=[*AT_HAND, "simulations"]),
    log:
        "results/logs/check.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        require_all=SETTINGS["require_all"],
    script:
        "../scripts/check_baseline.py"


rule baseline:
    input:
        verdicts="results/replication.tsv",
        statistics=expand("results/{name}/statistics.tsv", name=[*AT_HAND, "simulations"]),
    log:
        "results/logs/baseline.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    script:
        "../scripts/record_baseline.py"
