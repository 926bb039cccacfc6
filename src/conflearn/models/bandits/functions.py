"""Run a user's function that learns all of a bandit's options at once."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from conflearn.errors import LearnerError
from conflearn.models.bandits.beliefs import BanditBeliefs
from conflearn.models.bandits.recursions import BINARY_NOISE
from conflearn.models.calls import called, of_the_task, on_trials
from conflearn.models.learner import CHOICE
from conflearn.statistic import Statistic


def infer_options(
    function: Callable[..., Any],
    of_task: Sequence[str],
    rewards: np.ndarray,
    first: np.ndarray,
    statistic: Statistic,
    /,
    **values: Any,
) -> BanditBeliefs:
    outcome = statistic.outcome
    noise = np.full(len(first), values.pop("noise") if outcome.known else BINARY_NOISE)
    expected = np.full((len(first), outcome.options), 0.5)
    for start, end in pairwise([*np.flatnonzero(first).tolist(), len(first)]):
        block = slice(start, end)
        given = on_trials(values, block) | of_the_task(of_task, outcome, noise[block])
        returned = called(function, rewards[block].copy(), given | {"options": outcome.options}, start)
        after = _checked(returned, (end - start, outcome.options), start)
        expected[start + 1 : end] = outcome.to_shares(after[:-1])
    return BanditBeliefs(outcome, values[CHOICE], expected.T)


def _checked(returned: Any, shape: tuple[int, int], start: int) -> np.ndarray:
    try:
        after = np.asarray(returned, dtype=float)
    except (TypeError, ValueError):
        after = np.empty(0)
    if after.shape != shape:
        raise LearnerError(
            f"must return one array with a row for each of the {shape[0]} trials, and a column for each "
            f"of the {shape[1]} options",
            start,
        )
    if not np.isfinite(after).all():
        index = np.isfinite(after).all(axis=1).argmin()
        raise LearnerError(f"returned no number at index {index}; a missed trial's reward is NaN", start)
    return after
