COHORT_SETTINGS = SETTINGS.sections("design", *ANALYSIS_SETTINGS) | {
    "cohorts": {"tuning_subjects": SETTINGS.cohorts.tuning_subjects}
}


rule simulate_models:
    input:
        records=RECORDS_BEGAN,
    output:
        statistics="results/simulations/statistics.tsv",
        readings="results/simulations/readings.tsv",
        tables=directory("results/simulations/tables"),
    log:
        "results/logs/simulate_models.log",
    benchmark:
        "results/benchmarks/simulate_models.tsv"
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        config=SETTINGS.sections("seed", "observer", "design", "fits", "simulations"),
        settings=lambda wildcards: simulation_settings(),
        code=code_of("simulate_models"),
    script:
        "../scripts/simulate_models.py"


rule tune_cohort_models:
    input:
        descriptor=design_path(),
        records=RECORDS_BEGAN,
    output:
        "results/cohorts/{design}/tuned.tsv",
    log:
        "results/logs/tune_cohort_models/{design}.log",
    benchmark:
        "results/benchmarks/tune_cohort_models/{design}.tsv"
    priority: 2
    conda:
        ENVIRONMENT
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
    benchmark:
        "results/benchmarks/analyse_cohorts/{design}/{first}-{last}.tsv"
    priority: 2
    conda:
        ENVIRONMENT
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


rule analyse_simulated_subjects:
    input:
        descriptor=design_path("sim2019"),
        records=RECORDS_BEGAN,
    output:
        "results/cohorts/subjects.tsv",
    log:
        "results/logs/analyse_simulated_subjects.log",
    benchmark:
        "results/benchmarks/analyse_simulated_subjects.tsv"
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        config=SETTINGS.sections(*SIMULATION_SETTINGS),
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
        records=RECORDS_BEGAN,
    output:
        "results/simulations/calibration.tsv",
    log:
        "results/logs/calibrate.log",
    benchmark:
        "results/benchmarks/calibrate.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        config=SETTINGS.sections(*SIMULATION_SETTINGS),
        claims=claim_facts,
        descriptor=design_description("sim2019"),
        code=code_of("calibrate"),
    script:
        "../scripts/calibrate.py"
