"""Simulated cohorts of the papers' designs, on which model claims are judged. They give no responses."""

from collections.abc import Iterable

import pandas as pd

from conflearn.analyses.declaration import measure_allowed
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
    settings = {name: {} if name == STATED else SETTINGS[name] for name in wanted}
    # A setting that alters the design has sequences of its own. The others share the stated ones.
    designs = {STATED: config}
    designs |= {name: config.but(**setting) for name, setting in settings.items() if "design" in setting}
    tuning_subjects = range(1, config.cohorts.tuning_subjects + 1)
    tuning = {name: drawn_cohort(descriptor, designs[name], tuning_subjects, "tuning") for name in designs}
    analyses = {name: giving(tuning[STATED], tests) for name, tests in wanted.items()}
    rows = []
    for cohort in cohorts:
        drawn = {
            name: drawn_cohort(descriptor, designs[name], subjects, "cohort", cohort, tuned_on=tuning[name])
            for name in designs
        }
        for name, setting in settings.items():
            study = drawn.get(name, drawn[STATED])
            if "observer" in setting:
                study = study.with_observer(setting["observer"])
            study = study.with_models(_named_models(study, wanted[name]))
            for row in measure_allowed(study, analyses[name]):
                rows.append((row.test, row.value, row.t, row.p, cohort, name, role.name))
    return pd.DataFrame(rows, columns=["test", "value", "t", "p", "cohort", "setting", "role"])


def _named_models(study: Study, tests: set[str]) -> list[str]:
    """The models that these tests are about; or all, if they name none."""
    words = {word for test in tests for word in test.split(".")}
    return [name for name in study.rivals if name in words] or list(study.rivals)
