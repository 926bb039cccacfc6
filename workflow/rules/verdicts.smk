rule gather_evidence:
    input:
        study=lambda wildcards: study_files(wildcards) + under(wildcards.dataset, "tables/least_squares.tsv"),
        control=control_files,
        statistics=rules.analyse_dataset.output.statistics,
    output:
        evidence="results/{dataset}/evidence.tsv",
        expectations="results/{dataset}/expectations.tsv",
    log:
        "results/logs/gather_evidence/{dataset}.log",
    benchmark:
        "results/benchmarks/gather_evidence/{dataset}.tsv"
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory,
        runtime=60,
    params:
        config=SETTINGS.sections(*SIMULATION_SETTINGS, "example") | {"power": {"pool": SETTINGS.power.pool}},
        descriptor=description(TO_TEST),
        tests=lambda wildcards: tests_named(),
        claims=claim_facts,
        code=code_of("gather_evidence"),
    script:
        "../scripts/gather_evidence.py"


rule judge_claims:
    input:
        cohorts=[
            path
            for pattern in rules.analyse_cohorts.output
            for path in in_parts(pattern, COHORTS, SETTINGS.cohorts.count, SETTINGS.cohorts.per_job)
        ],
        simulations=under("simulations", "statistics.tsv", "readings.tsv"),
        subjects=rules.analyse_simulated_subjects.output[0],
        algorithms=rules.compare_algorithms.output.statistics,
        descriptors=[ancient(DATASETS[name].descriptor.path) for name in JUDGED],
        evidence=expand(rules.gather_evidence.output.evidence, dataset=JUDGED),
        expectations=expand(rules.gather_evidence.output.expectations, dataset=JUDGED),
        reanalyses=expand("results/{folder}/statistics.tsv", folder=WITH_LEARNERS),
    output:
        verdicts=report("results/replication.tsv", caption="../report/verdicts.rst", category="verdicts"),
        readings="results/readings.tsv",
        independent="results/independent.tsv",
        statistics="results/overview/statistics.tsv",
        tables=directory("results/overview/tables"),
    log:
        "results/logs/judge_claims.log",
    benchmark:
        "results/benchmarks/judge_claims.tsv"
    priority: 2
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        seed=SETTINGS.seed,
        descriptors=lambda wildcards: [fingerprints.described(DATASETS[name].descriptor) for name in JUDGED],
        claims=every_claim,
        code=code_of("judge_claims"),
    script:
        "../scripts/judge_claims.py"


rule check:
    input:
        verdicts=rules.judge_claims.output.verdicts,
        statistics=expand("results/{folder}/statistics.tsv", folder=QUICK_FOLDERS),
        headlines=expand("results/{folder}/headlines.tsv", folder=[*WITH_POWER[:1], *WITH_LEARNERS]),
        provenance=PROVENANCE,
    log:
        "results/logs/check.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        require_all=SETTINGS.require_all,
    script:
        "../scripts/check_baseline.py"


rule baseline:
    input:
        **rules.check.input,
    log:
        "results/logs/baseline.log",
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../scripts/record_baseline.py"
