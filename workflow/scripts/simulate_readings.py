import pandas as pd

from conflearn.config import Config
from conflearn.papers.claims import STATED, load_claims, named_tests
from conflearn.papers.registry import ROLES
from conflearn.papers.simulations import simulate_models
from conflearn.pipeline.job import logged
from conflearn.pipeline.store import DIGITS
from conflearn.stats.group import statistics_table
from conflearn.tables import write_table

with logged(snakemake.log[0]):
    config = Config.of_sections(snakemake.params.config)
    settings = named_tests(claim for claim in load_claims() if claim.role not in ROLES).keys() - {STATED}
    tables = [
        statistics_table(simulate_models(config, name).statistics, "simulated").assign(setting=name)
        for name in sorted(settings)
    ]
    write_table(pd.concat(tables), snakemake.output[0], DIGITS)
