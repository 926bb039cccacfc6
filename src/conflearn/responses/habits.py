"""Signs, in the estimates alone, that a slider starts from where it was left."""

from collections.abc import Collection

import numpy as np

from conflearn.responses.models.sticky import stays
from conflearn.responses.observations import Responses

# A slider stays if this share of estimates repeat beyond chance: on average, or in any one subject.
STAYS_ON_AVERAGE, STAYS_IN_ONE = 0.1, 0.5
LAGS = 8  # stimuli, on which an estimate is regressed
ERRORS = 3  # standard errors, by which an earlier stimulus must outweigh the latest


def slider_stays(estimates: Collection[Responses]) -> bool:
    """Do these subjects leave their estimate where it was more often than their choice of values explains?"""
    excess = [_repeats_beyond_chance(responses) for responses in estimates]
    return bool(excess) and bool(np.mean(excess) > STAYS_ON_AVERAGE or max(excess) > STAYS_IN_ONE)


def _repeats_beyond_chance(responses: Responses) -> float:
    counts = np.unique(responses.values, return_counts=True)[1]
    pairs = len(responses) * (len(responses) - 1)
    if not responses.follows.any():
        return 0.0
    return stays(responses).sum() / responses.follows.sum() - np.sum(counts * (counts - 1)) / pairs


def slider_lags(estimates: np.ndarray, stimuli: np.ndarray, trial: np.ndarray) -> bool:
    """Do estimates of a frequency follow an earlier stimulus more than the latest?

    A learner weighs the latest most, so such a lag is the slider's. The arrays have one entry a trial, with
    NaN where there is no estimate.
    """
    rows = np.flatnonzero(~np.isnan(estimates) & (trial >= LAGS))
    if len(rows) < 10 * LAGS:
        return False
    design = np.column_stack([np.ones(len(rows)), stimuli[rows[:, None] - np.arange(LAGS)] == 0])
    inverse = np.linalg.pinv(design.T @ design)
    weights = inverse @ design.T @ estimates[rows]
    noise = np.var(estimates[rows] - design @ weights)
    contrasts = np.eye(1 + LAGS)[[2, 3]] - np.eye(1 + LAGS)[1]  # one and two stimuli back, less the latest
    errors = np.sqrt(noise * np.diag(contrasts @ inverse @ contrasts.T))
    return bool((contrasts @ weights > ERRORS * errors).any())
