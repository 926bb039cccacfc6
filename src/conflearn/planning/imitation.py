"""Simulated subjects on a real study's own trials, with its subjects' weights and noise."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from conflearn.fitting.choices import Choices, drawn_choices
from conflearn.fitting.responses import LEAST_PROBABILITY, rotated
from conflearn.study import Study
from conflearn.task.accounts import Signals, signals_of, standardise

REFITS = 5  # of each subject's own imitation, to learn how much of the spread between subjects is error


class Lender(NamedTuple):
    """One real subject's responses of one kind, on the rows that have them."""

    rows: np.ndarray
    fit: Callable[[np.ndarray, np.ndarray], np.ndarray]  # weights, from features and responses
    draw: Callable[[np.ndarray, np.ndarray, np.random.Generator, float], np.ndarray]
    weights: np.ndarray


def imitate(
    real: Study, pool: Study, signals: Signals, noise: float, *purpose: object
) -> dict[str, np.ndarray]:
    """The responses of a pool whose subjects borrow, in turn, from the real study's.

    Each real subject's responses are regressed on the observer. A simulated subject applies those weights to
    their own signals, and adds the lender's residuals, rotated, or else draws choices.
    """
    own = signals_of(real.trace(real.observer), real.asked)
    responses: dict[str, np.ndarray] = {}
    for name in real.modelled:
        given = {"estimate": real.observed("estimate")} if real.has("estimate") else {}
        lenders, features = (
            _lenders(real, name, _features(real, name, own, given)),
            _features(pool, name, signals, responses),
        )
        values = np.full(len(pool.table), np.nan)
        for index, (subject, rows) in enumerate(pool.subject_rows.items()):
            if lender := lenders[index % len(lenders)]:
                rng = pool.rng("imitate", name, subject, *purpose)
                values[rows][lender.rows] = lender.draw(
                    lender.weights, features[rows][lender.rows], rng, noise
                )
        responses[name] = (
            np.exp(values) if name == "stimulus_rt" else values if name == "choice" else values.clip(0, 1)
        )
    return responses


def _features(study: Study, response: str, signals: Signals, earlier: dict[str, np.ndarray]) -> np.ndarray:
    """[row, feature]. Confidence also follows the extremity of the subject's own estimate, if any."""
    if response == "choice":
        return signals.probabilities
    if response == "stimulus_rt":
        return np.column_stack(
            [np.ones(len(study.table)), np.minimum(signals.surprise, -np.log(LEAST_PROBABILITY))]
        )
    columns = [signals.estimate - 0.5]
    if response == "confidence":
        estimate = earlier["estimate"][study.asked] if "estimate" in earlier else signals.estimate
        extremity = np.nan_to_num((estimate - 0.5) ** 2)
        columns = [
            extremity if signals.confidence is None else signals.confidence,
            *[extremity] * ("estimate" in earlier),
        ]
        columns = [standardise(each, study.subject_codes[study.asked]) for each in columns]
    features = np.ones((len(study.table), 1 + len(columns)))
    features[study.asked, 1:] = np.column_stack(columns)
    return features


def _lenders(real: Study, response: str, features: np.ndarray) -> list[Lender | None]:
    """Fitted weights vary more than true ones, by their error, so each is drawn toward its group's mean."""
    observed, lenders, errors = real.observed(response), {}, []
    observed = np.log(observed) if response == "stimulus_rt" else observed
    for subject, rows in real.subject_rows.items():
        if len(given := np.flatnonzero(~np.isnan(observed[rows]))):
            x, rng = features[rows][given], real.rng("lender", response, subject)
            lenders[subject] = own = (_chooser if response == "choice" else _rater)(
                given, x, observed[rows][given]
            )
            errors += [own.fit(x, own.draw(own.weights, x, rng, 1)) - own.weights for _ in range(REFITS)]
    weights = pd.DataFrame([each.weights for each in lenders.values()], list(lenders))
    groups = (
        real.table.groupby("subject", observed=True)[list(real.descriptor.groups)]
        .first()
        .reindex(list(lenders))
    )
    means = weights.groupby(
        [groups[name].astype(str).fillna("").to_numpy() for name in groups] or np.zeros(len(weights))
    ).transform("mean")
    share = (1 - np.mean(np.square(errors), axis=0) / (weights - means).var()).fillna(0).clip(lower=0)
    shrunk = means + share**0.5 * (weights - means)
    return [
        lenders[name]._replace(weights=shrunk.loc[name].to_numpy()) if name in lenders else None
        for name in real.subjects
    ]


def _rater(rows: np.ndarray, features: np.ndarray, observed: np.ndarray) -> Lender:
    def fit(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        return np.linalg.lstsq(x, y)[0]

    weights = fit(features, observed)
    residuals = observed - features @ weights
    return Lender(rows, fit, lambda w, x, rng, noise: x @ w + noise * rotated(residuals, rng), weights)


def _chooser(rows: np.ndarray, probabilities: np.ndarray, observed: np.ndarray) -> Lender:
    choices = Choices(observed, np.arange(len(rows)) == 0, symbols=probabilities.shape[1])

    def given(x: np.ndarray) -> np.ndarray:
        return x if x.shape[1] > 2 else x[:, 0]

    def fit(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        return np.array(list(choices.but(y).mapping(given(x)).values()))

    def draw(weights: np.ndarray, x: np.ndarray, rng: np.random.Generator, noise: float) -> np.ndarray:
        scores = (weights[0] * choices.signal(given(x)) + weights[1:]) / max(noise, 1e-9)
        return drawn_choices(np.column_stack([scores, np.zeros(len(x))]), rng)

    return Lender(rows, fit, draw, fit(probabilities, observed))
