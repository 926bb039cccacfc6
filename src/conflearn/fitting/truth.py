"""Tune a learner to the task: fit it to the generative probabilities, with no regard to any response."""

from typing import NamedTuple

import numpy as np

from conflearn.config import Config
from conflearn.datasets.layout import generative_after
from conflearn.fitting.least_squares.losses import Estimates
from conflearn.fitting.least_squares.search import searches
from conflearn.models.choice import naming_subject
from conflearn.models.observer import Observer
from conflearn.study import Study, once_per_observer

GRID_POINTS = 6  # in one parameter, the error against the truth has a single, smooth minimum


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
    return (task_fit if study.has("generative") else fit_to_stimuli)(study, observer).observer


def task_optimal(study: Study, model: str) -> Observer:
    """With the values that best predict the generative probabilities; without those, as it is configured."""
    observer = study.models[model]
    if model in study.tuned:
        return observer.at(study.tuned[model])
    return task_fit(study, observer).observer if study.has("generative") else observer
