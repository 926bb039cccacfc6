rule simulate_power:
    input:
        study=planned_from,
    output:
        rates="results/{dataset}/power.tsv",
        png="results/{dataset}/power.png",
        pdf="results/{dataset}/power.pdf",
    log:
        "results/logs/simulate_power/{dataset}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=lambda wildcards: 2 * memory(wildcards),
        runtime=30,
    params:
        config=settings("power", *PLAN_SETTINGS),
        descriptor=description(TO_TEST),
        content=lambda wildcards: content_of(wildcards.dataset),
        claims=lambda wildcards: claim_facts(),
        code=code_of("simulate_power"),
    script:
        "../scripts/simulate_power.py"


rule recover_design:
    input:
        study=planned_from,
        draws=own_draws,
    output:
        models="results/{dataset}/model_recovery.tsv",
        parameters="results/{dataset}/parameter_recovery.tsv",
    log:
        "results/logs/recover_design/{dataset}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=30,
    params:
        config=settings("power", *PLAN_SETTINGS),
        descriptor=description(TO_TEST),
        content=lambda wildcards: content_of(wildcards.dataset),
        code=code_of("recover_design"),
    script:
        "../scripts/recover_design.py"


rule compare_designs:
    input:
        study=planned_from,
    output:
        "results/{dataset}/design_comparison.tsv",
    log:
        "results/logs/compare_designs/{dataset}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=30,
    params:
        config=settings("power", *PLAN_SETTINGS),
        descriptor=description(TO_TEST),
        content=lambda wildcards: content_of(wildcards.dataset),
        code=code_of("compare_designs"),
    script:
        "../scripts/compare_designs.py"


rule export_sequences:
    input:
        design="results/{dataset}/design.tsv",
    output:
        directory("results/{dataset}/sequences"),
    log:
        "results/logs/export_sequences/{dataset}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=10,
    params:
        code=code_of("export_sequences"),
    script:
        "../scripts/export_sequences.py"


rule write_regressors:
    input:
        study=lambda wildcards: study_files(wildcards.dataset, "trials"),
    output:
        events=directory("results/{dataset}/regressors"),
        collinearity="results/{dataset}/collinearity.tsv",
        inflation="results/{dataset}/variance_inflation.tsv",
    log:
        "results/logs/write_regressors/{dataset}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=30,
    params:
        config=GROUP_SETTINGS,
        descriptor=description(TO_TEST),
        code=code_of("write_regressors"),
    script:
        "../scripts/write_regressors.py"


rule write_dataset_report:
    input:
        unpack(dataset_report_inputs),
        descriptor=descriptor_path,
        awaited=lambda wildcards: awaited(lambda: [wildcards.dataset, *group_folders([wildcards.dataset])])(
            wildcards
        ),
        tables=expand(
            "results/{{dataset}}/{table}.tsv",
            table=["statistics", "contrasts"],
        ),
    output:
        "results/{dataset}/report.html",
    log:
        "results/logs/write_dataset_report/{dataset}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        config=SETTINGS.model_dump(exclude={"mirror", "require_all"}),
        descriptor=description(()),
        code=code_of("write_dataset_report"),
    script:
        "../scripts/write_dataset_report.py"
