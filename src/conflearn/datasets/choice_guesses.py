"""Guess a column of choices, and whether they predict a stimulus or earn a reward, for a draft."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.guesses import numbers, words
from conflearn.outcomes.rewards import MOST_OPTIONS

CHOICES = r"(.* )?choices?|chosen( .*)?|action|arm|door|deck"
REWARDS = r"(.* )?(rewards?|feedback|points|payoff)|win|won"
OUTCOMES = r"(.* )?outcomes?"  # of a choice, or what a choice predicts
USUAL_RATE = "1/30"


def choice_columns(values: Mapping[str, pd.Series]) -> list[str]:
    named = [name for name in values if re.fullmatch(CHOICES, words(name))]
    fitting = [name for name in named if 2 <= len(_labels(values[name])) <= MOST_OPTIONS]
    return [name for name in fitting if words(name) == "choice"] or fitting


def reward_columns(values: Mapping[str, pd.Series], choice: str, stimulus: str | None) -> list[str]:
    """None, if the choices are of the stimulus."""
    if stimulus and _predicts(values[choice], values[stimulus]):
        return []
    ranks = [
        [name for name in values if re.fullmatch(pattern, words(name))] for pattern in (REWARDS, OUTCOMES)
    ]
    plain = [name for rank in ranks for name in rank if " " not in words(name)]
    return plain[:1] or ranks[0] or ranks[1]


def has_same_coding(choices: pd.Series, stimuli: pd.Series) -> bool:
    return _labels(choices) == _labels(stimuli)


def guessed_choice_timing(choices: pd.Series, stimuli: pd.Series) -> str:
    """A prediction that is made before its row's stimulus goes more with the one above."""
    own, above = (_agreement(choices, stimuli, lag) for lag in (0, 1))
    return "before" if above > own else "after"


def guessed_bandit(choices: pd.Series, rewards: pd.Series) -> dict[str, Any]:
    """Its `task`. Most of the difference between an option's successive rewards is noise."""
    rewards = rewards[rewards.index.isin(choices.index)]
    amounts = numbers(rewards)
    if len(_labels(rewards)) <= 2 or len(amounts) != len(rewards):
        return {"statistic": "frequency", "p_change": USUAL_RATE}
    steps = pd.Series(amounts).groupby(cells.each(choices[rewards.index], cells.key)).diff().dropna()
    noise = np.clip(np.sqrt(np.mean(steps**2) / 2), np.ptp(amounts) / 100, np.ptp(amounts) / 2.1)
    ends = [float(f"{end:.3g}") for end in (amounts.min(), amounts.max())]
    return {"statistic": "mean", "p_change": USUAL_RATE, "noise": float(f"{noise:.2g}"), "prior_range": ends}


def _labels(column: pd.Series) -> set[str]:
    return set(map(cells.key, column.unique()))


def _is_first_label(column: pd.Series) -> pd.Series:
    keys = pd.Series(cells.each(column, cells.key), column.index)
    return 2.0 * (keys == keys.min()) - 1


def _agreement(choices: pd.Series, stimuli: pd.Series, lag: int) -> float:
    return float((_is_first_label(choices) * _is_first_label(stimuli).shift(lag)).mean())


def _predicts(choices: pd.Series, stimuli: pd.Series) -> bool:
    """Where the name leaves it open, a stimulus draws the next choice to itself, and a reward to the last."""
    if not has_same_coding(choices, stimuli):
        return False
    if not re.fullmatch(f"{REWARDS}|{OUTCOMES}", words(str(stimuli.name))):
        return True
    chosen, seen = _is_first_label(choices), _is_first_label(stimuli)
    follows = max(abs(np.nan_to_num(chosen.corr(seen.shift(lag)))) for lag in (1, 2))
    return follows > abs(np.nan_to_num((chosen * chosen.shift()).corr(seen.shift())))
