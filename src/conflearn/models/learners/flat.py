"""A learner with no notion of change: it counts the stimuli, and old counts fade."""

from dataclasses import replace

import numpy as np

from conflearn.models.checks import checked_option
from conflearn.models.counts import count
from conflearn.models.learner import Learner, Parameter
from conflearn.models.means.averages import mean_and_variance, summands
from conflearn.models.recursions import recursion

FLAT = Learner(
    "flat",
    count,
    {
        "leak": Parameter(
            1,
            1000,
            log=True,
            default=20.3,
            meaning="the length of memory, in stimuli; a higher value means less forgetting",
        )
    },
    {"prior_count": 1.0},
    checked_option,
    configured=True,
    switches=True,
)


@FLAT.also
@recursion(takes=("real",), leak=replace(FLAT.parameters["leak"], low=0.2, high=100, default=2))
def of_a_mean(
    y: np.ndarray, fresh: np.ndarray, cell: np.ndarray, is_circle: bool, noise: np.ndarray, leak: np.ndarray
) -> np.ndarray:
    """A leaky mean and a leaky spread: each outcome's weight falls by exp(-1 / leak) at each later one."""
    settings, decay = leak.shape[1], np.exp(-1 / leak)
    out, sums = np.empty((2, len(y), settings)), np.empty((3, settings))
    counts, ones, others = sums[0], sums[1], sums[2]
    for t, seen in enumerate(y):
        c, (one, other) = cell[t], summands(seen, is_circle)
        if fresh[t]:
            sums[:] = 0.0
        for k in range(settings):
            counts[k] = counts[k] * decay[c, k] + 1
            ones[k] = ones[k] * decay[c, k] + one
            others[k] = others[k] * decay[c, k] + other
        for k in range(settings):
            out[0, t, k], out[1, t, k] = mean_and_variance(counts[k], ones[k], others[k], noise[t], is_circle)
    return out
