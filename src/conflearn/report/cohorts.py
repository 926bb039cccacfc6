"""Simulated cohorts of the papers' designs, on which model claims are judged. They give no responses."""

from collections.abc import Iterable

import pandas as pd

from conflearn.analyses.declaration import Analysis, run_allowed
from conflearn.analyses.registry import giving
from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.papers.claims import STATED, model_tests
from conflearn.papers.registry import ROLES, SETTINGS
from conflearn.papers.roles import drawn_cohort
from conflearn.study import Study


def cohort_statistics(descriptor: Descriptor, config: Config, cohorts: Iterable[int]) -> pd.DataFrame:
    """Run each cohort, under each setting, through those analyses of real data that its claims name."""
    role = ROLES[str(descriptor.role)]
    wanted, subjects = model_tests(role.name), range(1, role.subjects + 1)
    analyses: dict[str, list[Analysis]] = {}
    rows = []
    for cohort in cohorts:
        stated = drawn_cohort(descriptor, config, subjects, "cohort", cohort)
        for name, tests in wanted.items():
            setting = {} if name == STATED else SETTINGS[name]
            study = stated
            if "design" in setting:
                study = drawn_cohort(descriptor, config.but(**setting), subjects, "cohort", cohort)
            if "observer" in setting:
                study = study.with_observer(setting["observer"])
            study = study.with_models(_named_models(study, tests))
            if name not in analyses:
                analyses[name] = giving(study, tests)
            for row in run_allowed(study, analyses[name]).statistics:
                rows.append((row.test, row.value, row.t, row.p, cohort, name, role.name))
    return pd.DataFrame(rows, columns=["test", "value", "t", "p", "cohort", "setting", "role"])


def _named_models(study: Study, tests: set[str]) -> list[str]:
    """Each model is tuned to each cohort, which is slow, so those that no claim is about are left out."""
    words = {word for test in tests for word in test.split(".")}
    return [name for name in study.rivals if name in words] or list(study.rivals)
