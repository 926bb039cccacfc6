"""Can a study's own sequences, questions and noise tell a parameter's values apart?"""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
import pandas as pd

from conflearn.config import Config
from conflearn.fitting.responses import Estimates
from conflearn.fitting.search import Search, searches
from conflearn.fitting.space import Space
from conflearn.fitting.sweeper import Sweeper
from conflearn.models.observer import Observer
from conflearn.study import Study

RECOVERABLE = 0.5  # the least rank correlation between true and fitted values


def plausible_points(
    observer: Observer,
    stimuli: np.ndarray,
    first: np.ndarray,
    config: Config,
    count: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """[point, parameter], from the half of the search's range that predicts these stimuli better.

    Much of a range is for a learner that learns nothing, or everything from one stimulus, or the reverse.
    """
    space = Space.of(observer.learner, config)
    points = rng.uniform(space.bounds[0], space.bounds[1], (2 * count, len(space.names)))
    upcoming = Estimates(np.where(np.roll(first, -1), np.nan, np.roll(stimuli, -1) == 0), first)
    if not (space.names and upcoming.blocks):
        return points[:count]
    (sums,) = Sweeper(observer, space, stimuli, first, [upcoming]).sums(points)
    return points[np.sort(np.argsort(sums.sum(axis=(1, 2)), kind="stable")[:count])]


def rank_correlation(truth: pd.Series, fitted: pd.Series) -> float:
    """0 if either never varies."""
    return truth.rank().corr(fitted.rank()) if min(truth.nunique(), fitted.nunique()) > 1 else 0.0


def unrecoverable(study: Study, observer: Observer, fitted: Mapping[str, Sequence[Search]]) -> dict[str, str]:
    """For each response, the parameters that new fits do not find again, or "none".

    The real subjects take turns to lend a simulated one their sequences, their questions and their noise.
    """
    space, lenders = Space.of(observer.learner, study.config), list(fitted)
    rng, first_rows = study.rng("recoverable", observer.learner.name), study.subject_rows[lenders[0]]
    count = study.config.fits.recovery_subjects
    points = plausible_points(
        observer, study.stimuli[first_rows], study.first[first_rows], study.config, count, rng
    )
    truths: dict[str, dict[Estimates, np.ndarray]] = {lender: {} for lender in lenders}
    for point, lender in zip(points, cycle(lenders)):
        for search in fitted[lender]:
            imitation = _imitated(search, point, rng)
            if imitation.blocks:
                truths[lender][imitation] = point
    rows = []
    # All who borrow one subject's sequences share one pass over the candidates.
    for lender, true_points in truths.items():
        stimuli, first = study.stimuli[study.subject_rows[lender]], study.first[study.subject_rows[lender]]
        for search in searches(observer, stimuli, first, list(true_points), study.config):
            for name, truth, found in zip(space.names, true_points[search.ratings], search.best, strict=True):
                rows.append((search.ratings.name, name, truth, found))
    table = pd.DataFrame(rows, columns=["response", "parameter", "truth", "fitted"])
    return {
        str(response): " ".join(
            str(name)
            for name, pairs in own.groupby("parameter", sort=False)
            if rank_correlation(pairs["truth"], pairs["fitted"]) < RECOVERABLE
        )
        or "none"
        for response, own in table.groupby("response")
    }


def _imitated(search: Search, point: np.ndarray, rng: np.random.Generator) -> Estimates:
    """Without responses if the learner is undefined at this point."""
    given = search.ratings.imitated(search.sweeper.outputs(search.best), search.sweeper.outputs(point), rng)
    return search.ratings.but(given + 0 * given.sum())
