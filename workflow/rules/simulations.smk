rule simulate_models:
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
        claims=CLAIMS,
        code=script_sources("analyse_cohorts"),
    output:
        stated="results/cohorts/{design}/{first}-{last}.tsv",
        readings="results/cohorts/{design}/readings/{first}-{last}.tsv",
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
    script:
        "../scripts/analyse_cohorts.py"


rule simulate_readings:
    input:
        claims=CLAIMS,
        code=script_sources("simulate_readings"),
    output:
        "results/simulations/readings.tsv",
    log:
        "results/logs/simulate_readings.log",
    benchmark:
        "results/benchmarks/simulate_readings.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        config=settings("seed", "observer", "design", "fits", "simulations"),
    script:
        "../scripts/simulate_readings.py"


rule analyse_simulated_subjects:
    input:
        descriptor=built_in("sim2019"),
        claims=CLAIMS,
        code=script_sources("analyse_simulated_subjects"),
    output:
        "results/cohorts/subjects.tsv",
    log:
        "results/logs/analyse_simulated_subjects.log",
    benchmark:
        "results/benchmarks/analyse_simulated_subjects.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        config=settings("design", "responses", *ANALYSIS_SETTINGS),
        cohorts=min(SETTINGS.cohorts.with_subjects, SETTINGS.cohorts.count),
    script:
        "../scripts/analyse_simulated_subjects.py"


rule calibrate:
    input:
        descriptor=built_in("sim2019"),
        people=built_in("mulders2023"),
        trials=built_in("mulders2023").with_name("trials.csv"),
        claims=CLAIMS,
        code=script_sources("calibrate"),
    output:
        "results/simulations/calibration.tsv",
    log:
        "results/logs/calibrate.log",
    benchmark:
        "results/benchmarks/calibrate.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        config=settings("design", "responses", *ANALYSIS_SETTINGS),
    script:
        "../scripts/calibrate.py"
