# The folder is not itself an output, so Snakemake never deletes data files that someone has put in it.
rule write_experiment:
    input:
        descriptor=descriptor_path,
        design="results/{dataset}/design.tsv",
    output:
        page="results/{dataset}/experiment/index.html",
        descriptor="results/{dataset}/experiment/dataset.yaml",
        assets=directory("results/{dataset}/experiment/assets"),
    log:
        "results/logs/write_experiment/{dataset}.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=10,
    params:
        config=settings("seed", "design"),
        descriptor=description(()),
        stimuli=lambda wildcards: stimulus_content(DATASETS[wildcards.dataset].descriptor),
        code=code_of("write_experiment"),
    script:
        "../scripts/write_experiment.py"


rule write_protocol:
    input:
        unpack(protocol_inputs),
        descriptor=descriptor_path,
    output:
        "results/{dataset}/protocol.html",
    log:
        "results/logs/write_protocol/{dataset}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory,
        runtime=10,
    params:
        config=SETTINGS.model_dump(exclude={"mirror", "require_all", "datasets", "without_group_fit"}),
        descriptor=description(()),
        claims=every_claim,
        code=code_of("write_protocol"),
    script:
        "../scripts/write_protocol.py"
