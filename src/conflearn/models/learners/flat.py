"""A learner with no notion of change: it counts the stimuli, and old counts fade."""

import numpy as np

from conflearn.models import filters
from conflearn.models.beliefs import Posterior
from conflearn.models.checks import checked_option
from conflearn.models.learner import Learner, Parameter
from conflearn.statistic import Statistic


def infer(
    stimuli: np.ndarray, first: np.ndarray, statistic: Statistic, leak: float, prior_count: float
) -> Posterior:
    moments = filters.leaky_counts(stimuli, first, statistic.order, leak, prior_count)
    opening = prior_count or filters.OPENING_COUNT
    return Posterior(moments, (0.5, 0.5 * (opening + 1) / (2 * opening + 1)))


FLAT = Learner(
    "flat",
    infer,
    {"leak": Parameter(1, 1000, log=True, default=20.3, setting="leak_range")},
    {"prior_count": 1.0},
    checked_option,
    configured=True,
)
