"""Simulate a study's subjects again, each with their own fitted values."""

from dataclasses import replace

import pandas as pd

from conflearn.datasets.design import Simulation
from conflearn.datasets.layout import level_columns
from conflearn.datasets.names import MODELLED
from conflearn.errors import InputError
from conflearn.fitting.fits_table import holding, models_of
from conflearn.fitting.populations import drawn_fits, fitted_population
from conflearn.library.group_fit import GroupFit
from conflearn.models.learner import Learner
from conflearn.models.learners.constant import CONSTANT
from conflearn.study import Study
from conflearn.task.designs import borrowed_design, in_turn
from conflearn.task.population import Population
from conflearn.task.schedules import DRAWN, has_schedule
from conflearn.task.subjects import simulate_dataset


def simulate_fits(
    study: Study, fits: pd.DataFrame, model: str | Learner | None, count: int | None, noise: float
) -> Study:
    """They keep their names, unless `count` asks for another number of subjects, who then borrow in turn."""
    fits = _of_one_model(fits, getattr(model, "name", model))
    if unknown := sorted(set(fits["subject"].astype(str)) - set(study.subjects)):
        raise InputError(f"the fits have a subject {unknown[0]!r}, whom {study.descriptor.name} does not")
    if isinstance(model, Learner):
        study = replace(study, learners=(*study.learners, model))
    observers, models = models_of(fits, study)
    (observer,), models = observers.values(), {kind: models[kind] for kind in MODELLED if kind in models}
    fitted = [subject for subject in study.subjects if subject in set(fits["subject"].astype(str))]
    plan = {
        "design": "periodic",
        "subjects": max(len(fitted), 2) if count is None else count,
        "responses": list(models),
    }
    descriptor = study.descriptor.but(
        exclude_subjects=(),
        simulate=Simulation.checked(plan, "simulate", "docs/keys.md"),
        source="simulated",
        control=None,
        title=f"Simulated subjects, from fits to {study.descriptor.name}",
        credit="",
        lab="",
        procedure="",
        notes=DRAWN if study.descriptor.is_bandit and not has_schedule(study.table) else "",
    )
    lenders = dict(zip(fitted, fitted, strict=True)) if count is None else in_turn(fitted, count)
    population = fitted_population(study, fits, observer, models, lenders)
    _check(population, study, lenders)
    design = borrowed_design(study.table, study.descriptor, lenders)
    trials = simulate_dataset(descriptor, study.config, design, population, noise)
    known = {
        "learners": (*study.learners, observer.learner),
        "given_response_models": study.given_response_models,
    }
    return Study.of(trials, descriptor, study.config, **known)


def posterior_fits(group: GroupFit, model: str | Learner | None, study: Study) -> pd.DataFrame:
    """One draw of each subject's posterior, under the first response's leading learner by default.

    A response that takes nothing from that learner comes from the fit of `constant`.
    """
    learner, tables = group.chosen(model)[0], []
    models = [model for each in group.posteriors for model in each.task.response_models.values()]
    for response in group.responses:
        fitted = {each.model: each for each in group.posteriors if each.response == response}
        posterior = fitted.get(learner.model, fitted[CONSTANT.name])
        themselves = {subject: subject for subject in posterior.design.subjects}
        tables.append(drawn_fits(posterior, themselves, study.rng("posterior", learner.model, response)))
    return holding(
        pd.concat(tables, ignore_index=True).assign(model=learner.model), [learner.observer.learner, *models]
    )


def _of_one_model(fits: pd.DataFrame, name: object) -> pd.DataFrame:
    if lacking := [column for column in ("subject", "model", "response") if column not in fits]:
        raise InputError(f"the fits have no column {lacking[0]!r}; pass what `fit` returns")
    names = list(fits["model"].unique())
    if name not in names and not (name is None and len(names) == 1):
        raise InputError(
            f"model must be one of those in the fits ({', '.join(names) or 'none'}); got {name!r}"
        )
    return fits if name is None else fits[fits["model"] == name]


def _check(population: Population, study: Study, lenders: dict[str, str]) -> None:
    for responder in population.responders.values():
        keys = responder.values.filter(
            ["subject", *level_columns(responder.values, study.descriptor.conditions)]
        )
        if keys.duplicated().any():
            subject = lenders[keys["subject"][keys.duplicated()].iloc[0]]
            raise InputError(f"the fits hold subject {subject}'s {responder.model.response} twice")
        for values in responder.values.to_dict("records"):
            responder.model.check_values(lenders[values["subject"]], values)
