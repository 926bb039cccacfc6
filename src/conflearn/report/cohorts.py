"""Simulated cohorts of the papers' designs, on which model claims are judged. They give no responses."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import pandas as pd

from conflearn.analyses.declaration import measure_allowed
from conflearn.analyses.registry import giving
from conflearn.analyses.streaks.models import model_streaks, tuned_models
from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.fitting.truth import task_optimal
from conflearn.papers.claims import STATED, model_tests
from conflearn.papers.registry import ROLES, SETTINGS
from conflearn.papers.roles import drawn_cohort
from conflearn.study import Study


def tuned_values(descriptor: Descriptor, config: Config) -> pd.DataFrame:
    """The task-optimal parameters that all cohorts' streak tests share, from further subjects' sequences."""
    wanted, rows = model_tests(str(descriptor.role)), []
    subjects = range(1, config.cohorts.tuning_subjects + 1)
    for setting, study in _under_each_setting(descriptor, config, wanted, subjects, "tuning"):
        if model_streaks not in giving(study, wanted[setting]):
            continue
        for model in tuned_models(study):
            observer = task_optimal(study, model)
            rows += [(setting, model, name, observer.options[name]) for name in observer.learner.parameters]
    return pd.DataFrame(rows, columns=["setting", "model", "parameter", "value"])


def cohort_statistics(
    descriptor: Descriptor, config: Config, cohorts: Iterable[int], tuned: pd.DataFrame | None = None
) -> pd.DataFrame:
    """Run each cohort, under each setting, through those analyses of real data that its claims name.

    `tuned` spares working out `tuned_values` again.
    """
    role = ROLES[str(descriptor.role)]
    wanted, subjects = model_tests(role.name), range(1, role.subjects + 1)
    # An analysis names its tests for a study's models and task, which one subject is enough to show.
    example = drawn_cohort(descriptor, config, [1], "tuning")
    analyses = {setting: giving(example, tests) for setting, tests in wanted.items()}
    tuned = tuned_values(descriptor, config) if tuned is None else tuned
    values = {setting: _by_model(tuned[tuned["setting"] == setting]) for setting in wanted}
    rows = []
    for cohort in cohorts:
        for setting, study in _under_each_setting(descriptor, config, wanted, subjects, "cohort", cohort):
            for found in measure_allowed(study.with_tuned(values[setting]), analyses[setting]):
                rows.append((found.test, found.value, found.t, found.p, cohort, setting, role.name))
    return pd.DataFrame(rows, columns=["test", "value", "t", "p", "cohort", "setting", "role"])


def _by_model(tuned: pd.DataFrame) -> dict[str, dict[str, float]]:
    return {
        str(model): dict(rows.set_index("parameter")["value"].items())
        for model, rows in tuned.groupby("model")
    }


def _under_each_setting(
    descriptor: Descriptor,
    config: Config,
    wanted: Mapping[str, set[str]],
    subjects: Sequence[int],
    *purpose: object,
) -> Iterator[tuple[str, Study]]:
    """One cohort. A setting that alters the design has its own sequences; the rest share the stated ones."""
    stated = drawn_cohort(descriptor, config, subjects, *purpose)
    for name, tests in wanted.items():
        setting = {} if name == STATED else SETTINGS[name]
        study = stated
        if "design" in setting:
            study = drawn_cohort(descriptor, config.but(**setting), subjects, *purpose)
        if "observer" in setting:
            study = study.with_observer(setting["observer"])
        yield name, study.with_models(_named_models(study, tests))


def _named_models(study: Study, tests: set[str]) -> list[str]:
    """The models that these tests are about; or all, if they name none."""
    words = {word for test in tests for word in test.split(".")}
    return [name for name in study.rivals if name in words] or list(study.rivals)
