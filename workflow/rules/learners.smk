RECOVERED_LEARNERS = SETTINGS.learners.recovered or COMPARED_LEARNERS


rule tune_learners:
    input:
        descriptor=design_path(),
    output:
        f"{LEARNERS}/tuned/{{design}}.tsv",
    log:
        "results/logs/tune_learners/{design}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        config=settings("seed", "design", "streaks", "observer", "fits"),
        subjects=SETTINGS.learners.tuning_subjects,
        descriptor=design_description(),
        code=code_of("tune_learners", every_learner=True),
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
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        config=settings(*SIMULATION_SETTINGS),
        tests=lambda wildcards: headline_tests(),
        descriptor=design_description(),
        code=code_of("simulate_learners", every_learner=True),
    script:
        "../scripts/simulate_learners.py"


# One job a design, since every generating learner's subjects share the learners' tables of beliefs.
rule recover_learners:
    input:
        descriptor=design_path(),
    output:
        expand(f"{LEARNERS}/recovery/{{{{design}}}}/{{model}}.tsv", model=RECOVERED_LEARNERS),
    log:
        "results/logs/recover_learners/{design}.log",
    priority: 3
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=60,
    params:
        config=settings(*PLAN_SETTINGS),
        subjects=SETTINGS.learners.recovery_subjects,
        candidates=RECOVERED_LEARNERS,
        also_without_habits=True,
        descriptor=design_description(),
        code=code_of("recover_models", every_learner=True),
    script:
        "../scripts/recover_models.py"


# What the benchmark's forms are taken for. No target needs these.
use rule recover_learners as recover_learner with:
    output:
        f"{LEARNERS}/recovery/{{design}}/{{model}}.tsv",
    log:
        "results/logs/recover_learner/{design}/{model}.log",
    wildcard_constraints:
        model="|".join(PUBLISHED_FORMS),


rule fit_benchmark:
    input:
        study=lambda wildcards: study_files(wildcards.dataset, "trials"),
    output:
        f"{LEARNERS}/ccn2025/{{search}}/{{dataset}}/{{part}}of{{parts}}.tsv",
    log:
        "results/logs/fit_benchmark/{search}/{dataset}/{part}of{parts}.log",
    wildcard_constraints:
        search="global|powell",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        config=FIT_SETTINGS,
        code=code_of("fit_benchmark", every_learner=True),
    script:
        "../scripts/fit_benchmark.py"


# Our own search alone: every subject, model and fold of the benchmark.
rule benchmark_folds:
    input:
        benchmark_parts("global"),


rule summarise_learners:
    input:
        tuned=expand(rules.tune_learners.output[0], design=COHORTS),
        effects=in_parts(
            rules.simulate_learners.output[0], COHORTS, SETTINGS.learners.cohorts, SETTINGS.learners.per_job
        ),
        recovery=expand(rules.recover_learners.output, design=MAIN_DESIGNS),
        comparisons=lambda wildcards: expand(rules.rank_learners.output.comparison, dataset=human_at_hand()),
        evidence=lambda wildcards: expand(rules.rank_learners.output.evidence, dataset=human_at_hand()),
        folds=lambda wildcards: benchmark_parts(benchmark_searches())(wildcards),
    output:
        statistics=f"{LEARNERS}/statistics.tsv",
        headlines=f"{LEARNERS}/headlines.tsv",
        tables=directory(f"{LEARNERS}/tables"),
    log:
        "results/logs/summarise_learners.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        config=settings("learners", *SIMULATION_SETTINGS),
        datasets=lambda wildcards: human_at_hand(),
        claims=every_claim,
        code=code_of("summarise_learners", every_learner=True),
    script:
        "../scripts/summarise_learners.py"
