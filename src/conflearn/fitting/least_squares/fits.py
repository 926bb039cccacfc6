"""The papers' method: fit a learner by least squares, or by a plain logistic regression for choices."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from conflearn.config import Config
from conflearn.errors import InputError
from conflearn.fitting.building import check_names
from conflearn.fitting.fits_table import Row, as_fits, fit_labels
from conflearn.fitting.least_squares.choices import Choices
from conflearn.fitting.least_squares.losses import Confidence, Estimates, ReactionTimes, ScaledEstimates
from conflearn.fitting.least_squares.search import Search, searches
from conflearn.models.choice import naming_subject
from conflearn.models.observer import Observer
from conflearn.progress import progress
from conflearn.responses.observations import Responses
from conflearn.responses.registry import LEAST_SQUARES
from conflearn.study import Study

METHOD = "least squares"
LOSSES = {loss.name: loss for loss in (Estimates, Confidence, Choices, ReactionTimes)}


def least_squares_fits(
    study: Study, observers: Mapping[str, Observer] | None = None, cross_validate: bool = True
) -> pd.DataFrame:
    """least_squares.tsv: of every response, and by default of the descriptor's `models`."""
    observers = observers or study.rivals
    return as_fits(least_squares_rows(study, observers, study.modelled, cross_validate), study, observers, ())


def least_squares_rows(
    study: Study, observers: Mapping[str, Observer], kinds: Sequence[str], cross_validate: bool
) -> list[Row]:
    if study.outcome.is_bandit and kinds:
        raise InputError(f"{study.descriptor.path}: least squares is the papers' method, and fits no bandit")
    for observer in observers.values():
        check_names(study, observer, {kind: LEAST_SQUARES[kind] for kind in kinds})
    study, rows = study.usable(), []
    given = [study.responses_of(kind) for kind in kinds if study.has(kind)]
    for subject, span in progress(
        study.subject_rows.items(), f"least squares, {study.descriptor.name}, subject"
    ):
        sets = [by_subject[subject] for by_subject in given if subject in by_subject]
        for name, observer in observers.items() if sets else ():
            with naming_subject(study.table, span.start):
                own = observer.scheduled(study.table.iloc[span])
                found = _fit_subject(
                    own, study.stimuli[span], study.first[span], sets, study.config, cross_validate
                )
            for responses, row in zip(sets, found, strict=True):
                if row:
                    labels = fit_labels(name, observer, LEAST_SQUARES[responses.kind])
                    rows.append(row | labels | {"subject": subject})
    return rows


def _loss_of(
    responses: Responses, stimuli: np.ndarray, first: np.ndarray, kind: type[Estimates] | None = None
) -> Estimates:
    given = np.full(len(first), np.nan)
    given[responses.rows[responses.counted]] = responses.values[responses.counted]
    return (kind or LOSSES[responses.kind])(given, first, stimuli, responses.outcome)


def _fit_subject(
    observer: Observer,
    stimuli: np.ndarray,
    first: np.ndarray,
    sets: Sequence[Responses],
    config: Config,
    cross_validate: bool,
) -> list[Row | None]:
    """A row for each set, or None where the learner gives no such response."""
    losses = [_loss_of(responses, stimuli, first) for responses in sets]
    with_gain = {
        responses: _loss_of(responses, stimuli, first, ScaledEstimates)
        for responses in sets
        if responses.kind == "estimate" and not responses.is_circular  # no line goes round a circle
    }
    found = {
        search.ratings: search
        for search in searches(observer, stimuli, first, [*losses, *with_gain.values()], config)
    }
    rows = [_row(found[loss], cross_validate) if loss in found else None for loss in losses]
    for responses, loss, row in zip(sets, losses, rows, strict=True):
        if row and responses in with_gain:
            row["line_mse"] = _error_with_gain(found[with_gain[responses]], found[loss])
        if row:
            row |= {
                name: row[name] * responses.unit**2 for name in ("mse", "cv_mse", "line_mse") if name in row
            }
    return rows


def _row(search: Search, cross_validate: bool) -> Row:
    ratings, values = search.ratings, search.space.values(search.best)
    predicted, n = search.sweeper.outputs(search.best), len(ratings.observed)
    log_likelihood, response_values = ratings.fitted(predicted)
    has_folds = cross_validate and ratings.blocks > 1
    return (values | response_values) | {
        "method": METHOD,
        "mse": ratings.mean_squared_error(predicted),
        "at_bound": search.space.at_bound(search.best),
        "cv_mse": search.cross_validate().held_out.sum() / n if has_folds else np.nan,
        "n": n,
        "log_likelihood": log_likelihood,
        "bic": (len(values) + len(response_values)) * np.log(n) - 2 * log_likelihood,
    }


def _error_with_gain(scaled: Search, plain: Search) -> float:
    """How well the learner would do with a line, at its best candidate or at the optimum without one."""
    outputs = [scaled.sweeper.outputs(point) for point in (scaled.best_candidate, plain.best)]
    return min(map(scaled.ratings.mean_squared_error, outputs))
