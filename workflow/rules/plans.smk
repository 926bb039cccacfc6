rule simulate_power:
    input:
        study=planned_from,
        records=RECORDS_BEGAN,
    output:
        rates="results/{dataset}/power.tsv",
        png="results/{dataset}/power.png",
        pdf="results/{dataset}/power.pdf",
    log:
        "results/logs/simulate_power/{dataset}.log",
    benchmark:
        "results/benchmarks/simulate_power/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=lambda wildcards: 2 * memory(wildcards),
        runtime=30,
    params:
        config=SETTINGS.sections("power", *PLAN_SETTINGS),
        descriptor=description(TO_TEST),
        raw=lambda wildcards: raw_content(wildcards.dataset),
        claims=claim_facts,
        code=code_of("simulate_power", [OWN_POWER.module]),
    script:
        "../scripts/simulate_power.py"


# A study that has been run is checked by its own fit.
rule recover_design:
    input:
        study=planned_from,
        draws=lambda wildcards: [] if wildcards.dataset in PLANNED else compared_draws(wildcards),
        records=RECORDS_BEGAN,
    output:
        models="results/{dataset}/model_recovery.tsv",
        parameters="results/{dataset}/parameter_recovery.tsv",
    log:
        "results/logs/recover_design/{dataset}.log",
    benchmark:
        "results/benchmarks/recover_design/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory,
        runtime=30,
    params:
        config=SETTINGS.sections("power", *PLAN_SETTINGS),
        descriptor=description(TO_TEST),
        raw=lambda wildcards: raw_content(wildcards.dataset),
        code=code_of("recover_design"),
    script:
        "../scripts/recover_design.py"


rule compare_designs:
    input:
        study=planned_from,
        records=RECORDS_BEGAN,
    output:
        "results/{dataset}/design_comparison.tsv",
    log:
        "results/logs/compare_designs/{dataset}.log",
    benchmark:
        "results/benchmarks/compare_designs/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory,
        runtime=30,
    params:
        config=SETTINGS.sections("power", *PLAN_SETTINGS),
        descriptor=description(TO_TEST),
        raw=lambda wildcards: raw_content(wildcards.dataset),
        code=code_of("compare_designs"),
    script:
        "../scripts/compare_designs.py"


rule export_sequences:
    input:
        design=rules.simulate_trials.output.design,
    output:
        directory("results/{dataset}/sequences"),
    log:
        "results/logs/export_sequences/{dataset}.log",
    benchmark:
        "results/benchmarks/export_sequences/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory,
        runtime=10,
    params:
        code=code_of("export_sequences"),
    script:
        "../scripts/export_sequences.py"


# The folder is not itself an output, so Snakemake never deletes data files that someone has put in it.
rule write_experiment:
    input:
        descriptor=descriptor_path,
        design=rules.simulate_trials.output.design,
    output:
        page="results/{dataset}/experiment/index.html",
        descriptor="results/{dataset}/experiment/dataset.yaml",
        assets=directory("results/{dataset}/experiment/assets"),
    log:
        "results/logs/write_experiment/{dataset}.log",
    benchmark:
        "results/benchmarks/write_experiment/{dataset}.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    params:
        config=SETTINGS.sections("seed", "design"),
        descriptor=description(()),
        stimuli=lambda wildcards: fingerprints.stimulus_content(DATASETS[wildcards.dataset].descriptor),
        code=code_of("write_experiment"),
    script:
        "../scripts/write_experiment.py"


rule export_jatos:
    input:
        page=rules.write_experiment.output.page,
        assets=rules.write_experiment.output.assets,
    output:
        "results/{dataset}/jatos.jzip",
    log:
        "results/logs/export_jatos/{dataset}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        code=code_of("export_jatos"),
    script:
        "../scripts/export_jatos.py"


# It holds people's ids, so it is kept out of results/, which labs share.
rule tabulate_payments:
    input:
        descriptor=descriptor_path,
        raw=raw_paths,
        records=RECORDS_BEGAN,
    output:
        "payments/{dataset}.tsv",
    log:
        "results/logs/tabulate_payments/{dataset}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        descriptor=description(()),
        raw=lambda wildcards: raw_content(wildcards.dataset),
        code=code_of("tabulate_payments"),
    script:
        "../scripts/tabulate_payments.py"


rule write_protocol:
    input:
        unpack(protocol_inputs),
        descriptor=descriptor_path,
    output:
        "results/{dataset}/protocol.html",
    log:
        "results/logs/write_protocol/{dataset}.log",
    benchmark:
        "results/benchmarks/write_protocol/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory,
        runtime=10,
    params:
        config=PAGE_SETTINGS,
        descriptor=description(()),
        claims=every_claim,
        code=code_of("write_protocol"),
    script:
        "../scripts/write_protocol.py"
