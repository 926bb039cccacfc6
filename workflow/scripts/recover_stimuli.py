from pathlib import Path

from conflearn.papers.registry import step
from conflearn.pipeline.job import logged
from conflearn.tables import write_table

with logged(snakemake) as tell:
    trials, checks = step("recover_trials")(Path(snakemake.input.source))
    step("write_trials")(trials, Path(snakemake.output.trials))
    write_table(checks.assign(source="human"), snakemake.output.checks, digits=3)
    same = Path(snakemake.output.trials).read_text() == Path(snakemake.input.shipped).read_text()
    tell(f"{snakemake.output.trials} {'equals' if same else 'DIFFERS from'} {snakemake.input.shipped}")
