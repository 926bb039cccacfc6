from conflearn.analyses.quality.warnings import coding_warnings
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import stored_study
from conflearn.tables import write_table

with logged(snakemake) as tell:
    study = stored_study(snakemake.params.config, snakemake.input.study)
    for warning in coding_warnings(study):
        tell(f"warning for {study.descriptor.path}: {warning}")
    write_table(study.traces, snakemake.output[0])
