# One job a learner, so that a cluster shares them out.
rule fit_group:
    input:
        study=lambda wildcards: study_files(wildcards.dataset, "trials"),
        traces="results/{dataset}/traces.tsv",  # so that a faulty observer is reported once
    output:
        "results/{dataset}/group_fit/draws/{model}.npz",
    log:
        "results/logs/fit_group/{dataset}/{model}.log",
    wildcard_constraints:
        model="[^/]+",
    priority: 3  # the longest jobs go first, so that short ones fill the gaps
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=240,
    params:
        config=GROUP_SETTINGS,
        descriptor=description(TO_FIT),
        learner=lambda wildcards: learner_code(wildcards.model),
        code=code_of("fit_group"),
    script:
        "../scripts/fit_group.py"


rule summarise_group_fit:
    input:
        study=lambda wildcards: study_files(wildcards.dataset, "trials"),
        draws=lambda wildcards: draws_of(wildcards.dataset, group_models(wildcards.dataset)),
    output:
        **{table: f"results/{{dataset}}/group_fit/{table}.tsv" for table in GROUP_TABLES},
    log:
        "results/logs/summarise_group_fit/{dataset}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=30,
    params:
        config=GROUP_SETTINGS,
        descriptor=description(TO_FIT),
        code=code_of("summarise_group_fit"),
    script:
        "../scripts/summarise_group_fit.py"


rule tabulate_fits:
    input:
        study=rules.summarise_group_fit.input.study,
        draws=rules.summarise_group_fit.input.draws,
    output:
        "results/{dataset}/fits.tsv",
    log:
        "results/logs/tabulate_fits/{dataset}.log",
    priority: 2
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=60,
    params:
        config=GROUP_SETTINGS,
        descriptor=description(TO_FIT),
        code=code_of("tabulate_fits"),
    script:
        "../scripts/tabulate_fits.py"


rule check_group_fit:
    input:
        study=rules.summarise_group_fit.input.study,
        draws=rules.summarise_group_fit.input.draws,
    output:
        tables=directory("results/{dataset}/group_fit/tables"),
    log:
        "results/logs/check_group_fit/{dataset}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=60,
    params:
        config=GROUP_SETTINGS | settings("example"),
        descriptor=description(TO_FIT),
        code=code_of("check_group_fit"),
    script:
        "../scripts/check_group_fit.py"


# The same tables, of every built-in learner.
use rule summarise_group_fit as rank_learners with:
    input:
        study=lambda wildcards: study_files(wildcards.dataset, "trials"),
        draws=lambda wildcards: draws_of(
            wildcards.dataset, every_name(DATASETS[wildcards.dataset].descriptor)
        ),
    output:
        **{table: f"results/{{dataset}}/group_fit/every_learner/{table}.tsv" for table in GROUP_TABLES},
    log:
        "results/logs/rank_learners/{dataset}.log",


rule rankings:
    input:
        lambda wildcards: expand(rules.rank_learners.output.comparison, dataset=human_at_hand()),
