import shutil

from conflearn.analyses.registry import ANALYSES, coverage, run_named
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import load_analysed_study, save_result
from conflearn.progress import progress
from conflearn.tables import read_table

with logged(snakemake.log[0]) as tell:
    study = load_analysed_study(snakemake.params.config, snakemake.input.study, snakemake.input.control)
    result = run_named(study, progress(ANALYSES, f"{study.descriptor.name}, analysis"))
    result.tables["coverage"] = coverage(study)
    earlier = []
    if snakemake.input.algorithms:
        statistics, tables = snakemake.input.algorithms
        earlier = [read_table(statistics)]
        shutil.copytree(tables, snakemake.output.tables, ignore=shutil.ignore_patterns(".*"))
    save_result(result, *snakemake.output, study.descriptor.tag, earlier)
    for warning in result.tables["quality_warnings"]["warning"]:
        tell(f"warning for {study.descriptor.path}: {warning}")
