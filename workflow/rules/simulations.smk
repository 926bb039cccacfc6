checkpoint simulate_models:
    input:
        code=script_sources("simulate_models"),
    output:
        statistics="results/simulations/statistics.tsv",
        tables=directory("results/simulations/tables"),
    log:
        "results/logs/simulate_models.log",
    benchmark:
        "results/benchmarks/simulate_models.tsv"
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        config=settings("seed", "observer", "design", "fits", "simulations"),
    script:
        "../scripts/simulate_models.py"


rule analyse_cohorts:
    input:
        descriptor=lambda wildcards: built_in(wildcards.design),
        code=script_sources("analyse_cohorts"),
    output:
        "results/cohorts/{design}/{first}-{last}.tsv",
    log:
        "results/logs/analyse_cohorts/{design}/{first}-{last}.log",
    benchmark:
        "results/benchmarks/analyse_cohorts/{design}/{first}-{last}.tsv"
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        config=settings("design", *ANALYSIS_SETTINGS),
        size=lambda wildcards: COHORT_SIZES[wildcards.design],
    script:
        "../scripts/analyse_cohorts.py"
