rule trace_observer:
    input:
        study=lambda wildcards: study_files(wildcards.dataset, "trials"),
    output:
        "results/{dataset}/traces.tsv",
    log:
        "results/logs/trace_observer/{dataset}.log",
    priority: 3
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=10,
    params:
        config={name: FIT_SETTINGS[name] for name in ("observer", "analysis")},
        descriptor=description(TO_TRACE),
        code=code_of("trace_observer"),
    script:
        "../scripts/trace_observer.py"


# On the sequences of one cohort; its results join that cohort's own.
rule compare_algorithms:
    input:
        descriptor=design_path("sim2015"),
    output:
        statistics="results/sim2015/algorithms/statistics.tsv",
        tables=directory("results/sim2015/algorithms/tables"),
    log:
        "results/logs/compare_algorithms.log",
    priority: 2
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        config=settings("design", *ANALYSIS_SETTINGS),
        descriptor=design_description("sim2015"),
        code=code_of("compare_algorithms"),
    script:
        "../scripts/compare_algorithms.py"


rule analyse_dataset:
    input:
        study=lambda wildcards: study_files(wildcards.dataset, "trials"),
        traces="results/{dataset}/traces.tsv",  # so that a faulty observer is reported once
        fits=lambda wildcards: fits_files(wildcards.dataset),
        control=control_files,
        algorithms=lambda wildcards: rules.compare_algorithms.output if wildcards.dataset == "sim2015" else [],
    output:
        statistics="results/{dataset}/statistics.tsv",
        tables=directory("results/{dataset}/tables"),
        coverage="results/{dataset}/tables/coverage.tsv",
        least_squares="results/{dataset}/tables/least_squares.tsv",
        subjects="results/{dataset}/subjects.tsv",
        contrasts="results/{dataset}/contrasts.tsv",
    log:
        "results/logs/analyse_dataset/{dataset}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=60,
    params:
        config=settings(*ANALYSIS_SETTINGS, "group_fits", "example"),
        descriptor=description(TO_TEST),
        code=code_of("analyse_dataset"),
    script:
        "../scripts/analyse_dataset.py"
