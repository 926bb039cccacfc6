# Later rules wait for the traces, so that a faulty observer is reported once.
rule trace_observer:
    input:
        study=study_files,
    output:
        "results/{dataset}/traces.tsv",
    log:
        "results/logs/trace_observer/{dataset}.log",
    benchmark:
        "results/benchmarks/trace_observer/{dataset}.tsv"
    priority: 3
    conda:
        ENVIRONMENT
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
        records=RECORDS_BEGAN,
    output:
        statistics="results/sim2015/algorithms/statistics.tsv",
        tables=directory("results/sim2015/algorithms/tables"),
    log:
        "results/logs/compare_algorithms.log",
    benchmark:
        "results/benchmarks/compare_algorithms.tsv"
    priority: 2
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        config=SETTINGS.sections("design", *ANALYSIS_SETTINGS),
        descriptor=design_description("sim2015"),
        code=code_of("compare_algorithms"),
    script:
        "../scripts/compare_algorithms.py"


rule analyse_dataset:
    input:
        study=study_files,
        traces=rules.trace_observer.output[0],
        control=control_files,
        algorithms=lambda wildcards: rules.compare_algorithms.output if wildcards.dataset == "sim2015" else [],
    output:
        statistics="results/{dataset}/statistics.tsv",
        measures="results/{dataset}/measures.tsv",
        tables=directory("results/{dataset}/tables"),
        least_squares="results/{dataset}/tables/least_squares.tsv",
    log:
        "results/logs/analyse_dataset/{dataset}.log",
    benchmark:
        "results/benchmarks/analyse_dataset/{dataset}.tsv"
    priority: 2
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory,
        runtime=60,
    params:
        config=SETTINGS.sections(*ANALYSIS_SETTINGS, "example"),
        descriptor=description(TO_TEST),
        code=code_of("analyse_dataset"),
    script:
        "../scripts/analyse_dataset.py"


rule tabulate_subjects:
    input:
        study=study_files,
        control=control_files,
        measures=rules.analyse_dataset.output.measures,
        fits=lambda wildcards: (
            under(wildcards.dataset, "fits.tsv") if has_group_fit(wildcards.dataset) else []
        ),
    output:
        subjects="results/{dataset}/subjects.tsv",
        contrasts="results/{dataset}/contrasts.tsv",
        contrast_values="results/{dataset}/contrast_values.tsv",
    log:
        "results/logs/tabulate_subjects/{dataset}.log",
    benchmark:
        "results/benchmarks/tabulate_subjects/{dataset}.tsv"
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory,
        runtime=60,
    params:
        config=SETTINGS.sections(*ANALYSIS_SETTINGS, "group_fits"),
        descriptor=description(TO_TEST),
        with_parameters=lambda wildcards: has_group_fit(wildcards.dataset) or wildcards.dataset not in SHIPPED,
        code=code_of("tabulate_subjects"),
    script:
        "../scripts/tabulate_subjects.py"


rule write_regressors:
    input:
        study=study_files,
    output:
        events=directory("results/{dataset}/regressors"),
        collinearity="results/{dataset}/collinearity.tsv",
        inflation="results/{dataset}/variance_inflation.tsv",
    log:
        "results/logs/write_regressors/{dataset}.log",
    benchmark:
        "results/benchmarks/write_regressors/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory,
        runtime=30,
    params:
        config=GROUP_SETTINGS,
        descriptor=description(TO_TEST),
        code=code_of("write_regressors"),
    script:
        "../scripts/write_regressors.py"
