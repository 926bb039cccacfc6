"""Posterior predictive checks: does the fitted model behave as the subjects do?

Each check sums up a study's responses as a few numbers. The same numbers from simulations of the study show
what the model expects.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from conflearn.fitting.checks.replicates import Replicates, replicates
from conflearn.fitting.posterior import Posterior
from conflearn.responses.model import varies
from conflearn.study import Study

BINS = 8
LAGS = (0, 2, 5, 10, 20, 40)  # stimuli since an event, at which each bin starts
SURPRISING = 0.97  # the quantile of the observer's surprise that stands in for a change, if none is known
RUN = 10  # choices, whose share of A shows their spread
SAME = 1e-9
COLUMNS = ["model", "response", "check", "x", "observed", "simulated", "low", "high", "outside"]


class Check(NamedTuple):
    name: str
    x: np.ndarray
    values: np.ndarray  # [study, x], with the real study first


def predictive_checks(posterior: Posterior) -> pd.DataFrame:
    study = posterior.task.study
    found, tables = list(replicates(posterior, study.config.group_fits.replicates)), []
    for kind in posterior.task.response_models:
        sets = [one for one in found if one.responses.kind == kind]
        values = np.hstack([np.vstack([one.observed, one.simulated]) for one in sets])
        if kind == "estimate" and not study.outcome.is_probability:
            checks = _of_positions(study, sets, study.outcome.from_shares(values))
        else:
            checks = [
                _after_events(study, sets, values),
                _against_belief(sets, values),
                _spread(sets, values),
            ]
        if kind != "stimulus_rt":  # two times are equal only by rounding
            checks.append(_repeats(sets))
        for check in checks:
            middle, low, high = np.quantile(check.values[1:], [0.5, 0.025, 0.975], axis=0)
            observed = check.values[0]
            table = pd.DataFrame(
                {"x": check.x, "observed": observed, "simulated": middle, "low": low, "high": high}
            )
            is_outside = (observed < low - SAME) | (observed > high + SAME)
            tables.append(
                table.assign(model=posterior.model, response=kind, check=check.name, outside=is_outside)
            )
    return pd.concat(tables, ignore_index=True)[COLUMNS].assign(converged=posterior.converged)


def _binned(name: str, x: np.ndarray, bins: np.ndarray, values: np.ndarray) -> Check:
    """A response in bin -1 is left out."""
    present = np.unique(bins[bins >= 0])
    shares = (bins[:, None] == present).astype(float)
    shares /= shares.sum(axis=0)
    return Check(name, x @ shares, values @ shares)


def _after_events(study: Study, sets: Sequence[Replicates], values: np.ndarray) -> Check:
    """Estimates and choices are turned toward the stimulus that has become likelier."""
    table, rows = study.table, np.concatenate([one.trials.index for one in sets])
    if study.has("change") and table["change"].any():
        name, is_event = "after_change", table["change"].fillna(False).to_numpy(dtype=bool)
    else:
        surprise = table["observer_surprise"]
        name, is_event = "after_surprise", (surprise >= surprise.quantile(SURPRISING)).to_numpy()
    place = np.arange(len(table))
    latest = np.maximum.accumulate(np.where(is_event | study.first, place, 0))[rows]
    lag = rows - latest
    bins = np.where(is_event[latest], np.searchsorted(LAGS, lag, "right") - 1, -1)
    if sets[0].responses.kind in ("estimate", "choice") and study.outcome.is_probability:
        truth = table["generative" if study.has("generative") else "observer_estimate"].to_numpy()[rows]
        values = np.where(truth < 1 / sets[0].responses.symbols, 1 - values, values)
    return _binned(name, lag, bins, values)


def _against_belief(sets: Sequence[Replicates], values: np.ndarray) -> Check:
    """A learner that gives the response nothing is set against the observer's estimate instead."""
    name, signal = "against_belief", np.concatenate([one.signal for one in sets])
    if not varies(signal):
        column = "estimate" if sets[0].responses.outcome.is_probability else "surprise"
        name = "against_observer" if column == "estimate" else "against_surprise"
        signal = np.concatenate([one.trials[f"observer_{column}"] for one in sets])
    return _in_quantiles(name, signal, values)


def _in_quantiles(name: str, signal: np.ndarray, values: np.ndarray) -> Check:
    cuts = np.quantile(signal, np.arange(1, BINS) / BINS)
    return _binned(name, signal, cuts.searchsorted(signal), values)


def _of_positions(study: Study, sets: Sequence[Replicates], values: np.ndarray) -> list[Check]:
    """Where on its scale a mean lies says nothing, so each of these checks is of a distance."""
    outcome, trials = study.outcome, pd.concat([one.trials for one in sets])
    stimuli, follows = trials["stimulus"].to_numpy(), np.concatenate([one.responses.follows for one in sets])
    errors = _after_events(
        study, sets, np.abs(outcome.difference(values, trials["observer_estimate"].to_numpy()))
    )
    jumps = np.abs(outcome.difference(stimuli, np.roll(stimuli, 1)))[follows]
    moves = np.abs(outcome.difference(values, np.roll(values, 1, axis=1)))[:, follows]
    reach = 4 * outcome.known["noise"]
    return [
        errors._replace(name=f"error_{errors.name}"),
        *([_in_quantiles("move_against_jump", jumps, moves)] if follows.any() else []),
        _histogram("around_outcome", outcome.difference(values, stimuli), (-reach, reach)),
    ]


def _spread(sets: Sequence[Replicates], values: np.ndarray) -> Check:
    kind, ends = sets[0].responses.kind, (0.0, 1.0)
    if kind == "choice":
        run = min(RUN, values.shape[1])
        values = values[:, : values.shape[1] // run * run].reshape(len(values), -1, run).mean(axis=2)
    elif kind == "stimulus_rt":
        ends = tuple(np.quantile(values[0], [0.005, 0.995]))
    return _histogram("spread", values, ends)


def _histogram(name: str, values: np.ndarray, ends: tuple[float, float]) -> Check:
    centres = np.linspace(*ends, RUN + 1)
    bins = ((centres[1:] + centres[:-1]) / 2).searchsorted(values)
    counts = np.array([np.bincount(row, minlength=len(centres)) for row in bins])
    return Check(name, centres, counts / values.shape[1])


def _repeats(sets: Sequence[Replicates]) -> Check:
    """Each subject's share of responses that equal the one before, with subjects in order of it."""
    shares = []
    for one in sets:
        values, follows = np.vstack([one.observed, one.simulated]), one.responses.follows[1:]
        if follows.any():
            shares.append((np.abs(np.diff(values)) < SAME)[:, follows].mean(axis=1))
    by_study = np.reshape(shares, (-1, 1 + len(sets[0].simulated))).T
    return Check("repeats", np.arange(1, len(shares) + 1), np.sort(by_study, axis=1))
