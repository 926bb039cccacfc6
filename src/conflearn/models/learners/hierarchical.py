"""The ideal observer of a task whose mean changes, or whose probabilities all change together."""

from dataclasses import replace
from typing import Any

import numpy as np

from conflearn.models.beliefs import Posterior
from conflearn.models.checks import checked_option
from conflearn.models.inference import OPTIONS, scheduled, upcoming
from conflearn.models.learner import Learner, Parameter
from conflearn.models.means.beliefs import MeanBeliefs
from conflearn.models.means.exact import Problem, filtered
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
    expects_changes=True,
)


def infer_mean(
    stimuli: np.ndarray,
    first: np.ndarray,
    statistic: Statistic,
    p_change: float | np.ndarray,
    noise: float | np.ndarray,
) -> MeanBeliefs:
    problem = Problem.of(stimuli, first, statistic.outcome, p_change, noise)
    return MeanBeliefs.of_shares(filtered(problem, first, p_change), statistic.outcome, noise)


HIERARCHICAL.also(
    replace(
        HIERARCHICAL,
        infer=infer_mean,
        # People often move as if nearly every outcome were a change.
        parameters={"p_change": replace(HIERARCHICAL.parameters["p_change"], low=0.001, high=0.99)},
        options={},
        skips_detail=False,
        takes=("real",),
    )
)
