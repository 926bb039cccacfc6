"""A bandit's schedule: each option's true chance of a win, or its mean reward, on each trial."""

import numpy as np
import pandas as pd

from conflearn.config import Config
from conflearn.datasets import layout
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.design import Task
from conflearn.datasets.names import SCHEDULE, SEEN_CHOICE
from conflearn.models.bandits.beliefs import of_chosen
from conflearn.outcomes.rewards import Rewards

OF_PLAY = ("reward", *SCHEDULE)  # the columns that come with a bandit's simulated choices
DRAWN = (
    "The data give no schedule of rewards, so simulated subjects play one that is drawn from the `task`; "
    "docs/bandits.md says how to give the true one."
)


def has_schedule(trials: pd.DataFrame) -> bool:
    return SCHEDULE[0] in trials


def schedule_label(trials: pd.DataFrame, descriptor: Descriptor) -> dict[str, str]:
    """The column by which a result says what simulated subjects on these trials played."""
    if not descriptor.is_bandit:
        return {}
    return {"schedule": "the study's own" if has_schedule(trials) else "drawn from the task"}


def drawn_schedule(
    trials: pd.DataFrame, task: Task, config: Config, rng: np.random.Generator
) -> pd.DataFrame:
    """At a change, a mean is drawn anywhere in its range, and a chance in the `probability_range`."""
    outcome = task.statistic.outcome
    assert isinstance(outcome, Rewards)
    clocks = outcome.options if task.changes == "independent" else 1
    changes = rng.random((len(trials), clocks)) < _on_each_trial(trials, task, "p_change")
    changes |= layout.block_starts(trials)[:, None]
    ends = (
        config.design.probability_range if outcome.is_binary else (outcome.low, outcome.low + outcome.width)
    )
    drawn = rng.uniform(*ends, (len(trials), outcome.options))
    latest = np.maximum.accumulate(changes * np.arange(len(trials))[:, None])
    return pd.DataFrame(drawn[latest, np.arange(outcome.options)], trials.index, SCHEDULE[: outcome.options])


def offered_rewards(trials: pd.DataFrame, task: Task, rng: np.random.Generator) -> np.ndarray:
    """[trial, option]: what each would give, if it were chosen. A trial that showed no reward gives none."""
    outcome = task.statistic.outcome
    assert isinstance(outcome, Rewards)
    schedule = trials[list(SCHEDULE[: outcome.options])].to_numpy(dtype=float)
    if outcome.is_binary:
        rewards = np.where(np.isnan(schedule), np.nan, rng.random(schedule.shape) < schedule)
    else:
        rewards = rng.normal(schedule, _on_each_trial(trials, task, "noise"))
    if "reward" in trials:
        rewards[trials["reward"].isna()] = np.nan
    return rewards


def played_at_random(design: pd.DataFrame, task: Task, rng: np.random.Generator) -> pd.DataFrame:
    """A planned design needs some choices, and a bandit their rewards, for a learner to be tuned on."""
    choices = rng.integers(task.statistic.outcome.options, size=len(design)).astype(float)
    if task.statistic.outcome.is_bandit:
        design = design.assign(reward=of_chosen(offered_rewards(design, task, rng), choices))
    return design.assign(**{SEEN_CHOICE: choices})


def _on_each_trial(trials: pd.DataFrame, task: Task, key: str) -> np.ndarray | float:
    if levels := task.by_condition.get(key):
        return trials[levels.by].map(levels.values).to_numpy(dtype=float)[:, None]
    return getattr(task, key)
