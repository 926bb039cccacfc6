"""The hierarchical observer that does not know how often changes come, and infers that too."""

from typing import Any

import numpy as np

from conflearn.models.beliefs import RateMixture, likelihoods
from conflearn.models.checks import checked_option
from conflearn.models.inference import OPTIONS
from conflearn.models.learner import Learner
from conflearn.models.learners import hierarchical
from conflearn.statistic import Statistic

RATES = tuple(2 ** (-k / 2) for k in range(20))


def infer(
    stimuli: np.ndarray, first: np.ndarray, statistic: Statistic, rates: tuple[float, ...], **options: Any
) -> RateMixture:
    """The rates are equally likely at first, and then weighed by how likely each makes the stimuli."""
    own = [hierarchical.infer(stimuli, first, statistic, p_change=rate, **options) for rate in rates]
    moments, ahead = np.array([each.moments for each in own]), np.array([each.ahead for each in own])
    steps = np.log(np.maximum(likelihoods(ahead[:, 0], stimuli, first, 1.0), np.finfo(float).tiny))
    evidence = np.hstack(
        [block.cumsum(axis=1) for block in np.split(steps, np.flatnonzero(first)[1:], axis=1)]
    )
    weights = np.exp(evidence - evidence.max(axis=0))
    weights /= weights.sum(axis=0)
    mixed, mixed_ahead = (np.einsum("rmst,rt->mst", each, weights) for each in (moments, ahead))
    return RateMixture(
        mixed,
        own[0].prior_moments,
        options["lookahead"],
        mixed_ahead=mixed_ahead,
        rates=rates,
        rate_posterior=weights.T,
    )


VOLATILITY = Learner("volatility", infer, {}, {"rates": RATES, **OPTIONS}, checked_option, configured=True)
