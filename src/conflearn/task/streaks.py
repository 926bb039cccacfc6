"""Streaks of one stimulus, and whether they suggest a change."""

from typing import NamedTuple

import numpy as np

from conflearn.config import StreakRules
from conflearn.models.trace import Trace

KINDS = ("suspicious", "non_suspicious")


class Streaks(NamedTuple):
    """Questions go on the other stimulus, at start - 1 and end + 1."""

    start: np.ndarray
    end: np.ndarray  # the last repetition
    suspicious: np.ndarray

    def take(self, chosen: np.ndarray) -> "Streaks":
        return Streaks(self.start[chosen], self.end[chosen], self.suspicious[chosen])

    def change_in(self, values: np.ndarray) -> np.ndarray:
        """After the streak minus before it."""
        return values[self.end + 1] - values[self.start - 1]


def long_runs(stimuli: np.ndarray, first: np.ndarray, rules: StreakRules) -> tuple[np.ndarray, np.ndarray]:
    """The first and last stimulus of each run that is long enough, and has room for its two questions."""
    start = np.flatnonzero(first | (stimuli != np.roll(stimuli, 1)))
    end = np.append(start[1:], len(stimuli)) - 1
    ends_block = np.append(first[start[1:]], True)
    is_long = (end - start + 1 >= rules.least_length) & ~ends_block
    start, end = start[is_long], end[is_long]
    openings = np.flatnonzero(first)
    preceded_by = start - openings[np.searchsorted(openings, start, side="right") - 1]
    is_late = preceded_by >= rules.after_stimulus
    return start[is_late], end[is_late]


def classified(start: np.ndarray, end: np.ndarray, confidence: np.ndarray) -> Streaks:
    """A run is suspicious if the coupled observer's confidence in its repetition falls on average."""
    return Streaks(start, end, confidence[end] < confidence[start])


def find_streaks(stimuli: np.ndarray, first: np.ndarray, coupled: Trace, rules: StreakRules) -> Streaks:
    return classified(*long_runs(stimuli, first, rules), coupled.confidence)
