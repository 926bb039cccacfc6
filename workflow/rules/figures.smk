# Which figures a folder gets depends on its tables. The rules that write those are not checkpoints themselves,
# since Snakemake can skip a checkpoint that follows another, and then runs later jobs with inputs missing.
checkpoint await_tables:
    input:
        "results/{folder}/tables",
    output:
        touch("results/logs/await_tables/{folder}.done"),
    localrule: True


rule draw_figure:
    input:
        statistics="results/{folder}/statistics.tsv",
        tables="results/{folder}/tables",
        figure=lambda wildcards: module_sources(FIGURES[wildcards.figure].module),
        style=relative([PACKAGE / "plots/conflearn.mplstyle"]),
        code=script_sources("draw_figure"),
    output:
        png=report(
            "results/{folder}/figures/{figure}.png",
            caption="../report/figure.rst",
            category="{folder}",
            labels={"figure": "{figure}"},
        ),
        pdf="results/{folder}/figures/{figure}.pdf",
    log:
        "results/logs/draw_figure/{folder}/{figure}.log",
    benchmark:
        "results/benchmarks/draw_figure/{folder}/{figure}.tsv"
    wildcard_constraints:
        figure="|".join(FIGURES),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        title=folder_title,
        module=lambda wildcards: FIGURES[wildcards.figure].module,
        caption=lambda wildcards: FIGURES[wildcards.figure].caption_of(FIGURES[wildcards.figure].letters),
        alias=lambda wildcards: wildcards.folder in DATASETS and FIGURES[wildcards.figure].topic,
    script:
        "../scripts/draw_figure.py"
