from conflearn.library.group_figures import every_table
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import save_tables, stored_study
from conflearn.pipeline.stored_draws import stored_group

with logged(snakemake):
    study = stored_study(snakemake.params.config, snakemake.input.study)
    tables = every_table(stored_group(study, snakemake.input.draws))
    save_tables(tables, snakemake.output.tables)
