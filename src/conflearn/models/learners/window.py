"""A learner that counts the latest stimuli, and has forgotten all others."""

from dataclasses import replace

import numpy as np

from conflearn.compiled import kernel
from conflearn.models.checks import checked_option
from conflearn.models.counts import count
from conflearn.models.learner import Learner, Parameter
from conflearn.models.means.averages import mean_and_variance, summands
from conflearn.models.means.beliefs import MeanBeliefs
from conflearn.statistic import Statistic

WINDOW = Learner(
    "window",
    count,
    {"length": Parameter(1, 200, log=True, whole=True, meaning="how many of the last stimuli are counted")},
    {"prior_count": 1.0},
    checked_option,
    configured=True,
)


def infer_mean(
    stimuli: np.ndarray, first: np.ndarray, statistic: Statistic, length: float, noise: float | np.ndarray
) -> MeanBeliefs:
    outcome = statistic.outcome
    shares = np.full(len(stimuli), noise / outcome.width)
    learned = _averages(outcome.to_shares(stimuli), first, int(length), shares, outcome.is_circle)
    return MeanBeliefs.of_shares(learned, outcome, noise)


@kernel(error_model="numpy")
def _averages(
    y: np.ndarray, first: np.ndarray, length: int, noise: np.ndarray, is_circle: bool
) -> np.ndarray:
    out, count, one, other = np.empty((2, len(y))), 0, 0.0, 0.0
    for t in range(len(y)):
        if first[t]:
            count, one, other = 0, 0.0, 0.0
        new = summands(y[t], is_circle)
        old = summands(y[t - length], is_circle) if count == length else (0.0, 0.0)
        count, one, other = min(count + 1, length), one + new[0] - old[0], other + new[1] - old[1]
        out[0, t], out[1, t] = mean_and_variance(count, one, other, noise[t], is_circle)
    return out


WINDOW.also(
    replace(
        WINDOW,
        infer=infer_mean,
        parameters={"length": replace(WINDOW.parameters["length"], high=50)},
        options={},
        takes=("real",),
    )
)
