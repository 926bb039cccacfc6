rule simulate_accounts:
    input:
        descriptor=design_path(),
        records=RECORDS_BEGAN,
    output:
        "results/power/effects/{design}/{first}-{last}.tsv",
    log:
        "results/logs/simulate_accounts/{design}/{first}-{last}.log",
    benchmark:
        "results/benchmarks/simulate_accounts/{design}/{first}-{last}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        config=SETTINGS.sections(*SIMULATION_SETTINGS),
        noise_factors=SETTINGS.power.noise_factors,
        tests=lambda wildcards: fingerprints.headline_tests(),
        descriptor=design_description(),
        code=code_of("simulate_accounts"),
    script:
        "../scripts/simulate_accounts.py"


rule recover_model:
    input:
        descriptor=design_path("sim2019"),
        records=RECORDS_BEGAN,
    output:
        expand("results/power/recovery/{model}.tsv", model=USUAL_LEARNERS),
    log:
        "results/logs/recover_model.log",
    benchmark:
        "results/benchmarks/recover_model.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        config=SETTINGS.sections(*PLAN_SETTINGS),
        subjects=SETTINGS.power.recovery_subjects,
        candidates=list(USUAL_LEARNERS),
        also_without_habits=False,
        descriptor=design_description("sim2019"),
        code=code_of("recover_models"),
    script:
        "../scripts/recover_models.py"


rule summarise_power:
    input:
        effects=in_parts(
            rules.simulate_accounts.output[0], MAIN_DESIGNS, SETTINGS.power.cohorts, SETTINGS.power.per_job
        ),
        recovery=rules.recover_model.output,
    output:
        statistics="results/power/statistics.tsv",
        headlines="results/power/headlines.tsv",
        tables=directory("results/power/tables"),
    log:
        "results/logs/summarise_power.log",
    benchmark:
        "results/benchmarks/summarise_power.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        config=SETTINGS.sections("power", *SIMULATION_SETTINGS),
        claims=claim_facts,
        code=code_of("summarise_power"),
    script:
        "../scripts/summarise_power.py"


rule check_robustness:
    input:
        study=study_files,
    output:
        statistics="results/power/{dataset}/statistics.tsv",
        tables=directory("results/power/{dataset}/tables"),
    log:
        "results/logs/check_robustness/{dataset}.log",
    benchmark:
        "results/benchmarks/check_robustness/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory,
        runtime=60,
    params:
        config=SETTINGS.sections(*ANALYSIS_SETTINGS),
        descriptor=description(TO_TEST),
        claims=claim_facts,
        code=code_of("check_robustness"),
    script:
        "../scripts/check_robustness.py"
