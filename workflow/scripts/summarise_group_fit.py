import pandas as pd

from conflearn.fitting.fits_table import as_fits
from conflearn.fitting.subjects import posterior_rows
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS, stored_study
from conflearn.pipeline.stored_draws import stored_group
from conflearn.tables import write_table

with logged(snakemake) as tell:
    study = stored_study(snakemake.params.config, snakemake.input.study)
    group, paths = stored_group(study, snakemake.input.draws), dict(snakemake.output.items())
    notes = [("warning", text) for text in group.doubts] + [("note", text) for text in group.notes]
    table = pd.DataFrame(notes, columns=["kind", "text"]).assign(source=study.descriptor.tag)
    write_table(table, paths.pop("notes"))
    if "fits" in paths:
        observers = {posterior.model: posterior.observer for posterior in group.posteriors}
        fits = as_fits(posterior_rows(group.posteriors, recover=True), study, observers, ())
        write_table(fits, paths.pop("fits"), DIGITS)
    for name, path in paths.items():
        write_table(getattr(group, name), path, DIGITS)
    for doubt in group.doubts:
        tell(f"{study.descriptor.name}: {doubt}")
