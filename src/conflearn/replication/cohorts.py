"""Simulated cohorts of the papers' designs, on which model claims are judged. They give no responses."""

from collections.abc import Iterable

import pandas as pd

from conflearn.analyses.registry import run_named
from conflearn.analyses.study import Study
from conflearn.datasets.descriptor import Descriptor
from conflearn.replication.judgement import STATED
from conflearn.replication.settings import STRONGER_STREAKS, for_role, observed_under
from conflearn.settings import Config, merged
from conflearn.stats.group import statistics_table
from conflearn.task.designs import design_cohort

STREAKS, FIT = "streaks, models", "fit to the generative probabilities"
NORMATIVE = ("first-order metrics, observer", "relevant transition, observer")
ANALYSES: dict[str, dict[str, tuple[str, ...]]] = {
    "meyniel2015_main": {
        STATED: (
            "detection threshold",
            "error, observer",
            "U shape, observer",
            "four factors, observer",
            "change uncertainty, observer",
            "other metrics, observer",
        )
    },
    "heilbron2019_main": {
        STATED: (
            *NORMATIVE,
            FIT,
            STREAKS,
            "streaks, other priors",
            "task structure",
            "independent probabilities",
        ),
        "no_prior_count": (NORMATIVE[1], FIT, STREAKS),
        "exact": NORMATIVE,
        "stronger_streaks": (STREAKS,),
    },
    "heilbron2019_control": {STATED: (STREAKS,), "no_prior_count": (STREAKS,)},
}


def cohort_statistics(
    descriptor: Descriptor, size: int, config: Config, cohorts: Iterable[int]
) -> pd.DataFrame:
    """Run each cohort, under each setting, through the analyses that real data get."""
    tables, config = [], for_role(config, descriptor.role)

    def drawn(config: Config, cohort: int) -> Study:
        return Study.of(
            design_cohort(descriptor, config, range(1, size + 1), "cohort", cohort), descriptor, config
        )

    for cohort in cohorts:
        stated = drawn(config, cohort)
        for setting, names in ANALYSES[str(descriptor.role)].items():
            if setting == "stronger_streaks":
                study = drawn(merged(config, STRONGER_STREAKS), cohort)
            else:
                study = stated if setting == STATED else observed_under(stated, setting)
                if setting == "no_prior_count":  # what does not involve the flat model stays valid
                    study.memo.update(stated.memo)
            table = statistics_table(run_named(study, names).statistics)
            tables.append(table[["test", "value", "t", "p"]].assign(cohort=cohort, setting=setting))
    return pd.concat(tables, ignore_index=True).assign(role=descriptor.role)
