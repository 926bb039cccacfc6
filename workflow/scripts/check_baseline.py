from pathlib import Path

from conflearn.bundle import BUNDLE
from conflearn.errors import InputError
from conflearn.pipeline.job import logged
from conflearn.report.baseline import VERDICTS, compare
from conflearn.tables import read_table

with logged(snakemake) as tell:
    current = {Path(path).parent.name: read_table(path) for path in snakemake.input.statistics}
    current[VERDICTS] = read_table(snakemake.input.verdicts)
    current |= {Path(path).parent.name: read_table(path) for path in snakemake.input.headlines}
    recorded = {
        path.stem: read_table(path) for root in (BUNDLE, Path()) for path in root.glob("baseline/*.tsv")
    }
    comparison = compare(current, recorded)
    summary = "\n".join(comparison.lines(snakemake.params.require_all))
    if not comparison.passed(snakemake.params.require_all):
        raise InputError(summary)
    tell(summary)
