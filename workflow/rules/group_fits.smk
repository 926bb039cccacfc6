# One job a learner, so that a cluster shares them out and a new learner leaves the others alone. These jobs
# are the longest, and go first so that short ones fill the gaps.
rule fit_group:
    input:
        study=study_files,
        traces=rules.trace_observer.output[0],
    output:
        "results/{dataset}/group_fit/draws/{model}.npz",
    log:
        "results/logs/fit_group/{dataset}/{model}.log",
    benchmark:
        "results/benchmarks/fit_group/{dataset}/{model}.tsv"
    wildcard_constraints:
        model="[^/]+",
    priority: 3
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory,
        runtime=240,
    params:
        config=GROUP_SETTINGS,
        descriptor=lambda wildcards: fingerprints.described(one_models_descriptor(wildcards), TO_FIT),
        code=one_models_code,
    script:
        "../scripts/fit_group.py"


rule summarise_group_fit:
    input:
        study=study_files,
        draws=compared_draws,
    output:
        **{table: f"results/{{dataset}}/group_fit/{table}.tsv" for table in GROUP_TABLES},
        fits="results/{dataset}/fits.tsv",
    log:
        "results/logs/summarise_group_fit/{dataset}.log",
    benchmark:
        "results/benchmarks/summarise_group_fit/{dataset}.tsv"
    priority: 2
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory,
        runtime=60,
    params:
        config=GROUP_SETTINGS,
        descriptor=description(TO_FIT),
        code=code_of("summarise_group_fit"),
    script:
        "../scripts/summarise_group_fit.py"


rule check_group_fit:
    input:
        study=study_files,
        draws=compared_draws,
    output:
        tables=directory("results/{dataset}/group_fit/tables"),
    log:
        "results/logs/check_group_fit/{dataset}.log",
    benchmark:
        "results/benchmarks/check_group_fit/{dataset}.tsv"
    priority: 2
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory,
        runtime=60,
    params:
        config=GROUP_SETTINGS | SETTINGS.sections("example"),
        descriptor=description(TO_FIT),
        code=code_of("check_group_fit"),
    script:
        "../scripts/check_group_fit.py"


use rule summarise_group_fit as rank_learners with:
    input:
        study=study_files,
        draws=every_learners_draws,
    output:
        **{table: f"results/{{dataset}}/group_fit/every_learner/{table}.tsv" for table in GROUP_TABLES},
    log:
        "results/logs/rank_learners/{dataset}.log",
    benchmark:
        "results/benchmarks/rank_learners/{dataset}.tsv"
