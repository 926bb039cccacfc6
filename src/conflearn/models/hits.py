"""A heuristic for confidence that needs no inference: count the recent predictions that were right."""

import numpy as np

from conflearn.outcomes.outcome import Outcome

RECENT = 3  # predictions


def recent_hits(
    outcome: Outcome, estimates: np.ndarray, stimuli: np.ndarray, first: np.ndarray
) -> np.ndarray:
    """[lag, stimulus]: 1 if the stimulus so many back was a hit for the estimate before it, and 0 if not.

    There is an estimate after every stimulus. Nothing foretold a block's first, or those before it, and they
    count as misses.
    """
    hits = np.where(first, 0.0, outcome.is_hit(np.roll(estimates, 1), stimuli))
    place = np.arange(len(first))
    in_block = place - np.maximum.accumulate(place * first)
    return np.array([np.where(in_block >= lag, np.roll(hits, lag), 0.0) for lag in range(RECENT)])
