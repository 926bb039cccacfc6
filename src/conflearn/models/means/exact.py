"""Exact inference of a mean that is drawn again, now and then, from a uniform prior.

The belief is held at points that are close enough to integrate it to five digits: Gauss-Legendre nodes on a
line, and even ones on a circle. Everything here is in shares of the scale.
"""

import math
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.special import logsumexp, softmax

from conflearn.compiled import kernel
from conflearn.models import priors
from conflearn.models.elementary import exp
from conflearn.models.filters import NEGLIGIBLE, VECTORISE
from conflearn.outcomes.outcome import Outcome, shorter_way

SPACING = 1.25  # of the points, in SDs of the narrowest belief
LEAST_RUN, RUN_IN_CHUNKS = 100, 10  # that belief is of so many outcomes, or of so many mean chunks
MOST_POINTS = 20_000
LEAST_HAZARD, LEAST_EXPONENT = 1e-60, -200.0  # these keep every weight from underflowing
REACH = 8.5  # SDs, beyond which a Gaussian is under rounding error


class Problem(NamedTuple):
    """On a circle, the points turn with each block's first outcome, so that no direction is special."""

    y: np.ndarray  # the outcomes, less the origin
    origin: np.ndarray
    noise: np.ndarray
    points: np.ndarray
    prior: np.ndarray
    turns: int  # of a circle, from which an outcome can have come; 0 for a line

    @classmethod
    def of(
        cls,
        stimuli: np.ndarray,
        first: np.ndarray,
        outcome: Outcome,
        p_change: float | np.ndarray,
        noise: float | np.ndarray,
    ) -> "Problem":
        y, shares = outcome.to_shares(stimuli), np.full(len(stimuli), noise / outcome.width)
        starts = np.flatnonzero(first)
        lengths = np.diff(starts, append=len(first))
        run = max(min(lengths.max(), RUN_IN_CHUNKS / max(np.min(p_change), LEAST_HAZARD)), LEAST_RUN)
        # Gauss-Legendre nodes are furthest apart in the middle, by π / 2.
        count = math.ceil(math.sqrt(run) / shares.min() / SPACING * (1 if outcome.is_circle else np.pi / 2))
        if count > MOST_POINTS:
            raise ValueError(
                f"exact inference would need {count:,} points, past the limit of {MOST_POINTS:,}: `noise` is "
                "too small a share of the scale for blocks of this length"
            )
        if not outcome.is_circle:
            return cls(y, np.zeros(len(y)), shares, *priors.quadrature_points(count, (0.0, 1.0)), 0)
        origin, turns = y[starts].repeat(lengths), 1 + 2 * int(REACH * shares.max() + 0.5)
        return cls(
            (y - origin) % 1, origin, shares, np.arange(count) / count, np.full(count, 1 / count), turns
        )


def filtered(problem: Problem, first: np.ndarray, p_change: float | np.ndarray) -> np.ndarray:
    """[quantity, stimulus]: the estimate, its variance, the outcome's density, and P(a change there)."""
    y, origin, *others = problem
    if np.any(p_change):
        hazard = np.where(first, 1.0, np.maximum(p_change, LEAST_HAZARD))
        learned = _forward(y, hazard, *others)
    else:
        learned = _without_changes(problem, first)
    learned[0] += origin
    return learned


def chunk_starts(problem: Problem, p_change: float) -> np.ndarray:
    """For one block, [t, s] is P(the current chunk began at s | outcomes 0..t)."""
    y, _, *others = problem
    return _starts(y, p_change, *others) if p_change else np.eye(1, len(y)).repeat(len(y), axis=0)


