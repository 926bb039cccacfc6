rule fetch_raw:
    output:
        "data/{dataset}/{file}",
    log:
        "results/logs/fetch_raw/{dataset}/{file}.log",
    wildcard_constraints:
        dataset=only(lambda dataset: dataset.origin),
        file=r"(?!dataset\.yaml)[^/]+",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        origin=lambda wildcards: DATASETS[wildcards.dataset].origin,
        sha256=lambda wildcards: DATASETS[wildcards.dataset].descriptor.sha256,
    script:
        "../scripts/fetch_raw.py"


rule read_trials:
    input:
        descriptor=descriptor_path,
        raw=raw_paths,
        records=RECORDS_BEGAN,
    output:
        trials="results/{dataset}/trials.tsv",
        reading="results/{dataset}/reading.tsv",
    log:
        "results/logs/read_trials/{dataset}.log",
    benchmark:
        "results/benchmarks/read_trials/{dataset}.tsv"
    wildcard_constraints:
        dataset=only(lambda dataset: not dataset.descriptor.simulate),
    priority: 3
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory,
        runtime=10,
    params:
        descriptor=description(TO_READ),
        raw=lambda wildcards: raw_content(wildcards.dataset),
        code=code_of("read_trials"),
    script:
        "../scripts/read_trials.py"


rule simulate_trials:
    input:
        descriptor=descriptor_path,
        sequences=raw_paths,
        records=RECORDS_BEGAN,
    output:
        trials="results/{dataset}/trials.tsv",
        design="results/{dataset}/design.tsv",
    log:
        "results/logs/simulate_trials/{dataset}.log",
    benchmark:
        "results/benchmarks/simulate_trials/{dataset}.tsv"
    wildcard_constraints:
        dataset=only(lambda dataset: dataset.descriptor.simulate),
    priority: 2
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory,
        runtime=10,
    params:
        config=SETTINGS.sections("seed", "design", "streaks", "responses", "observer", "detection", "fits"),
        descriptor=simulated_description,
        raw=lambda wildcards: raw_content(wildcards.dataset),
        code=code_of("simulate_trials"),
    script:
        "../scripts/simulate_trials.py"


SOURCE_FILE, SOURCE_URL, SOURCE_SHA256 = step("recovery_source")()


use rule fetch_raw as fetch_mulders2023 with:
    output:
        f"results/mulders2023/recovery/{SOURCE_FILE}",
    log:
        "results/logs/fetch_mulders2023.log",
    params:
        origin=mirrored(SETTINGS, "mulders2023", SOURCE_FILE) or SOURCE_URL,
        sha256=SOURCE_SHA256,


rule recover:
    input:
        source=rules.fetch_mulders2023.output[0],
        shipped=built_in("mulders2023").with_name("trials.csv"),
        records=RECORDS_BEGAN,
    output:
        trials="results/mulders2023/recovery/trials.csv",
        checks="results/mulders2023/recovery/checks.tsv",
    log:
        "results/logs/recover.log",
    benchmark:
        "results/benchmarks/recover.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        code=code_of("recover_stimuli"),
    script:
        "../scripts/recover_stimuli.py"
