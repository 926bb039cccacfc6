"""One subject's fit with all its folds, beside the usual way. It needs foucault2024: ./run public"""

import time
from functools import partial

import loops
import numpy as np
from benchmarks.kernels import best

import conflearn
from conflearn.fitting.least_squares.losses import Estimates
from conflearn.fitting.least_squares.search import searches
from conflearn.fitting.space import Space
from conflearn.papers.ccn2025.folds import MODELS
from conflearn.papers.ccn2025.powell import powell

SUBJECTS = 4


def ours(study, observer, subject):
    rows = study.subject_rows[subject]
    stimuli, first = study.stimuli[rows], study.first[rows]
    ratings = Estimates(study.observed("estimate")[rows], first)
    (search,) = searches(observer, stimuli, first, [ratings], study.config)
    return search.best, search.cross_validate().trained


def usual(study, observer, subject):
    """Each fold's error, after the fit to all blocks."""
    trials, loop = study.table.iloc[study.subject_rows[subject]], getattr(loops, observer.learner.name)
    blocks = [
        ((own.stimulus == "A").astype(float).tolist(), own.estimate.to_numpy())
        for _, own in trials.groupby("block", observed=True, sort=False)
    ]

    def errors_at(ys, ratings, values):
        estimates = (np.concatenate([loop(y, *point) for y in ys]) for point in values.T.tolist())
        return np.array([np.sum((each - ratings) ** 2) for each in estimates])

    errors, ranges = [], Space.of(observer, study.config).ranges
    for train in [blocks, *(blocks[:fold] + blocks[fold + 1 :] for fold in range(len(blocks)))]:
        ys, ratings = zip(*train, strict=True)
        errors.append(
            powell(partial(errors_at, ys, np.concatenate(ratings)), ranges, study.rng(len(errors)))[1]
        )
    return np.array(errors[1:])


def measure():
    study = conflearn.load("foucault2024")
    observers = MODELS | {name: study.models[name] for name in ("flat", "window")}
    for name, observer in observers.items():
        if not hasattr(loops, name):
            continue
        fast = slow = 0
        worst = -np.inf
        for subject in study.subjects[:SUBJECTS]:
            fast += best(partial(ours, study, observer, subject), repeat=5)[0] / SUBJECTS
            started = time.perf_counter()
            errors = usual(study, observer, subject)
            slow += (time.perf_counter() - started) / SUBJECTS
            worst = max(worst, (ours(study, observer, subject)[1] / errors).max() - 1)
        yield (
            f"Fit `{name}`, with 15 folds",
            f"{1e3 * fast:.1f} ms",
            f"{slow:.1f} s, Python loop and Powell",
            f"{slow / fast:.0f}× faster; worst fold {worst:+.3%}",
        )
