"""Simulated cohorts of the papers' designs, on which model claims are judged. They give no responses."""

from collections.abc import Iterable

import pandas as pd

from conflearn.analyses.registry import giving, run_named
from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.papers.claims import STATED, load_claims, named_tests
from conflearn.papers.registry import ROLES, SETTINGS
from conflearn.papers.roles import drawn_cohort
from conflearn.stats.group import statistics_table


def cohort_statistics(descriptor: Descriptor, config: Config, cohorts: Iterable[int]) -> pd.DataFrame:
    """Run each cohort, under each setting, through those analyses of real data that its claims name."""
    role, tables, analyses = ROLES[str(descriptor.role)], [], {}
    wanted = named_tests(
        claim for claim in load_claims() if claim.basis == "model" and claim.role == role.name
    )
    for cohort in cohorts:
        draw = (range(1, role.subjects + 1), "cohort", cohort)
        stated = drawn_cohort(descriptor, config, *draw)
        for name, tests in wanted.items():
            setting = {} if name == STATED else SETTINGS[name]
            study = drawn_cohort(descriptor, config.but(**setting), *draw) if "design" in setting else stated
            study = study.with_observer(setting["observer"]) if "observer" in setting else study
            if name not in analyses:
                analyses[name] = giving(study, tests)
            table = statistics_table(run_named(study, analyses[name]).statistics, "simulated")
            tables.append(table[["test", "value", "t", "p"]].assign(cohort=cohort, setting=name))
    return pd.concat(tables, ignore_index=True).assign(role=role.name)
