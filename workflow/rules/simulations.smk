rule simulate_models:
    output:
        statistics="results/simulations/statistics.tsv",
        tables=directory("results/simulations/tables"),
    log:
        "results/logs/simulate_models.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        config=settings("seed", "observer", "design", "fits", "simulations"),
        code=code_of("simulate_models"),
    script:
        "../scripts/simulate_models.py"


rule tune_cohort_models:
    input:
        descriptor=design_path(),
    output:
        "results/cohorts/{design}/tuned.tsv",
    log:
        "results/logs/tune_cohort_models/{design}.log",
    priority: 2
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        config=COHORT_SETTINGS,
        tests=lambda wildcards: tests_named(wildcards.design),
        descriptor=design_description(),
        code=code_of("tune_cohort_models"),
    script:
        "../scripts/tune_cohort_models.py"


rule analyse_cohorts:
    input:
        descriptor=design_path(),
        tuned=rules.tune_cohort_models.output[0],
    output:
        stated="results/cohorts/{design}/{first}-{last}.tsv",
        readings="results/cohorts/{design}/readings/{first}-{last}.tsv",
    log:
        "results/logs/analyse_cohorts/{design}/{first}-{last}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        config=COHORT_SETTINGS,
        tests=lambda wildcards: tests_named(wildcards.design),
        descriptor=design_description(),
        code=code_of("analyse_cohorts"),
    script:
        "../scripts/analyse_cohorts.py"


rule simulate_readings:
    output:
        "results/simulations/readings.tsv",
    log:
        "results/logs/simulate_readings.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        config=settings("seed", "observer", "design", "fits", "simulations"),
        settings=lambda wildcards: simulation_settings(),
        code=code_of("simulate_readings"),
    script:
        "../scripts/simulate_readings.py"


rule analyse_simulated_subjects:
    input:
        descriptor=design_path("sim2019"),
    output:
        "results/cohorts/subjects.tsv",
    log:
        "results/logs/analyse_simulated_subjects.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        config=settings(*SIMULATION_SETTINGS),
        cohorts=min(SETTINGS.cohorts.with_subjects, SETTINGS.cohorts.count),
        descriptor=design_description("sim2019"),
        code=code_of("analyse_simulated_subjects"),
    script:
        "../scripts/analyse_simulated_subjects.py"


rule calibrate:
    input:
        descriptor=design_path("sim2019"),
        people=built_in("mulders2023"),
        trials=built_in("mulders2023").with_name("trials.csv"),
    output:
        "results/simulations/calibration.tsv",
    log:
        "results/logs/calibrate.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        config=settings(*SIMULATION_SETTINGS),
        claims=lambda wildcards: claim_facts(),
        descriptor=design_description("sim2019"),
        code=code_of("calibrate"),
    script:
        "../scripts/calibrate.py"
