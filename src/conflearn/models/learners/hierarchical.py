"""The ideal observer of a task whose probabilities all change together."""

from typing import Any

import numpy as np

from conflearn.models.beliefs import Posterior
from conflearn.models.checks import checked_option
from conflearn.models.inference import OPTIONS, scheduled, upcoming
from conflearn.models.learner import Learner, Parameter
from conflearn.statistic import Statistic


def infer(
    stimuli: np.ndarray, first: np.ndarray, statistic: Statistic, lookahead: bool, **options: Any
) -> Posterior:
    inference = scheduled(first, statistic, **options)
    moments = inference.run(stimuli, first, np.full(len(stimuli), inference.hazard))
    return Posterior(moments, inference.prior_moments, lookahead, upcoming(inference.hazard, first))


HIERARCHICAL = Learner(
    "hierarchical",
    infer,
    {
        "p_change": Parameter(
            1e-4,
            0.9,
            log=True,
            default=1 / 75,
            meaning="the assumed chance of a change at each stimulus",
        )
    },
    OPTIONS,
    checked_option,
    configured=True,
    skips_detail=True,
    switches=True,
)
