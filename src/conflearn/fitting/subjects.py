"""Fit learners to each subject's ratings."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from conflearn.errors import InputError
from conflearn.fitting.choices import Choices
from conflearn.fitting.recoverable import unrecoverable
from conflearn.fitting.responses import Confidence, Estimates, ReactionTimes
from conflearn.fitting.search import Search, searches
from conflearn.models.choice import naming_subject
from conflearn.models.learner import Learner
from conflearn.models.observer import Observer
from conflearn.progress import progress
from conflearn.study import Study

RESPONSE_MODELS = {each.name: each for each in (Estimates, Confidence, Choices, ReactionTimes)}
COLUMNS = [
    *("subject", "model", "response", "parameter", "mse", "parameter_name", "at_bound", "cv_mse", "n"),
    *("source", "log_likelihood", "bic", "learner", "statistic", "unrecoverable"),
]


def fit(
    study: Study,
    models: Iterable[str | Learner | Observer] | str | Learner | None = None,
    response: str | None = None,
    *,
    by: str | None = None,
    cross_validate: bool = True,
    recover: bool = True,
) -> pd.DataFrame:
    """Fit each model to each subject, with a global search. The result is fits.tsv.

    Args:
        study: from `load` or `simulate`. A subject whose ratings are too few, or never vary, gets no row.
        models: names or learners; by default, those that the descriptor lists.
        response: "estimate", "confidence", "choice" or "stimulus_rt"; by default, each that the study has. A
            learner that gives no confidence is not fitted to confidence.
        by: one of the study's conditions, to fit each of its levels apart.
        cross_validate: False leaves `cv_mse` empty, and spares one new fit for each block.
        recover: False leaves `unrecoverable` empty, and spares the fits to simulated subjects that find which
            parameters this design cannot recover.

    Example:
        >>> import conflearn
        >>> study = conflearn.simulate(model="flat", subjects=2, noise=0)
        >>> fit(study, ["flat"], "confidence").columns[-3:].tolist()
        ['statistic', 'unrecoverable', 'leak']
    """
    if response is not None and response not in study.modelled:
        raise InputError(
            f"response must be one that the study has ({', '.join(study.modelled)}); got {response!r}"
        )
    if by is not None:
        if by not in study.descriptor.conditions:
            raise InputError(
                "by must be one of the study's conditions "
                f"({', '.join(study.descriptor.conditions) or 'none'}); got {by!r}"
            )
        models = models if isinstance(models, str | Learner | None) else list(models)
        parts = {level: study.within({by: level}) for level in study.table[by].dropna().unique()}
        fits = (
            fit(part, models, response, cross_validate=cross_validate, recover=recover).assign(**{by: level})
            for level, part in parts.items()
            if response is None or part.has(response)
        )
        return pd.concat(fits, ignore_index=True)
    observers, rows, study = _observers(study, models), [], study.usable()
    lenders: dict[str, dict[str, list[Search]]] = {name: {} for name in observers}
    for subject in progress(study.subjects, f"fits, {study.descriptor.name}, subject"):
        own = study.subject_rows[subject]
        ratings = subject_ratings(study, subject, [response] if response else None)
        for name, observer in observers.items():
            with naming_subject(study.table, own.start):
                found = list(searches(observer, study.stimuli[own], study.first[own], ratings, study.config))
                labels = {"subject": subject, "model": name, "learner": observer.learner.name}
                rows += [
                    labels | {"statistic": observer.statistic.name} | _row(each, cross_validate)
                    for each in found
                ]
            if found and len(lenders[name]) < recover * study.config.fits.recovery_subjects:
                lenders[name][subject] = found
    flags = {
        name: unrecoverable(study, observers[name], own)
        for name, own in progress(lenders.items(), f"recovery, {study.descriptor.name}, model")
        if own and observers[name].learner.parameters
    }
    rows = [row | {"unrecoverable": flags.get(row["model"], {}).get(row["response"])} for row in rows]
    if response and not rows:
        raise InputError(f"nothing was fitted: no model gives a {response}, or no subject has usable ratings")
    parameters = dict.fromkeys(name for each in observers.values() for name in each.learner.parameters)
    mappings = dict.fromkeys(name for row in rows for name in row if name not in COLUMNS)
    return pd.DataFrame(rows, columns=[*COLUMNS, *parameters | mappings]).assign(source=study.descriptor.tag)


def _observers(
    study: Study, models: Iterable[str | Learner | Observer] | str | Learner | None
) -> dict[str, Observer]:
    if models is None:
        return study.rivals
    observers: dict[str, Observer] = {}
    for model in [models] if isinstance(models, str) or callable(models) else models:
        if isinstance(model, Observer):
            observers[model.learner.name] = model
            continue
        observer = study.models[model]
        if observers.setdefault(model if isinstance(model, str) else model.name, observer) != observer:
            raise InputError(f"two of the models are called {observer.learner.name!r}; rename one")
    return observers


def subject_ratings(study: Study, subject: str, responses: Sequence[str] | None = None) -> list[Estimates]:
    rows, symbols = study.subject_rows[subject], study.descriptor.task.statistic.symbols
    given = [
        RESPONSE_MODELS[name](study.observed(name)[rows], study.first[rows], study.stimuli[rows], symbols)
        for name in responses or study.modelled
    ]
    return [each for each in given if len(each.observed)]


def _row(search: Search, cross_validate: bool) -> dict[str, Any]:
    ratings, values, predicted = (
        search.ratings,
        search.space.values(search.best),
        search.sweeper.outputs(search.best),
    )
    log_likelihood, n, name = ratings.log_likelihood(predicted), len(ratings.observed), next(iter(values), "")
    has_folds = cross_validate and ratings.blocks > 1
    return (
        values
        | ratings.mapping(predicted)
        | {
            "response": ratings.name,
            "parameter": values.get(name, np.nan),
            "parameter_name": name or None,
            "mse": ratings.mean_squared_error(predicted),
            "at_bound": search.space.at_bound(search.best),
            "cv_mse": search.cross_validate().held_out.sum() / n if has_folds else np.nan,
            "n": n,
            "log_likelihood": log_likelihood,
            "bic": (len(values) + ratings.fitted_numbers) * np.log(n) - 2 * log_likelihood,
        }
    )