@njit(inline="always")
def _fill_likelihood(out: np.ndarray, seen: float, noise: float, points: np.ndarray, turns: int) -> None:
    """Of the outcome at each point, times noise √(2π)."""
    scale, wraps = -0.5 / noise**2, min(turns, 1)
    for i in range(len(points)):
        error = seen - points[i] - wraps * np.rint(seen - points[i])
        out[i] = exp(max(scale * error * error, LEAST_EXPONENT))
    for turn in range(1, turns // 2 + 1):
        for i in range(len(points)):
            error = seen - points[i] - np.rint(seen - points[i])
            out[i] += exp(scale * (error - turn) ** 2) + exp(scale * (error + turn) ** 2)


@kernel(fastmath=VECTORISE, error_model="numpy")
def _forward(
    y: np.ndarray, hazard: np.ndarray, noise: np.ndarray, points: np.ndarray, prior: np.ndarray, turns: int
) -> np.ndarray:
    """posterior ∝ ((1 - hazard) posterior + hazard prior) likelihood."""
    out, weight, likelihood = np.empty((4, len(y))), prior.copy(), np.empty(len(points))
    along, across = (np.cos(2 * np.pi * points), np.sin(2 * np.pi * points)) if turns else (points, points)
    total, wraps = 1.0, min(turns, 1)
    for t in range(len(y)):
        _fill_likelihood(likelihood, y[t], noise[t], points, turns)
        kept, redrawn = (1 - hazard[t]) / total, hazard[t]
        total = changed = x = z = square = 0.0
        for i in range(len(points)):
            anew = redrawn * prior[i] * likelihood[i]
            weight[i] = w = kept * weight[i] * likelihood[i] + anew
            total, changed, x, z = total + w, changed + anew, x + w * along[i], z + w * across[i]
        mean = math.atan2(z, x) / (2 * np.pi) if turns else x / total
        for i in range(len(points)):
            square += weight[i] * (points[i] - mean - wraps * np.rint(points[i] - mean)) ** 2
        out[0, t], out[1, t] = mean, square / total
        out[2, t], out[3, t] = total / (noise[t] * math.sqrt(2 * np.pi)), changed / total
    return out


def _without_changes(problem: Problem, first: np.ndarray) -> np.ndarray:
    """In logarithms, since a place that the outcomes have ruled out may yet turn out the best."""
    y, _, noise, points, prior, turns = problem
    out, images = np.zeros((4, len(y))), np.arange(-(turns // 2), turns // 2 + 1)[:, None]
    log_weight = np.log(prior)
    for t in range(len(y)):
        errors = (shorter_way(y[t] - points, turns > 0) + images) / noise[t]
        log_likelihood = np.logaddexp.reduce(-(errors**2) / 2) - np.log(noise[t] * np.sqrt(2 * np.pi))
        joint = (np.log(prior) if first[t] else log_weight) + log_likelihood
        log_density, weight = logsumexp(joint), softmax(joint)
        mean = np.angle(weight @ np.exp(2j * np.pi * points)) / (2 * np.pi) if turns else weight @ points
        variance = weight @ shorter_way(points - mean, turns > 0) ** 2
        out[:, t], log_weight = (
            (mean, variance, np.exp(max(log_density, -700)), first[t]),
            joint - log_density,
        )
    return out


@kernel(fastmath=VECTORISE, error_model="numpy")
def _starts(
    y: np.ndarray, p_change: float, noise: np.ndarray, points: np.ndarray, prior: np.ndarray, turns: int
) -> np.ndarray:
    """The same filter, with the weights of each start kept apart. Starts that have died out are dropped."""
    starts, weight = np.zeros((len(y), len(y))), np.empty((len(y), len(points)))
    likelihood, oldest, total = np.empty(len(points)), 0, 1.0
    for t in range(len(y)):
        _fill_likelihood(likelihood, y[t], noise[t], points, turns)
        weight[t] = prior
        for s in range(oldest, t + 1):
            factor, mass = (1 - p_change) / total if s < t else p_change, 0.0
            for i in range(len(points)):
                weight[s, i] = w = max(weight[s, i] * factor * likelihood[i], 1e-200)
                mass += w
            starts[t, s] = mass
        total = starts[t].sum()
        starts[t] /= total
        while starts[t, oldest] < NEGLIGIBLE * p_change:
            oldest += 1
    return starts
