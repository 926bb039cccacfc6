"""Newton's method in a trust region, for many problems in step, so that one sweep serves them all.

It works on angles: a coordinate's share of its range is sin²(angle). A bound then needs no special care,
since an optimum on it is an ordinary minimum in the angle.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from conflearn.compiled import kernel

PROBE = 2e-5  # the spacing of the finite differences, in radians
FIRST_RADIUS, MOST_RADIUS, LEAST_RADIUS = 0.15, 0.5, 1e-6
PRUNE_STEPS = 30  # a run ends if so many steps like its next would not bring it within the margin
MOST_STEPS = 100

Errors = Callable[[np.ndarray, np.ndarray], np.ndarray]  # of [run, probe, coordinate] shares, and problems


class Tolerances(NamedTuple):
    """When a run ends."""

    gain: float  # once its next step promises less than this
    margin: float  # once it cannot come this near to the least error of its problem
    distance: float  # once it is this near to a better run of its problem, in radians
    relative: bool  # are the first two shares of the error?


def descend(
    errors_at: Errors,
    shares: np.ndarray,
    problems: np.ndarray,
    tolerances: Tolerances,
    steps: int = MOST_STEPS,
) -> tuple[np.ndarray, np.ndarray]:
    """From each [run, coordinate] start to a local minimum of that run's problem, and its error.

    The error is infinite for a run that joined a better one, or never found a defined point.
    """
    runs, size = shares.shape
    offsets, to_quadratic = _stencil(size)
    trial = np.arcsin(np.sqrt(shares.clip(0, 1)))
    angles, errors, promised = trial.copy(), np.full(runs, np.inf), np.zeros(runs)
    radii, model, active = np.full(runs, FIRST_RADIUS), np.zeros((runs, 2 + size, size)), np.arange(runs)
    for _ in range(steps):
        probed = errors_at(np.sin(trial[active, None] + offsets) ** 2, problems[active])
        _judge(active, probed, to_quadratic, trial, angles, errors, promised, radii, model)
        active = _propose(active, problems, tolerances, trial, angles, errors, promised, radii, model)
        if not len(active):
            break
    # The last step needs no derivatives. Near a minimum, it leaves about the square of what it promised.
    last = np.flatnonzero(errors < np.inf)
    if len(last):
        reached = errors_at(np.sin(trial[last, None]) ** 2, problems[last])[:, 0]
        better = reached < errors[last]
        angles[last[better]], errors[last[better]] = trial[last[better]], reached[better]
    return np.sin(angles) ** 2, errors


def hessian(errors_at: Callable[[np.ndarray], np.ndarray], point: np.ndarray) -> np.ndarray:
    """By finite differences. `errors_at` takes [probe, coordinate] points."""
    offsets, to_quadratic = _stencil(len(point))
    errors = errors_at(point + offsets)
    if not np.isfinite(errors).all():  # the point is at the edge of where the errors are defined
        return np.zeros((len(point), len(point)))
    return to_quadratic[1:] @ (errors - errors[0])


@cache
def _stencil(size: int) -> tuple[np.ndarray, np.ndarray]:
    """The fewest offsets that fix a quadratic, and the map from their errors to its gradient and Hessian."""
    unit, pairs = np.eye(size), list(combinations_with_replacement(range(size), 2))
    offsets = np.array([0 * unit[0], *unit, *(-unit[i] if i == j else unit[i] + unit[j] for i, j in pairs)])
    terms = [offsets[:, i] * offsets[:, j] / (1 + (i == j)) for i, j in pairs]
    solved = np.linalg.inv(np.column_stack([np.ones(len(offsets)), offsets, *terms])).round(6)
    to_quadratic = np.empty((1 + size, size, len(offsets)))
    to_quadratic[0] = solved[1 : 1 + size] / PROBE
    for (i, j), row in zip(pairs, solved[1 + size :], strict=True):
        to_quadratic[1 + i, j] = to_quadratic[1 + j, i] = row / PROBE**2
    return PROBE * offsets, to_quadratic


@kernel(error_model="numpy")
def _judge(
    active: np.ndarray,
    probed: np.ndarray,
    to_quadratic: np.ndarray,
    trial: np.ndarray,
    angles: np.ndarray,
    errors: np.ndarray,
    promised: np.ndarray,
    radii: np.ndarray,
    model: np.ndarray,
) -> None:
    """Take each step that helped, and set the radius by how well the step kept its promise.

    model[run] holds the slope and the curvature along each of the Hessian's axes, and then those axes.
    """
    size = trial.shape[1]
    quadratic = np.empty((1 + size, size))
    for index, run in enumerate(active):
        gain, length = errors[run] - probed[index, 0], 0.0
        for i in range(size):
            length = max(length, abs(trial[run, i] - angles[run, i]))
        if not (gain > 0 and np.isfinite(probed[index].sum())):
            if gain > 0 and not length:  # a start at the edge of where the errors are defined stays there
                errors[run] = probed[index, 0]
            radii[run] = length / 4
            continue
        if length and gain < promised[run] / 4:
            radii[run] = length / 2
        elif gain > promised[run] * 3 / 4:
            radii[run] = min(max(radii[run], 2 * length), MOST_RADIUS)
        errors[run] = probed[index, 0]
        quadratic[:] = 0
        for i, j, probe in np.ndindex(to_quadratic.shape):
            quadratic[i, j] += to_quadratic[i, j, probe] * (probed[index, probe] - errors[run])
        curvatures, axes = np.linalg.eigh(quadratic[1:])
        for i in range(size):
            angles[run, i], model[run, 0, i], model[run, 1, i] = trial[run, i], 0, curvatures[i]
            for j in range(size):
                model[run, 0, i] += quadratic[0, j] * axes[j, i]
                model[run, 2 + i, j] = axes[j, i]


@kernel(error_model="numpy")
def _propose(
    active: np.ndarray,
    problems: np.ndarray,
    tolerances: Tolerances,
    trial: np.ndarray,
    angles: np.ndarray,
    errors: np.ndarray,
    promised: np.ndarray,
    radii: np.ndarray,
    model: np.ndarray,
) -> np.ndarray:
    """Along each axis, the quadratic's least point within the radius. Returns the runs that go on."""
    size, going, count = trial.shape[1], np.empty_like(active), 0
    for run in active:
        promised[run], radius = 0, radii[run]
        for j in range(size):
            trial[run, j] = angles[run, j]
        for i in range(size):
            slope, curvature = model[run, 0, i], model[run, 1, i]
            step = -slope / curvature if abs(slope) < curvature * radius else -np.copysign(radius, slope)
            promised[run] -= step * (slope + step * curvature / 2)
            for j in range(size):
                trial[run, j] += step * model[run, 2 + i, j]
        least = errors[run]
        for other in range(len(errors)):
            if problems[other] == problems[run] and errors[other] < errors[run]:
                least, distance = min(least, errors[other]), 0.0
                for j in range(size):
                    distance = max(distance, abs(_folded(angles[run, j]) - _folded(angles[other, j])))
                errors[run] = np.inf if distance < tolerances.distance else errors[run]
        margin = tolerances.margin * (least if tolerances.relative else 1.0)
        is_worthwhile = errors[run] - PRUNE_STEPS * promised[run] < least + margin
        enough = tolerances.gain * (errors[run] if tolerances.relative else 1.0)
        enough *= min(radius / FIRST_RADIUS, 1)  # a short step promises little
        if promised[run] > enough and radius > LEAST_RADIUS and is_worthwhile:
            going[count], count = run, count + 1
    return going[:count]


@kernel()
def best_apart(shares: np.ndarray, errors: np.ndarray, most: int, distance: float) -> np.ndarray:
    """The best points that differ from every better one by more than `distance` in some coordinate."""
    chosen, left = np.empty(most, np.int64), errors.copy()
    for count in range(most):
        chosen[count] = best = left.argmin()
        if left[best] == np.inf:
            return chosen[:count]
        for other in range(len(left)):
            is_near = True
            for j in range(shares.shape[1]):
                is_near &= abs(shares[other, j] - shares[best, j]) <= distance
            left[other] = np.inf if is_near else left[other]
    return chosen


@kernel()
def _folded(angle: float) -> float:
    """The angle from 0 to π/2 that gives the same share."""
    return abs(angle - np.pi * np.rint(angle / np.pi))
