# Each figure whose table the folder has.
rule draw_figures:
    input:
        drawn_from,
    output:
        report(
            directory("results/{folder}/figures"),
            patterns=["{figure}.png"],
            caption="../report/figure.rst",
            category="{folder}",
            labels={"figure": "{figure}"},
        ),
    log:
        "results/logs/draw_figures/{folder}.log",
    benchmark:
        "results/benchmarks/draw_figures/{folder}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        title=folder_title,
        claims=claim_facts,
        code=code_of("draw_figures", [entry.module for entry in FIGURES.values()]),
    script:
        "../scripts/draw_figures.py"


rule record_provenance:
    input:
        records=RECORDS_BEGAN,
    output:
        PROVENANCE,
    log:
        "results/logs/record_provenance.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        record=run_provenance,
    script:
        "../scripts/record_provenance.py"


rule write_dataset_report:
    input:
        unpack(lambda wildcards: page_inputs(wildcards.dataset)),
        descriptor=descriptor_path,
        provenance=PROVENANCE,
    output:
        "results/{dataset}/report.html",
    log:
        "results/logs/write_dataset_report/{dataset}.log",
    benchmark:
        "results/benchmarks/write_dataset_report/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        config=PAGE_SETTINGS,
        descriptor=description(()),
        raw=lambda wildcards: raw_content(wildcards.dataset),
        code=code_of("write_dataset_report"),
    script:
        "../scripts/write_dataset_report.py"


rule write_report:
    input:
        [folder_files(folder) for folder in REPORTED_FOLDERS],
        expand("results/{folder}/comparison.tsv", folder=COMPARING_FOLDERS),
        expand("results/{name}/report.html", name=AT_HAND),
        PROVENANCE,
        verdicts=rules.judge_claims.output.verdicts,
        readings=rules.judge_claims.output.readings,
        independent=rules.judge_claims.output.independent,
    output:
        "results/report.html",
    log:
        "results/logs/write_report.log",
    benchmark:
        "results/benchmarks/write_report.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        config=PAGE_SETTINGS,
        folders=REPORTED_FOLDERS + COMPARING_FOLDERS,
        descriptors={name: str(dataset.descriptor.path) for name, dataset in DATASETS.items()},
        described=lambda wildcards: [fingerprints.described(each.descriptor) for each in DATASETS.values()],
        claims=every_claim,
        code=code_of("write_report"),
    script:
        "../scripts/write_report.py"
