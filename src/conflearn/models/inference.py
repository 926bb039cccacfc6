"""The filter that suits a prior and a rate of change."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from conflearn.models import filters, priors, unchanging, wide
from conflearn.models.checks import FULL_RANGE
from conflearn.models.counts import count
from conflearn.statistic import Statistic

MAX_WORK = 3e11  # state updates in a block, which is a few minutes' worth
MAX_WIDE_WORK = 2e10  # a block of 100,000 of two stimuli
MAX_STATES = 4_000_000
# The exact filter's time is quadratic in the longest stretch that shows no change.
LONG_BLOCK, MAX_STRETCH = 200_000, 30_000
OPTIONS = {"grid": None, "prior_range": FULL_RANGE, "lookahead": False}
UNIFORM_MOMENTS = (1 / 2, 1 / 3)
Range = tuple[float, float]


class Inference(NamedTuple):
    """A filter with its prior, and the rate at which θ is drawn again from that prior."""

    run: Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
    prior_moments: tuple[float, float]
    hazard: float | np.ndarray


def scheduled(
    first: np.ndarray, statistic: Statistic, p_change: float | np.ndarray, **options: Any
) -> Inference:
    """With one rate, or one for each stimulus. The filter must suit the lowest."""
    if not isinstance(p_change, np.ndarray):
        return inference_for(first, statistic, p_change, **options)
    lowest = max(p_change.min(), 1e-12)
    inference = inference_for(first, statistic, lowest, **options)
    return inference._replace(hazard=inference.hazard / lowest * p_change)


def upcoming(hazard: float | np.ndarray, first: np.ndarray) -> float | np.ndarray:
    """The rate before each next stimulus."""
    return (
        np.where(np.roll(first, -1), hazard, np.roll(hazard, -1))
        if isinstance(hazard, np.ndarray)
        else hazard
    )


def inference_for(
    first: np.ndarray,
    statistic: Statistic,
    p_change: float,
    grid: int | None,
    prior_range: Range,
    detailed: np.ndarray | None = None,
) -> Inference:
    """Where `detailed` is false, the filter need give no more than the estimate."""
    if statistic.is_wide:
        return _wide(first, statistic, p_change, grid, prior_range)
    if grid is not None:
        _check_grid(first, int(grid) ** (len(statistic.contexts) if p_change else 1), grid)
    if p_change == 0:
        return _without_changes(statistic, grid, prior_range)
    if grid is None and prior_range == FULL_RANGE:
        return Inference(partial(_exact, order=statistic.order), UNIFORM_MOMENTS, p_change)
    if grid is None:
        theta, prior = priors.states(_quadrature(first, statistic, p_change, prior_range), statistic)
    else:
        theta, prior = priors.grid_states(grid, prior_range, statistic)
    # Moving to any *other* state of a grid equals drawing from all of them slightly more often.
    hazard = p_change if grid is None else p_change * len(prior) / (len(prior) - 1)
    moments = (float(prior @ theta[0]), float(prior @ theta[0] ** 2))

    def run(stimuli: np.ndarray, first: np.ndarray, hazards: np.ndarray) -> np.ndarray:
        rows = np.ones(len(stimuli), dtype=bool) if detailed is None else detailed
        return filters.discrete_states(stimuli, first, hazards, rows, statistic.order, theta, prior)

    return Inference(run, moments, hazard)


def _wide(
    first: np.ndarray, statistic: Statistic, p_change: float, grid: int | None, prior_range: Range
) -> Inference:
    symbols, contexts, longest = statistic.symbols, len(statistic.contexts), _longest_block(first)
    points, hazard, moments = None, p_change, (1 / symbols, 2 / symbols / (symbols + 1))
    if grid is not None or prior_range != FULL_RANGE:
        if symbols > 2:
            raise ValueError("grid and prior_range are for two stimuli; with more, inference is exact")
        _check_grid(first, grid or 1, grid or 1)
        nodes = priors.node_count(min(longest, 60 / p_change) if p_change else longest)
        points = (
            priors.grid_points(grid, prior_range) if grid else priors.quadrature_points(nodes, prior_range)
        )
        moments = (float(points[1] @ points[0]), float(points[1] @ points[0] ** 2))
        hazard /= 1 - float(len(points[0])) ** -contexts if grid else 1
    elif p_change == 0:
        return Inference(lambda stimuli, first, _: count(stimuli, first, statistic).moments, moments, 0.0)
    if longest**2 * (symbols + (len(points[0]) if points else 0)) > MAX_WIDE_WORK:
        raise ValueError(
            f"a block of {longest:,} stimuli is past the limit for the hierarchical model of a higher "
            "order or of more stimuli, whose time grows as the square of a block's length"
        )

    def run(stimuli: np.ndarray, first: np.ndarray, hazards: np.ndarray) -> np.ndarray:
        before, after = (
            each(stimuli, first).astype(np.int64) for each in (statistic.before, statistic.after)
        )
        return wide.chunk_mixture(stimuli, before, after, first, hazards, symbols, contexts, points)

    return Inference(run, moments, hazard)


def _longest_block(first: np.ndarray) -> int:
    return int(np.diff(np.flatnonzero(first), append=len(first)).max(initial=0))


def _check_grid(first: np.ndarray, states: int, grid: int) -> None:
    if states > MAX_STATES or (len(first) * states > MAX_WORK and _longest_block(first) * states > MAX_WORK):
        raise ValueError(
            f"grid={grid} gives {states:,} states, past the limit of {MAX_STATES:,}, or of {MAX_WORK:.0e} "
            "updates a block; use a smaller grid, or none for exact inference"
        )


def _exact(stimuli: np.ndarray, first: np.ndarray, hazard: np.ndarray, order: int) -> np.ndarray:
    is_long = len(first) > LONG_BLOCK and _longest_block(first) > LONG_BLOCK
    moments = filters.beta_mixture(stimuli, first, hazard, order, MAX_STRETCH if is_long else len(first))
    if moments.shape[2] < len(stimuli):
        raise ValueError(
            f"the {MAX_STRETCH:,} stimuli before index {moments.shape[2]:,} show no change, which is past "
            f"the limit for exact inference in a block of over {LONG_BLOCK:,}; set p_change=0 if there are "
            "none, or else grid=20"
        )
    return moments


def _without_changes(statistic: Statistic, grid: int | None, prior_range: Range) -> Inference:
    if grid is None and prior_range == FULL_RANGE:
        return Inference(
            lambda stimuli, first, _: count(stimuli, first, statistic).moments,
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
    longest_block = _longest_block(first)
    # The prior gives a chunk of 60 / p_change stimuli a probability of exp(-60).
    nodes = priors.node_count(min(longest_block, 60 / p_change))
    if longest_block * nodes ** len(statistic.contexts) > MAX_WORK:
        raise ValueError(
            f"exact inference with a prior_range is too slow for a block of {longest_block} stimuli at "
            f"p_change={p_change:g}; set grid, or use the full range"
        )
    return priors.quadrature_points(nodes, prior_range)
