"""The learning models: each turns blocks of stimuli into a posterior."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from conflearn.observers import filters, priors, unchanging
from conflearn.observers.checks import FULL_RANGE
from conflearn.observers.trace import Posterior

# State updates (a few minutes' worth) past which quadrature is refused.
MAX_QUADRATURE_WORK = 3e11
Range = tuple[float, float]


class _Inference(NamedTuple):
    """A filter with its prior, and the rate at which θ is drawn again from that prior."""

    run: Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
    prior_moments: tuple[float, float]
    hazard: float


def _inference(
    first: np.ndarray, transitions: bool, p_change: float, grid: int | None, prior_range: Range
) -> _Inference:
    if p_change == 0:
        return _without_changes(transitions, grid, prior_range)
    if grid is None and prior_range == FULL_RANGE:
        return _Inference(partial(filters.beta_mixture, transitions=transitions), (1 / 2, 1 / 3), p_change)
    if grid is None:
        points = _quadrature(first, transitions, p_change, prior_range)
    else:
        points = priors.grid_points(grid, prior_range)
    theta, prior = priors.states(points, transitions)
    # Moving to any *other* state of a grid equals drawing from all of them slightly more often.
    hazard = p_change if grid is None else p_change * len(prior) / (len(prior) - 1)
    moments = (float(prior @ theta[0]), float(prior @ theta[0] ** 2))
    return _Inference(
        partial(filters.discrete_states, transitions=transitions, theta=theta, prior=prior), moments, hazard
    )


def _without_changes(transitions: bool, grid: int | None, prior_range: Range) -> _Inference:
    if grid is None and prior_range == FULL_RANGE:
        return _Inference(
            lambda stimuli, first, _: filters.leaky_counts(stimuli, first, transitions, np.inf, 1.0),
            (1 / 2, 1 / 3),
            hazard=0.0,
        )
    if grid is None:
        points, support = priors.quadrature_points(unchanging.NODES, FULL_RANGE), prior_range
        theta, prior = priors.quadrature_points(2, prior_range)
    else:
        theta, prior = points = priors.grid_points(grid, prior_range)
        support = None
    return _Inference(
        lambda stimuli, first, _: unchanging.counted(stimuli, first, transitions, *points, support),
        (float(prior @ theta), float(prior @ theta**2)),
        hazard=0.0,
    )


def _quadrature(first: np.ndarray, transitions: bool, p_change: float, prior_range: Range) -> priors.Points:
    longest_block = int(np.diff(np.flatnonzero(first), append=len(first)).max())
    # The prior gives a chunk of 60 / p_change stimuli a probability of exp(-60).
    count = priors.node_count(min(longest_block, 60 / p_change))
    if longest_block * count ** (1 + transitions) > MAX_QUADRATURE_WORK:
        raise ValueError(
            f"exact inference with a prior_range is too slow for a block of {longest_block} stimuli at "
            f"p_change={p_change:g}; set grid, or use the full range"
        )
    return priors.quadrature_points(count, prior_range)


def hierarchical(
    stimuli: np.ndarray,
    first: np.ndarray,
    transitions: bool,
    p_change: float,
    grid: int | None,
    prior_range: Range,
) -> Posterior:
    """All probabilities change together."""
    inference = _inference(first, transitions, p_change, grid, prior_range)
    moments = inference.run(stimuli, first, np.full(len(stimuli), inference.hazard))
    return Posterior(moments, inference.prior_moments, inference.hazard)


def uncoupled(stimuli: np.ndarray, first: np.ndarray, transitions: bool, **options: Any) -> Posterior:
    """Each transition probability has its own changes, which happen whether or not it is observed."""
    if not transitions:
        return hierarchical(stimuli, first, transitions, **options)
    inference = _inference(first, False, **options)
    after_a, after_b = (_track_alone(stimuli, first, context, inference) for context in (0, 1))
    is_a = stimuli == 0
    moments = np.stack([np.where(is_a, after_a, after_b), np.where(is_a, after_b, after_a)], axis=1)
    return Posterior(np.ascontiguousarray(moments), inference.prior_moments, inference.hazard)


def _track_alone(stimuli: np.ndarray, first: np.ndarray, context: int, inference: _Inference) -> np.ndarray:
    """Learn one transition probability as a frequency, and let it drift to the prior while unseen."""
    prior = np.array(inference.prior_moments)[:, None]
    is_shown = (np.roll(stimuli, 1) == context) & ~first
    shown = np.flatnonzero(is_shown)
    if not len(shown):
        return np.repeat(prior, len(stimuli), axis=1)
    block, now = np.cumsum(first), np.arange(len(stimuli))
    survival = (1 - inference.hazard) ** np.arange(np.diff(shown, prepend=0, append=len(stimuli)).max() + 1)
    restarts = np.diff(block[shown], prepend=0) > 0
    learned = inference.run(stimuli[shown], restarts, 1 - survival[np.diff(shown, prepend=0)])[:, 0]
    latest = np.cumsum(is_shown) - 1
    known = (latest >= 0) & (block[shown[latest]] == block)
    kept = known * survival[np.where(known, now - shown[latest], 0)]
    return prior + kept * (learned[:, latest] - prior)


def flat(
    stimuli: np.ndarray, first: np.ndarray, transitions: bool, leak: float, prior_count: float
) -> Posterior:
    """No notion of change: old observations fade."""
    moments = filters.leaky_counts(stimuli, first, transitions, leak, prior_count)
    opening = prior_count or filters.OPENING_COUNT
    return Posterior(moments, (0.5, 0.5 * (opening + 1) / (2 * opening + 1)), hazard=0.0)


class Model(NamedTuple):
    infer: Callable[..., Posterior]
    parameter: str  # the free one, which fits adjust
    defaults: dict[str, Any]  # every option that applies


_CHANGE_OPTIONS = {"grid": None, "prior_range": FULL_RANGE, "lookahead": False}
MODELS = {
    "hierarchical": Model(hierarchical, "p_change", {"p_change": 1 / 75, **_CHANGE_OPTIONS}),
    "uncoupled": Model(uncoupled, "p_change", {"p_change": 1 / 150, **_CHANGE_OPTIONS}),
    "flat": Model(flat, "leak", {"leak": 20.3, "prior_count": 1.0}),
}
