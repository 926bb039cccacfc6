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


def find_streaks(stimuli: np.ndarray, first: np.ndarray, coupled: Trace, rules: StreakRules) -> Streaks:
    """Long runs within a block. One is suspicious if confidence in its repetition falls on average."""
    start = np.flatnonzero(first | (stimuli != np.roll(stimuli, 1)))
    end = np.append(start[1:], len(stimuli)) - 1
    openings = np.flatnonzero(first)
    preceded_by = start - openings[np.searchsorted(openings, start, side="right") - 1]
    ends_block = np.append(first[start[1:]], True)
    keep = (end - start + 1 >= rules.least_length) & (preceded_by >= rules.after_stimulus) & ~ends_block
    start, end = start[keep], end[keep]
    return Streaks(start, end, coupled.confidence[end] < coupled.confidence[start])
