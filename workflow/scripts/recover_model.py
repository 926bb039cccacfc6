from conflearn.datasets.descriptor import load_descriptor
from conflearn.pipeline.job import logged
from conflearn.power.recovery import fit_simulated
from conflearn.tables import write_table

with logged(snakemake.log[0]):
    fits = fit_simulated(
        load_descriptor(snakemake.input.descriptor), snakemake.params.config, snakemake.wildcards.model
    )
    write_table(fits.assign(source="simulated"), snakemake.output[0])
