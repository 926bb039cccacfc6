LEARNERS = f"results/{LEARNER_FOLDER}"
RECOVERED_LEARNERS = SETTINGS.learners.recovered or COMPARED_LEARNERS


rule tune_learners:
    input:
        descriptor=design_path(),
        records=RECORDS_BEGAN,
    output:
        f"{LEARNERS}/tuned/{{design}}.tsv",
    log:
        "results/logs/tune_learners/{design}.log",
    benchmark:
        "results/benchmarks/tune_learners/{design}.tsv"
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        config=SETTINGS.sections("seed", "design", "streaks", "observer", "fits"),
        subjects=SETTINGS.learners.tuning_subjects,
        descriptor=design_description(learners=COMPARED_LEARNERS),
        code=code_of("tune_learners"),
    script:
        "../scripts/tune_learners.py"


rule simulate_learners:
    input:
        descriptor=design_path(),
        tuned=rules.tune_learners.output[0],
    output:
        f"{LEARNERS}/effects/{{design}}/{{first}}-{{last}}.tsv",
    log:
        "results/logs/simulate_learners/{design}/{first}-{last}.log",
    benchmark:
        "results/benchmarks/simulate_learners/{design}/{first}-{last}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        config=SETTINGS.sections(*SIMULATION_SETTINGS),
        tests=lambda wildcards: fingerprints.headline_tests(),
        descriptor=design_description(learners=COMPARED_LEARNERS),
        code=code_of("simulate_learners"),
    script:
        "../scripts/simulate_learners.py"


# One job a design, since every generating learner's subjects share the learners' tables of beliefs.
rule recover_learners:
    input:
        descriptor=design_path(),
        records=RECORDS_BEGAN,
    output:
        expand("{folder}/recovery/{{design}}/{model}.tsv", folder=LEARNERS, model=RECOVERED_LEARNERS),
    log:
        "results/logs/recover_learners/{design}.log",
    benchmark:
        "results/benchmarks/recover_learners/{design}.tsv"
    priority: 3
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=240,
    params:
        config=SETTINGS.sections(*PLAN_SETTINGS),
        subjects=SETTINGS.learners.recovery_subjects,
        candidates=RECOVERED_LEARNERS,
        also_without_habits=True,
        descriptor=design_description(learners=RECOVERED_LEARNERS),
        code=code_of("recover_models"),
    script:
        "../scripts/recover_models.py"


rule fit_benchmark:
    input:
        study=study_files,
    output:
        f"{LEARNERS}/ccn2025/{{search}}/{{dataset}}/{{part}}of{{parts}}.tsv",
    log:
        "results/logs/fit_benchmark/{search}/{dataset}/{part}of{parts}.log",
    benchmark:
        "results/benchmarks/fit_benchmark/{search}/{dataset}/{part}of{parts}.tsv"
    wildcard_constraints:
        search="global|powell",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        config=FIT_SETTINGS,
        descriptor=description(TO_FIT),
        code=code_of("fit_benchmark", LEARNER_MODULES.values()),
    script:
        "../scripts/fit_benchmark.py"


# Our own search alone: every subject, model and fold of the benchmark.
rule benchmark_folds:
    input:
        benchmark_parts("global"),


rule summarise_learners:
    input:
        tuned=expand(rules.tune_learners.output, design=COHORTS),
        effects=in_parts(
            rules.simulate_learners.output[0], COHORTS, SETTINGS.learners.cohorts, SETTINGS.learners.per_job
        ),
        recovery=expand(rules.recover_learners.output, design=MAIN_DESIGNS),
        comparisons=expand(rules.rank_learners.output.comparison, dataset=JUDGED),
        evidence=expand(rules.rank_learners.output.evidence, dataset=JUDGED),
        folds=benchmark_parts("global", "powell") if INCLUDE.powell else benchmark_parts("global"),
    output:
        statistics=f"{LEARNERS}/statistics.tsv",
        headlines=f"{LEARNERS}/headlines.tsv",
        tables=directory(f"{LEARNERS}/tables"),
    log:
        "results/logs/summarise_learners.log",
    benchmark:
        "results/benchmarks/summarise_learners.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        config=SETTINGS.sections("learners", *SIMULATION_SETTINGS),
        titles={name: DATASETS[name].descriptor.heading for name in JUDGED},
        claims=every_claim,
        code=code_of("summarise_learners", LEARNER_MODULES.values()),
    script:
        "../scripts/summarise_learners.py"
