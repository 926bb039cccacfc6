"""Tune a learner to the task: fit it to the generative probabilities, with no regard to any response."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd

from conflearn.config import Config
from conflearn.datasets.layout import generative_after
from conflearn.errors import UndefinedError
from conflearn.fitting.least_squares.losses import Estimates
from conflearn.fitting.least_squares.search import searches
from conflearn.fitting.space import Space
from conflearn.models.choice import naming_subject
from conflearn.models.observer import Observer
from conflearn.study import Study, once_per_observer

GRID_POINTS = 6  # in one parameter, the error against the truth has a single, smooth minimum
BANDIT_CANDIDATES, MOST_TRIALS = 200, 5000  # the values that are tried on a bandit, and on how much of it


class Tuned(NamedTuple):
    observer: Observer
    at_bound: bool


def fit_to_truth(
    observer: Observer, stimuli: np.ndarray, first: np.ndarray, upcoming: np.ndarray, config: Config
) -> Tuned:
    """Least squares on `upcoming`, the true probability that the next stimulus is A, or its true mean."""
    outcome = observer.statistic.outcome
    truth = Estimates(outcome.to_shares(upcoming), np.arange(len(first)) == 0, outcome=outcome)
    (search,) = searches(observer, stimuli, first, [truth], config, GRID_POINTS)
    return Tuned(observer.at(search.space.values(search.best)), search.space.at_bound(search.best))


@once_per_observer
def task_fit(study: Study, observer: Observer) -> Tuned:
    upcoming = np.roll(generative_after(study.table, np.roll(study.stimuli, 1)), -1)
    upcoming[np.roll(study.first, -1)] = np.nan
    with naming_subject(study.table):
        return _tuned_on(study, observer, upcoming)


def _tuned_on(study: Study, observer: Observer, upcoming: np.ndarray) -> Tuned:
    tuned = fit_to_truth(observer.scheduled(study.table), study.stimuli, study.first, upcoming, study.config)
    values = {name: tuned.observer.options[name] for name in observer.learner.parameters}
    return tuned._replace(observer=observer.at(values))


def fit_to_stimuli(study: Study, observer: Observer) -> Tuned:
    """Without true probabilities, predict the next stimulus. Of more than two, each takes its turn as A."""
    symbols = observer.statistic.symbols
    if symbols <= 2:
        return _tuned_on(study, observer, next_targets(observer, study.stimuli, study.first))
    stimuli = np.concatenate([(study.stimuli - turn) % symbols for turn in range(symbols)]).astype(np.int8)
    first = np.tile(study.first, symbols)
    return fit_to_truth(observer, stimuli, first, next_targets(observer, stimuli, first), study.config)


def next_targets(observer: Observer, stimuli: np.ndarray, first: np.ndarray) -> np.ndarray:
    """The estimate that would foretell each next stimulus; NaN after a block's last."""
    return np.where(np.roll(first, -1), np.nan, observer.statistic.outcome.targets(np.roll(stimuli, -1)))


def suited_to_task(study: Study, observer: Observer) -> Observer:
    """With the values that best predict the generative probabilities or, without those, the stimuli."""
    if study.outcome.is_bandit:
        return _suited_to_bandit(study, observer)
    return (task_fit if study.has("generative") else fit_to_stimuli)(study, observer).observer


def _suited_to_bandit(study: Study, observer: Observer) -> Observer:
    """The best of many candidates at predicting the rewards. A bonus has no part in that, and stays at 0."""
    space = Space.of(observer, study.config)
    points = space.from_shares(
        space.spread(study.rng("tuning").random((BANDIT_CANDIDATES, len(space.names))))
    )
    best = space.values(
        points[np.argmin(reward_errors(study.table.head(MOST_TRIALS), observer, space, points))]
    )
    return observer.at(best | ({"bonus": 0.0} if "bonus" in best and not observer.learner.function else {}))


def reward_errors(trials: pd.DataFrame, observer: Observer, space: Space, points: np.ndarray) -> np.ndarray:
    """At each point, the mean squared error with which a learner of a bandit predicts the rewards."""
    errors = np.full(len(points), np.inf)
    for index, point in enumerate(points):
        with suppress(UndefinedError):
            errors[index] = np.nanmean(observer.at(space.values(point)).over(trials).prediction_error ** 2)
    return errors


def task_optimal(study: Study, model: str) -> Observer:
    """With the values that best predict the generative probabilities; without those, as it is configured."""
    observer = study.models[model]
    if model in study.tuned:
        return observer.at(study.tuned[model])
    return task_fit(study, observer).observer if study.has("generative") else observer
