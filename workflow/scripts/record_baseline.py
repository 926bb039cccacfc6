from pathlib import Path

from conflearn.pipeline.job import logged
from conflearn.report.baseline import VERDICTS, recorded_part
from conflearn.tables import read_table, write_table

with logged(snakemake) as tell:
    paths = {
        Path(path).parent.name: path for path in (*snakemake.input.statistics, *snakemake.input.headlines)
    }
    paths[VERDICTS] = snakemake.input.verdicts
    for name, path in paths.items():
        write_table(recorded_part(read_table(path)), f"baseline/{name}.tsv", digits=7)
    tell(f"recorded in baseline/: {', '.join(paths)}")
