"""A human dataset's statistics under each setting that a claim is read with."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from conflearn.analyses.analysed import prepared
from conflearn.analyses.declaration import run_allowed
from conflearn.analyses.registry import giving
from conflearn.datasets.account import listed
from conflearn.datasets.order import levels_of
from conflearn.errors import InputError
from conflearn.fitting.least_squares.fits import least_squares_fits
from conflearn.models.observer import Observer
from conflearn.papers.claims import STATED, human_tests
from conflearn.papers.own_analyses import analyses_of
from conflearn.papers.registry import ROLES, SETTINGS, paper_of
from conflearn.papers.roles import NOT_IDEAL, OWN_OBSERVER, PAPERS_RATE, RATE_OBSERVER, WITH_PATIENTS
from conflearn.stats.group import statistics_table
from conflearn.study import Study


def gather_evidence(study: Study, statistics: pd.DataFrame) -> pd.DataFrame:
    """Claims are about healthy people and the task's ideal observer, so any other choice is set aside.

    `statistics` are of the study as it is described.
    """
    wanted, described = human_tests(), statistics
    everyone = with_ideal_observer(study)
    if everyone.observer != study.observer or (
        everyone.control and study.control and everyone.control.observer != study.control.observer
    ):
        statistics = _tested(everyone, wanted[STATED])
    ideal, tables = healthy_part(everyone), []
    if study.descriptor.healthy:
        tables.append(statistics.assign(setting=WITH_PATIENTS, observer=_described(ideal)))
        statistics = _tested(ideal, wanted[STATED])
    statistics = pd.concat([statistics, *_of_its_paper(study)], ignore_index=True)
    tables.insert(0, statistics.assign(setting=STATED, observer=_described(ideal)))
    if study.descriptor.role and ROLES[study.descriptor.role].own_observer:
        tables.append(described.assign(setting=OWN_OBSERVER, observer=study.observer.learner.name))
    others = {name: (SETTINGS[name]["observer"], tests) for name, tests in wanted.items() if name != STATED}
    if not study.outcome.is_probability:  # it has none of those options
        others = {}
    if not study.descriptor.task.p_change:
        others = {PAPERS_RATE: (RATE_OBSERVER, set(statistics["test"]))}
    for name, (options, tests) in others.items():
        other = _refitted(ideal.with_observer(options), ideal)
        tables.append(_tested(other, tests).assign(setting=name, observer=_described(other)))
    return pd.concat(tables, ignore_index=True)


def healthy_part(study: Study) -> Study:
    descriptor = study.descriptor
    if not descriptor.healthy:
        return study
    is_healthy = np.all([study.table[name] == level for name, level in descriptor.healthy.items()], axis=0)
    subjects = list(study.table["subject"][is_healthy].unique())
    if not subjects:
        levels = "; ".join(
            f"`{name}` has {listed(levels_of(study.table[name]))}" for name in descriptor.healthy
        )
        raise InputError(f"{descriptor.path}: no subject is in the group under `healthy`; {levels}")
    excluded = tuple(name for name in descriptor.exclude_subjects if name in subjects)
    return replace(study.of_subjects(subjects), descriptor=descriptor.but(exclude_subjects=excluded))


def _of_its_paper(study: Study) -> list[pd.DataFrame]:
    paper = paper_of(study.descriptor) if study.descriptor.source == "original" else None
    rows = run_allowed(prepared(study), analyses_of(paper)).statistics if paper else []
    return [statistics_table(rows, study.descriptor.tag)] if rows else []


def _tested(study: Study, tests: Collection[str]) -> pd.DataFrame:
    analyses = giving(study, tests)
    return statistics_table(run_allowed(prepared(study, analyses), analyses).statistics, study.descriptor.tag)


def with_ideal_observer(study: Study) -> Study:
    choice = study.descriptor.observer
    own = (
        choice.given() if not study.observer.learner.configured else (*NOT_IDEAL, *(choice.model_extra or ()))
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
