import json
from pathlib import Path

from conflearn.pipeline.job import logged

with logged(snakemake):
    Path(snakemake.output[0]).write_text(json.dumps(snakemake.params.record, indent=2) + "\n")
