"""Posterior predictive checks: does the fitted model behave as the subjects do?

Each check sums up a study's responses as a few numbers. The same numbers from simulations of the study show
what the model expects.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from conflearn.fitting.checks.bandit import bandit_checks
from conflearn.fitting.checks.replicates import Replicates, played_again, replicates, schedule_played
from conflearn.fitting.checks.summaries import LAGS, RUN, Check, histogram, sorted_repeats
from conflearn.fitting.posterior import Posterior
from conflearn.models.learner import CHOICE
from conflearn.responses.model import varies
from conflearn.study import Study

BINS = 8
SURPRISING = 0.97  # the quantile of the observer's surprise that stands in for a change, if none is known
SAME = 1e-9
COLUMNS = ["model", "response", "check", "x", "observed", "simulated", "low", "high", "outside"]


def predictive_checks(posterior: Posterior) -> pd.DataFrame:
    tables = []
    for kind, check in _checks(posterior):
        known = np.isfinite(check.values[0]) & np.isfinite(check.values[1:]).any(axis=0)
        observed, simulated = check.values[0, known], check.values[1:, known]
        middle, low, high = np.nanquantile(simulated, [0.5, 0.025, 0.975], axis=0).reshape(3, -1)
        table = pd.DataFrame(
            {"x": check.x[known], "observed": observed, "simulated": middle, "low": low, "high": high}
        )
        is_outside = (observed < low - SAME) | (observed > high + SAME)
        tables.append(
            table.assign(model=posterior.model, response=kind, check=check.name, outside=is_outside)
        )
    table = pd.concat(tables, ignore_index=True)[COLUMNS]
    return table.assign(converged=posterior.converged, **schedule_played(posterior))


def _checks(posterior: Posterior) -> list[tuple[str, Check]]:
    study, kinds = posterior.task.study, posterior.task.response_models
    count = study.config.group_fits.replicates
    if study.outcome.is_bandit:
        played = played_again(posterior, count)
        return [(kind, check) for kind in kinds for check in bandit_checks(study, kind, played)]
    found = list(replicates(posterior, count))
    if CHOICE in posterior.observer.learner.sees and CHOICE in kinds:
        played = played_again(posterior, count)
        found = [_on_own_choices(one, played) for one in found]
    return [
        (kind, check)
        for kind in kinds
        for check in _of_responses(study, kind, [one for one in found if one.responses.kind == kind])
    ]


def _on_own_choices(one: Replicates, played: Mapping[str, np.ndarray]) -> Replicates:
    """Each simulation has beliefs of its own, so none of them serves as the signal."""
    values = played[one.responses.kind][1:, one.trials.index]
    simulated = (values == 0).astype(float) if one.responses.kind == CHOICE else values
    return one._replace(simulated=simulated, signal=np.zeros(len(one.signal)))


def _of_responses(study: Study, kind: str, sets: Sequence[Replicates]) -> list[Check]:
    values = np.hstack([np.vstack([one.observed, one.simulated]) for one in sets])
    if kind == "estimate" and not study.outcome.is_probability:
        checks = _of_positions(study, sets, study.outcome.from_shares(values))
    else:
        checks = [_after_events(study, sets, values), _against_belief(sets, values), _spread(sets, values)]
    return (
        checks if kind == "stimulus_rt" else [*checks, _repeats(sets)]
    )  # two times are equal only by rounding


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
        histogram("around_outcome", outcome.difference(values, stimuli), (-reach, reach)),
    ]


def _spread(sets: Sequence[Replicates], values: np.ndarray) -> Check:
    kind, ends = sets[0].responses.kind, (0.0, 1.0)
    if kind == "choice":
        run = min(RUN, values.shape[1])
        values = values[:, : values.shape[1] // run * run].reshape(len(values), -1, run).mean(axis=2)
    elif kind == "stimulus_rt":
        ends = tuple(np.quantile(values[0], [0.005, 0.995]))
    return histogram("spread", values, ends)


def _repeats(sets: Sequence[Replicates]) -> Check:
    """Each subject's share of responses that equal the one before, with subjects in order of it."""
    shares = []
    for one in sets:
        values, follows = np.vstack([one.observed, one.simulated]), one.responses.follows[1:]
        if follows.any():
            shares.append((np.abs(np.diff(values)) < SAME)[:, follows].mean(axis=1))
    return sorted_repeats(np.reshape(shares, (-1, 1 + len(sets[0].simulated))).T)
