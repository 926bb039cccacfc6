"""Simulated cohorts of the papers' designs, on which model claims are judged. They give no responses."""

from collections.abc import Iterable

import pandas as pd

from conflearn.analyses.registry import ANALYSES, run_named
from conflearn.analyses.study import Study
from conflearn.datasets.descriptor import Descriptor
from conflearn.settings import Config
from conflearn.stats.group import statistics_table
from conflearn.task.designs import design_cohort


def cohort_statistics(
    descriptor: Descriptor, size: int, config: Config, cohorts: Iterable[int]
) -> pd.DataFrame:
    """Run each cohort through the analyses that real data get."""
    tables, names = [], _analyses_with_claims(descriptor)
    for cohort in cohorts:
        design = design_cohort(descriptor, config, range(1, size + 1), "cohort", cohort)
        statistics = run_named(Study.of(design, descriptor, config), names).statistics
        tables.append(statistics_table(statistics)[["test", "value", "t", "p"]].assign(cohort=cohort))
    return pd.concat(tables, ignore_index=True).assign(role=descriptor.role)


def _analyses_with_claims(descriptor: Descriptor) -> list[str]:
    """The 2015 claims need no streaks. The 2019 claims need the costly change map for streaks alone."""
    has_streaks = descriptor.simulate["design"] == "streaks"
    wanted = {name: each.needs for name, each in ANALYSES.items() if name != "quality"}
    if has_streaks:
        return [name for name, needs in wanted.items() if "streaks" in needs or "change map" not in needs]
    return [name for name, needs in wanted.items() if "streaks" not in needs]
