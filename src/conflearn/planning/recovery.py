"""Can a design tell its models apart, and find their parameters?"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import Result
from conflearn.analyses.words import model_label
from conflearn.datasets.model_names import candidate_names
from conflearn.fitting.checks.recovery import TRUE, confusion, parameter_recovery, recover
from conflearn.fitting.choosing import response_sets
from conflearn.models.choice import Models
from conflearn.models.learner import Learner
from conflearn.models.observer import Observer
from conflearn.models.registry import find_learner
from conflearn.planning.plans import Plan
from conflearn.responses.models.bounded import BOUNDED
from conflearn.stats.group import correlation_test
from conflearn.task.assumptions import NO_HABITS
from conflearn.task.population import Population


def recovery_fits(
    plan: Plan,
    size: int,
    generating: Sequence[str | Learner] | None = None,
    candidates: Sequence[str | Learner] | None = None,
    also_without_habits: bool = False,
) -> pd.DataFrame:
    """Every candidate, fitted to subjects who use each generating model. Both default to the plan's."""
    design = plan.study(plan.trials(size, "recovery"))
    plans = {True: plan}
    if also_without_habits:
        plans[False] = replace(plan, config=plan.config.but(responses=NO_HABITS))

    populations, labels = {}, []
    for name, observer in _observers(plan, generating).items():
        for habits, variant in plans.items():
            key = name if habits else f"{name}, without habits"
            populations[key], values = variant.using(design, observer)
            if "estimate" in plan.fitted_with:
                populations[key] = _without_idle_confidence(populations[key])
            labels.append(
                {"population": key, "generating_model": name, "habits": habits, "true_values": values}
            )
    fits = recover(design, populations, _observers(plan, candidates), response_sets(design, plan.fitted_with))
    fits = fits.merge(pd.DataFrame(labels), on="population").drop(columns="population")
    names = fits[["learner", "statistic"]].to_numpy()
    return fits.assign(
        label=[model_label(design, *pair) for pair in names], design=plan.descriptor.name, source="simulated"
    )


def _without_idle_confidence(population: Population) -> Population:
    """Beside their own estimates, a learner without a confidence gives subjects' confidence nothing."""
    observer, responders = population.observer, dict(population.responders)
    is_idle = observer.learner.parameters and not observer.has_confidence
    if is_idle and "confidence" in responders and responders["confidence"].model is BOUNDED:
        del responders["confidence"]
    return replace(population, responders=responders)


def design_recovery(
    plan: Plan, models: Sequence[str | Learner] | None = None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The confusion matrix of the models, and the recovery of their parameters, on one design."""
    fits = recovery_fits(plan, plan.config.power.own_recovery_subjects, models, models)
    names = {name: list(observer.learner.parameters) for name, observer in _observers(plan, models).items()}
    parameters = parameter_recovery(fits, names)
    parameters["true_values"] = parameters["model"].map(
        fits.groupby("generating_model")["true_values"].first()
    )
    confused = confusion(fits)
    # A lone candidate is always chosen, which shows nothing.
    confused = confused[confused.groupby("response")["model"].transform("nunique") > 1]
    return confused.assign(source="simulated"), parameters.assign(source="simulated")


def _observers(plan: Plan, models: Sequence[str | Learner] | None) -> dict[str, Observer]:
    known = Models(plan.descriptor, plan.config, plan.learners)
    models = models or candidate_names(plan.descriptor)
    return {model if isinstance(model, str) else model.name: known[model] for model in models}


def summarise_recovery(fits: pd.DataFrame) -> Result:
    """For models of one parameter."""
    tables = []
    for model, rows in fits[fits["model"] == fits["generating_model"]].groupby("model", sort=False):
        (name,) = find_learner(model).parameters
        tables.append(rows.assign(parameter=name, truth=rows[TRUE + name], value=rows[name]))
    matched = pd.concat(tables)
    statistics = [
        correlation_test(
            f"recovery.{response}.{model}.log_correlation",
            np.log(rows["truth"].to_numpy()),
            np.log(rows["value"].to_numpy()),
        )
        for (response, model), rows in matched.groupby(["response", "model"], sort=False)
    ]
    return Result(statistics, {"recovery_parameters": matched, "recovery_models": confusion(fits)})
