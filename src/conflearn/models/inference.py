"""The filter that suits a prior and a rate of change."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from conflearn.models import filters, priors, unchanging
from conflearn.models.checks import FULL_RANGE
from conflearn.statistic import Statistic

# State updates (a few minutes' worth) past which quadrature is refused.
MAX_QUADRATURE_WORK = 3e11
OPTIONS = {"grid": None, "prior_range": FULL_RANGE, "lookahead": False}
UNIFORM_MOMENTS = (1 / 2, 1 / 3)
Range = tuple[float, float]


class Inference(NamedTuple):
    """A filter with its prior, and the rate at which θ is drawn again from that prior."""

    run: Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
    prior_moments: tuple[float, float]
    hazard: float


def inference_for(
    first: np.ndarray, statistic: Statistic, p_change: float, grid: int | None, prior_range: Range
) -> Inference:
    if p_change == 0:
        return _without_changes(statistic, grid, prior_range)
    if grid is None and prior_range == FULL_RANGE:
        return Inference(partial(filters.beta_mixture, order=statistic.order), UNIFORM_MOMENTS, p_change)
    if grid is None:
        points = _quadrature(first, statistic, p_change, prior_range)
    else:
        points = priors.grid_points(grid, prior_range)
    theta, prior = priors.states(points, statistic)
    # Moving to any *other* state of a grid equals drawing from all of them slightly more often.
    hazard = p_change if grid is None else p_change * len(prior) / (len(prior) - 1)
    moments = (float(prior @ theta[0]), float(prior @ theta[0] ** 2))
    return Inference(
        partial(filters.discrete_states, order=statistic.order, theta=theta, prior=prior), moments, hazard
    )


def _without_changes(statistic: Statistic, grid: int | None, prior_range: Range) -> Inference:
    if grid is None and prior_range == FULL_RANGE:
        return Inference(
            lambda stimuli, first, _: filters.leaky_counts(stimuli, first, statistic.order, np.inf, 1.0),
            UNIFORM_MOMENTS,
            hazard=0.0,
        )
    if grid is None:
        points, support = priors.quadrature_points(unchanging.NODES, FULL_RANGE), prior_range
        theta, prior = priors.quadrature_points(2, prior_range)
    else:
        theta, prior = points = priors.grid_points(grid, prior_range)
        support = None
    return Inference(
        lambda stimuli, first, _: unchanging.counted(stimuli, first, statistic.order, *points, support),
        (float(prior @ theta), float(prior @ theta**2)),
        hazard=0.0,
    )


def _quadrature(
    first: np.ndarray, statistic: Statistic, p_change: float, prior_range: Range
) -> priors.Points:
    longest_block = int(np.diff(np.flatnonzero(first), append=len(first)).max())
    # The prior gives a chunk of 60 / p_change stimuli a probability of exp(-60).
    count = priors.node_count(min(longest_block, 60 / p_change))
    if longest_block * count ** len(statistic.contexts) > MAX_QUADRATURE_WORK:
        raise ValueError(
            f"exact inference with a prior_range is too slow for a block of {longest_block} stimuli at "
            f"p_change={p_change:g}; set grid, or use the full range"
        )
    return priors.quadrature_points(count, prior_range)
