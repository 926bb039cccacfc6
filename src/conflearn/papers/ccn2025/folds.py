"""Fit the benchmark's nine models to each subject, leaving out one block at a time, under each reading."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from conflearn.config import Config
from conflearn.fitting.least_squares.losses import Estimates
from conflearn.fitting.least_squares.search import searches
from conflearn.fitting.space import Space
from conflearn.models.observer import Observer
from conflearn.models.registry import built_in_learners
from conflearn.papers.ccn2025.powell import powell
from conflearn.papers.claims import STATED
from conflearn.progress import progress
from conflearn.statistic import FREQUENCY
from conflearn.study import Study

SEARCHED, TIMED = "global_search", "right_timing"
NARROW = "narrow_prior"
LATE = ("mixture", "hgf")  # whose code gives the estimate from before the stimulus
COLUMNS = ["subject", "model", "setting", "block", "trained", "held_out", "n"]


def _models() -> dict[str, Observer]:
    known = built_in_learners()
    learners = [
        *(known[name] for name in ("delta", "pearce_hall")),
        known["reduced_bayes"].fixing("reduced_bayes_fixed", likelihood_weight=1),
        *(known[name] for name in ("reduced_bayes", "pid", "mixture", "vkf", "hgf")),
    ]
    return {"hierarchical": Observer.of("hierarchical", FREQUENCY, grid=20)} | {
        each.name: Observer.of(each, FREQUENCY) for each in learners
    }


MODELS = _models()
# For each search, its settings, and the models that each bears on.
SETTINGS = {
    "powell": {STATED: (*MODELS,), NARROW: ("hierarchical",)},
    "global": {SEARCHED: (*MODELS,), TIMED: LATE},
}


class Subject(NamedTuple):
    stimuli: np.ndarray
    first: np.ndarray
    ratings: np.ndarray
    unexplained: np.ndarray  # each block's squared error that no parameter can alter

    def late(self) -> "Subject":
        """Each rating meets the estimate from before its stimulus, which is 0.5 for a block's first."""
        ratings = np.where(np.roll(self.first, -1), np.nan, np.roll(self.ratings, -1))
        return self._replace(ratings=ratings, unexplained=(self.ratings[self.first] - 0.5) ** 2)


def fit_folds(study: Study, subjects: Sequence[str], search: str) -> pd.DataFrame:
    """One row a fold, with the summed squared errors on the other blocks and on the one left out."""
    rows, config = [], study.config.but(fits={"ranges": {}})
    for name in progress(subjects, f"benchmark, {study.descriptor.name}, subject"):
        own = study.subject_rows[name]
        first, ratings = study.first[own], study.table["estimate"].to_numpy()[own]
        subject = Subject(study.stimuli[own], first, ratings, np.zeros(first.sum()))
        sizes = np.bincount(np.cumsum(first) - 1)
        for setting, model in (
            (setting, model) for setting, own in SETTINGS[search].items() for model in own
        ):
            seen = subject.late() if model in LATE and setting != TIMED else subject
            observer = MODELS[model].but(prior_range=(0.1, 0.9)) if setting == NARROW else MODELS[model]
            folds = (
                _our_search(observer, seen, config)
                if search == "global"
                else _their_search(observer, seen, config, study.rng("benchmark", name, model))
            )
            rows += [
                (name, model, setting, block + 1, trained, held_out + seen.unexplained[block], sizes[block])
                for block, (trained, held_out) in enumerate(folds)
            ]
    return pd.DataFrame(rows, columns=COLUMNS).assign(dataset=study.descriptor.name, source="human")


def _our_search(observer: Observer, subject: Subject, config: Config) -> Iterator[tuple[float, float]]:
    (search,) = searches(
        observer, subject.stimuli, subject.first, [Estimates(subject.ratings, subject.first)], config
    )
    folds = search.cross_validate()
    return zip(folds.trained, folds.held_out, strict=True)


def _their_search(
    observer: Observer, subject: Subject, config: Config, rng: np.random.Generator
) -> Iterator[tuple[float, float]]:
    """As in our own search, parameters must be defined on every block, the one left out too."""
    space, ratings = Space.of(observer, config), Estimates(subject.ratings, subject.first)
    sweep = observer.sweep(subject.stimuli, subject.first, [(ratings.name, ratings.rows)])

    def errors_at(weights: np.ndarray, values: np.ndarray) -> np.ndarray:
        (estimates,) = sweep(dict(zip(space.names, values, strict=True)))
        assert estimates is not None
        return ratings.sums(estimates)[..., 0] @ weights

    for left_out in np.eye(ratings.blocks):
        best, trained = powell(partial(errors_at, 1 - left_out), space.ranges, rng)
        yield trained, errors_at(left_out, best[:, None])[0]
