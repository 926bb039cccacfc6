"""What is compared between a bandit's subjects and those simulated from a fit, who earn their own rewards."""

from collections.abc import Mapping

import numpy as np

from conflearn.datasets.names import SCHEDULE
from conflearn.fitting.checks.summaries import LAGS, Check, histogram, sorted_repeats
from conflearn.study import Study
from conflearn.task.schedules import has_schedule

MEMORY = 6  # trials back, at which a reward's effect is shown
REWARD_BINS = 6


def bandit_checks(study: Study, kind: str, played: Mapping[str, np.ndarray]) -> list[Check]:
    """`played` has [study, trial] arrays of the choices, the rewards and any confidence."""
    choices, rewards = played["choice"], played["reward"]
    if kind == "confidence":
        ratings = played["confidence"]
        return [
            _by_last_reward("after_reward", study, rewards, ratings),
            histogram("spread", ratings, (0.0, 1.0)),
            _repeats(study, ratings),
        ]
    return [
        _by_last_reward("stay_after_reward", study, rewards, _is_same(study, choices, 1)),
        _memory(study, choices, rewards),
        *([_best_after_change(study, choices)] if has_schedule(study.table) else []),
        _repeats(study, choices),
    ]


def _earlier(study: Study, values: np.ndarray, lag: int) -> np.ndarray:
    return np.where(study.table["trial"].to_numpy() > lag, np.roll(values, lag, axis=1), np.nan)


def _is_same(study: Study, values: np.ndarray, lag: int) -> np.ndarray:
    differences = values - _earlier(study, values, lag)
    return np.where(np.isnan(differences), np.nan, np.abs(differences) < 1e-9)


def _mean_where(values: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """Of each study; NaN if it has no such trial."""
    chosen = chosen & ~np.isnan(values)
    with np.errstate(invalid="ignore"):
        return np.sum(values, axis=1, where=chosen) / chosen.sum(axis=1)


def _by_last_reward(name: str, study: Study, rewards: np.ndarray, values: np.ndarray) -> Check:
    last = _earlier(study, rewards, 1)
    real = last[0][~np.isnan(last[0])]
    cuts = np.unique(np.quantile(real, np.arange(1, REWARD_BINS) / REWARD_BINS))
    cuts = cuts[cuts < real.max()] if len(np.unique(real)) > 2 else real.mean(keepdims=True)
    bins = np.where(np.isnan(last), -1, np.searchsorted(cuts, last))
    present = np.unique(bins[0][bins[0] >= 0])
    x = np.array([last[0][bins[0] == each].mean() for each in present])
    return Check(name, x, np.transpose([_mean_where(values, bins == each) for each in present]))


def _memory(study: Study, choices: np.ndarray, rewards: np.ndarray) -> Check:
    """How much more often a choice is made again after a reward above the mean than after one below."""
    lags, effects = np.arange(1, MEMORY + 1), []
    for lag in lags.tolist():
        is_same, news = _is_same(study, choices, lag), _earlier(study, rewards, lag) - np.nanmean(rewards[0])
        effects.append(_mean_where(is_same, news > 0) - _mean_where(is_same, news <= 0))
    return Check("reward_memory", lags, np.transpose(effects))


def _best_after_change(study: Study, choices: np.ndarray) -> Check:
    """A block's start counts as a change of the best option."""
    best = study.table.filter(SCHEDULE).ffill().to_numpy().argmax(axis=1)
    place = np.arange(len(best))
    lag = place - np.maximum.accumulate(place * (study.first | (best != np.roll(best, 1))))
    bins = np.searchsorted(LAGS, lag, "right") - 1
    is_best = np.where(np.isnan(choices), np.nan, choices == best)
    x = np.array([lag[bins == each].mean() for each in np.unique(bins)])
    return Check(
        "best_after_change", x, np.transpose([_mean_where(is_best, bins == each) for each in np.unique(bins)])
    )


def _repeats(study: Study, values: np.ndarray) -> Check:
    is_same = _is_same(study, values, 1)
    shares = [_mean_where(is_same[:, rows], np.array(True)) for rows in study.subject_rows.values()]
    return sorted_repeats(
        np.transpose([own for own in shares if not np.isnan(own[0])]).reshape(len(values), -1)
    )
