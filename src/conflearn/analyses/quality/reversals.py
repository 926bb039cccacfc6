"""Subjects and blocks whose responses run the wrong way. In the pooled sample they would cancel out."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtri

from conflearn.analyses.quality.units import block_names, named_units
from conflearn.study import Study

FALSE_ALARMS = 0.002  # the chance that a study of pure noise draws one of these warnings
LEAST_ROWS = 8
LEAST_SHARE = 0.002  # of all blocks; people themselves confuse the two ends about that often
# A rating's correlation, or the choices' agreement, must be this far below 0. A weaker one may be a habit.
LEAST_EFFECT = {"estimate": 0.2, "confidence": 0.3, "choice": 0.1}
SIGNS = {
    "choice": "Choices go against the observer in {where}. If the keys were the other way round there",
    "estimate": "Estimates go against the observer in {where}. If the slider was the other way round there",
    "confidence": "Confidence falls where it should rise in {where}. If its scale was the other way round "
    "there",
}


class Effect(NamedTuple):
    """How a unit's responses go with what is expected of them."""

    value: float
    error: float


def check_reversals(study: Study, response: str) -> str | None:
    given, expected = _paired(study, response)
    effect_of = _agreement if response == "choice" else _correlation
    subjects = {name: effect_of(given[rows], expected[rows]) for name, rows in study.subject_rows.items()}
    blocks = pd.DataFrame([effect_of(given[rows], expected[rows]) for rows in study.blocks])
    blocks["subject"] = study.subjects[study.subject_codes[study.first]]
    least = LEAST_EFFECT[response]

    limit = ndtri(FALSE_ALARMS / len(subjects))
    whole = [name for name, effect in subjects.items() if effect.value < min(limit * effect.error, -least)]
    is_odd = _is_unlike_the_rest(blocks) & (blocks["value"] < np.minimum(-2 * blocks["error"], -least))
    lone = block_names(study)[is_odd & ~blocks["subject"].isin(whole)]
    if not whole and len(lone) < LEAST_SHARE * len(blocks):
        return None
    return (
        f"{SIGNS[response].format(where=named_units(whole, lone))}, declare that under `reversed.{response}`."
    )


def _is_unlike_the_rest(blocks: pd.DataFrame) -> pd.Series:
    """Is a block far below its subject's other blocks, and do those go the right way?"""
    weight = blocks["error"] ** -2
    sums = pd.DataFrame({"weight": weight, "value": weight * blocks["value"]})
    others = sums.groupby(blocks["subject"]).transform("sum") - sums
    rest_weight = others["weight"].where(others["weight"] > 1e-9)
    rest = others["value"] / rest_weight
    error = np.sqrt(blocks["error"] ** 2 + 1 / rest_weight)
    return (rest > 0) & (blocks["value"] - rest < ndtri(FALSE_ALARMS / len(blocks)) * error)


def _paired(study: Study, response: str) -> tuple[np.ndarray, np.ndarray]:
    """The responses, and what they should rise with. For choices, the second is how likely each was."""
    given, table = study.observed(response), study.table
    if response == "choice":
        chances = study.trace(study.observer).probabilities
        chosen = chances[np.arange(len(given)), np.nan_to_num(given).astype(int)]
        return given, chosen - 1 / chances.shape[1]
    if response == "estimate":
        return given, table["observer_estimate"].to_numpy()
    if not study.outcome.is_probability:
        return given, table["observer_confidence"].to_numpy()
    # People are surer of extreme estimates, and where the observer is.
    estimate = (
        table["estimate"].fillna(table["observer_estimate"])
        if study.has("estimate")
        else table["observer_estimate"]
    )
    signs = pd.DataFrame({"extremity": (estimate - 0.5).abs(), "observer": table["observer_confidence"]})
    return given, ((signs - signs.mean()) / signs.std()).sum(axis=1).to_numpy()


def _agreement(chosen: np.ndarray, lean: np.ndarray) -> Effect:
    """From -1, if the choice is always the less likely stimulus, to 1."""
    chosen, lean = chosen[~np.isnan(chosen)], lean[~np.isnan(chosen)]
    if len(lean) < LEAST_ROWS or np.ptp(chosen) == 0 or not lean.any():
        return Effect(0, np.inf)
    size = np.abs(lean).sum()
    return Effect(lean.sum() / size, np.sqrt(lean @ lean * _inflation(_persistence(lean))) / size)


def _correlation(given: np.ndarray, expected: np.ndarray) -> Effect:
    """Fisher's z."""
    known = ~np.isnan(given + expected)
    given, expected = given[known], expected[known]
    if len(given) < LEAST_ROWS or min(np.ptp(given), np.ptp(expected)) < 1e-9:
        return Effect(0, np.inf)
    r = np.clip(np.corrcoef(given, expected)[0, 1], -0.999, 0.999)
    return Effect(
        np.arctanh(r), np.sqrt(_inflation(_persistence(given) * _persistence(expected)) / (len(given) - 3))
    )


def _persistence(values: np.ndarray) -> float:
    centred = values - values.mean()
    return centred[1:] @ centred[:-1] / (centred @ centred + 1e-300)


def _inflation(persistence: float) -> float:
    """Of a mean's variance, where neighbours are alike."""
    return (1 + max(persistence, 0)) / (1 - min(max(persistence, 0), 0.99))
