rule gather_evidence:
    input:
        study=lambda wildcards: study_files(wildcards.dataset, "trials", "tables/least_squares"),
        control=control_files,
        statistics="results/{dataset}/statistics.tsv",
    output:
        "results/{dataset}/evidence.tsv",
    log:
        "results/logs/gather_evidence/{dataset}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=30,
    params:
        config=settings(*ANALYSIS_SETTINGS, "example"),
        descriptor=description(TO_TEST),
        tests=lambda wildcards: tests_named(),
        code=code_of("gather_evidence"),
    script:
        "../scripts/gather_evidence.py"


rule simulate_expectations:
    input:
        study=lambda wildcards: study_files(wildcards.dataset, "trials"),
        control=control_files,
        evidence="results/{dataset}/evidence.tsv",
    output:
        "results/{dataset}/expectations.tsv",
    log:
        "results/logs/simulate_expectations/{dataset}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=30,
    params:
        config=settings(*SIMULATION_SETTINGS, "example") | {"power": {"pool": SETTINGS.power.pool}},
        descriptor=description(TO_TEST),
        claims=lambda wildcards: claim_facts(),
        code=code_of("simulate_expectations"),
    script:
        "../scripts/simulate_expectations.py"


rule judge_claims:
    input:
        cohorts=[
            path
            for pattern in rules.analyse_cohorts.output
            for path in in_parts(pattern, COHORTS, SETTINGS.cohorts.count, SETTINGS.cohorts.per_job)
        ],
        simulations=["results/simulations/statistics.tsv", "results/simulations/readings.tsv"],
        subjects="results/cohorts/subjects.tsv",
        algorithms=rules.compare_algorithms.output.statistics,
        descriptors=lambda wildcards: [ancient(DATASETS[name].descriptor.path) for name in human_at_hand()],
        statistics=statistics_of(at_hand),
        evidence=lambda wildcards: [f"results/{name}/evidence.tsv" for name in human_at_hand()],
        expectations=lambda wildcards: [f"results/{name}/expectations.tsv" for name in human_at_hand()],
        reanalyses=statistics_of(learner_folders),
    output:
        verdicts=report("results/replication.tsv", caption="../report/verdicts.rst", category="verdicts"),
        readings="results/readings.tsv",
        independent="results/independent.tsv",
        statistics="results/overview/statistics.tsv",
        tables=directory("results/overview/tables"),
    log:
        "results/logs/judge_claims.log",
    priority: 2
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        seed=SETTINGS.seed,
        descriptors=lambda wildcards: [described(DATASETS[name].descriptor) for name in human_at_hand()],
        claims=every_claim,
        code=code_of("judge_claims"),
    script:
        "../scripts/judge_claims.py"


rule write_report:
    input:
        awaited(reported_folders),
        figures_of(reported_folders),
        verdicts="results/replication.tsv",
        readings="results/readings.tsv",
        independent="results/independent.tsv",
        statistics=statistics_of(reported_folders),
        datasets=dataset_files,
    output:
        "results/report.html",
    log:
        "results/logs/write_report.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        config=SETTINGS.model_dump(exclude={"mirror", "require_all"}),
        folders=lambda wildcards: reported_folders(),
        descriptors={name: str(dataset.descriptor.path) for name, dataset in DATASETS.items()},
        described={name: described(dataset.descriptor) for name, dataset in DATASETS.items()},
        claims=every_claim,
        code=code_of("write_report"),
    script:
        "../scripts/write_report.py"


rule check:
    input:
        report="results/report.html",
        verdicts="results/replication.tsv",
        statistics=statistics_of(quick_folders),
        headlines=headline_files,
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
        require_all=SETTINGS.require_all,
    script:
        "../scripts/check_baseline.py"


rule baseline:
    input:
        verdicts="results/replication.tsv",
        statistics=statistics_of(quick_folders),
        headlines=headline_files,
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
