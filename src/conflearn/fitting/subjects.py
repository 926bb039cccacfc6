"""Fit learners to each subject's ratings."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from conflearn.errors import InputError
from conflearn.fitting.recoverable import unrecoverable
from conflearn.fitting.responses import RESPONSE_MODELS, Estimates
from conflearn.fitting.search import Search, searches
from conflearn.models.choice import naming_subject
from conflearn.models.learner import Learner
from conflearn.models.observer import Observer
from conflearn.progress import progress
from conflearn.study import Study

COLUMNS = [
    *("subject", "model", "response", "parameter", "mse", "parameter_name", "at_bound", "cv_mse", "n"),
    *("source", "log_likelihood", "bic", "learner", "statistic", "unrecoverable"),
]


def fit(
    study: Study,
    models: Iterable[str | Learner] | str | Learner | None = None,
    response: str | None = None,
    *,
    cross_validate: bool = True,
    recover: bool = True,
) -> pd.DataFrame:
    """Fit each model to each subject, by least squares with a global search. The result is fits.tsv.

    Args:
        study: from `load` or `simulate`. A subject whose ratings are too few, or never vary, gets no row.
        models: names or learners; by default, those that the descriptor lists.
        response: "estimate" or "confidence"; by default, each that the study has. A learner that gives no
            confidence is not fitted to confidence.
        cross_validate: False leaves `cv_mse` empty, and spares one new fit for each block.
        recover: False leaves `unrecoverable` empty, and spares the fits to simulated subjects that find which
            parameters this design cannot recover.

    Example:
        >>> import conflearn
        >>> study = conflearn.simulate(model="flat", subjects=2, noise=0)
        >>> fit(study, ["flat"], "confidence").columns[-3:].tolist()
        ['statistic', 'unrecoverable', 'leak']
    """
    if response is not None and response not in study.responses:
        raise InputError(
            f"response must be one that the study has ({', '.join(study.responses)}); got {response!r}"
        )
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
    return pd.DataFrame(rows, columns=[*COLUMNS, *parameters]).assign(source=study.descriptor.tag)


def _observers(study: Study, models: Iterable[str | Learner] | str | Learner | None) -> dict[str, Observer]:
    if models is None:
        return study.rivals
    observers: dict[str, Observer] = {}
    for model in [models] if isinstance(models, str) or callable(models) else models:
        observer = study.models[model]
        if observers.setdefault(model if isinstance(model, str) else model.name, observer) != observer:
            raise InputError(f"two of the models are called {observer.learner.name!r}; rename one")
    return observers


def subject_ratings(study: Study, subject: str, responses: Sequence[str] | None = None) -> list[Estimates]:
    rows = study.subject_rows[subject]
    given = [
        RESPONSE_MODELS[name](study.table[name].to_numpy(dtype=float)[rows], study.first[rows])
        for name in responses or study.responses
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
    return values | {
        "response": ratings.name,
        "parameter": values.get(name, np.nan),
        "parameter_name": name or None,
        "mse": np.mean(ratings.residuals(predicted) ** 2),
        "at_bound": search.space.at_bound(search.best),
        "cv_mse": search.cross_validate().held_out.sum() / n if has_folds else np.nan,
        "n": n,
        "log_likelihood": log_likelihood,
        "bic": (len(values) + ratings.fitted_numbers) * np.log(n) - 2 * log_likelihood,
    }
