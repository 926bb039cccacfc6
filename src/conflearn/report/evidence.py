"""A human dataset's statistics under each setting that a claim is read with."""

from collections.abc import Collection
from dataclasses import replace

import pandas as pd

from conflearn.analyses.analysed import prepared
from conflearn.analyses.declaration import run_allowed
from conflearn.analyses.registry import giving
from conflearn.fitting.least_squares.fits import least_squares_fits
from conflearn.models.observer import Observer
from conflearn.papers.claims import STATED, human_tests
from conflearn.papers.registry import SETTINGS
from conflearn.papers.roles import PAPERS_RATE, RATE_OBSERVER
from conflearn.stats.group import statistics_table
from conflearn.study import Study


def gather_evidence(study: Study, statistics: pd.DataFrame) -> pd.DataFrame:
    """Claims are about the task's ideal observer, so a descriptor's other choice of model is set aside."""
    wanted = human_tests()
    ideal = with_ideal_observer(study)
    if ideal.observer != study.observer or (
        ideal.control and study.control and ideal.control.observer != study.control.observer
    ):
        statistics = _tested(ideal, wanted[STATED])
    tables = [statistics.assign(setting=STATED, observer=_described(ideal))]
    others = {name: (SETTINGS[name]["observer"], tests) for name, tests in wanted.items() if name != STATED}
    if not study.descriptor.task.p_change:
        others = {PAPERS_RATE: (RATE_OBSERVER, set(statistics["test"]))}
    for name, (options, tests) in others.items():
        other = _refitted(ideal.with_observer(options), ideal)
        tables.append(_tested(other, tests).assign(setting=name, observer=_described(other)))
    return pd.concat(tables, ignore_index=True)


def _tested(study: Study, tests: Collection[str]) -> pd.DataFrame:
    analyses = giving(study, tests)
    return statistics_table(run_allowed(prepared(study, analyses), analyses).statistics, study.descriptor.tag)


def with_ideal_observer(study: Study) -> Study:
    choice = study.descriptor.observer
    own = (
        choice.given()
        if not study.observer.learner.configured
        else ("model", "statistic", "leak", "prior_count", *(choice.model_extra or ()))
    )
    descriptor = study.descriptor.but(observer=choice.without(*own))
    control = study.control and with_ideal_observer(study.control)
    return Study.of(study.table, descriptor, study.config, least_squares=study.least_squares, control=control)


def _refitted(study: Study, earlier: Study) -> Study:
    """Only the models whose fixed options have changed. No claim needs their cross-validation."""

    def fixed(observer: Observer) -> list:
        return [observer.options[name] for name in observer.learner.options]

    changed = [
        name for name, observer in study.rivals.items() if fixed(observer) != fixed(earlier.rivals[name])
    ]
    if study.least_squares is None or not changed:
        return study
    kept = study.least_squares[~study.least_squares["model"].isin(changed)]
    new = least_squares_fits(study, {name: study.models[name] for name in changed}, cross_validate=False)
    return replace(study, least_squares=pd.concat([kept, new], ignore_index=True))


def _described(study: Study) -> str:
    rate = study.observer.options["p_change"]
    return f"{study.observer.learner.name}, " + (f"p_change 1/{1 / rate:.4g}" if rate else "no changes")
