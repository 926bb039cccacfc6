import os
import sys

from snakemake.utils import min_version

min_version("9.27")

# A checkout runs its own source, whether or not conflearn is installed.
SOURCE = os.path.join(str(workflow.current_basedir), "src")
if os.path.isdir(os.path.join(SOURCE, "conflearn")):
    sys.path.insert(0, SOURCE)

if os.path.isfile("config/config.yaml"):

    configfile: "config/config.yaml"


include: "workflow/rules/common.smk"
include: "workflow/rules/contents.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/analyses.smk"
include: "workflow/rules/group_fits.smk"
include: "workflow/rules/simulations.smk"
include: "workflow/rules/verdicts.smk"
include: "workflow/rules/plans.smk"
include: "workflow/rules/power.smk"
include: "workflow/rules/learners.smk"
include: "workflow/rules/reports.smk"


report: "workflow/report/workflow.rst"


# Snakemake makes a missing file only if a target names it, or if something after it is out of date.
rule all:
    default_target: True
    input:
        "results/report.html",
        rules.write_report.input,
        [dataset_files(name) for name in AT_HAND],


rule figures:
    input:
        [folder_files(folder) for folder in QUICK_FOLDERS],
        PROVENANCE,


rule experiment:
    input:
        expand("results/{name}/{file}", name=EXPERIMENTS, file=["experiment/index.html", "protocol.html"]),
        expand(rules.export_jatos.output, dataset=ON_JATOS),
        PROVENANCE,


rule payments:
    input:
        expand(rules.tabulate_payments.output, dataset=COLLECTED),


rule rankings:
    input:
        expand(rules.rank_learners.output.comparison, dataset=HUMAN),
        PROVENANCE,


# Each target below makes its own files. They join the reports if the config's `include` says so, and
# `conflearn run` sets that key for the target that it is given.
rule plan:
    input:
        [plan_files(name) for name in AT_HAND if is_own(name)],
        PROVENANCE,


rule public:
    input:
        rules.all.input,
        [dataset_files(name) for name, each in DATASETS.items() if each.can_be_built(download=True)],


rule power:
    input:
        rules.all.input,
        rules.plan.input,
        [folder_files(folder) for folder in POWER_FOLDERS],


rule learners:
    input:
        rules.all.input,
        folder_files(LEARNER_FOLDER),


rule powell:
    input:
        rules.learners.input,
        benchmark_parts("powell"),
