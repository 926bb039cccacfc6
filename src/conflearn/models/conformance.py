"""A check that anyone can run on a learner of their own."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice, product
from typing import Any

import numpy as np

from conflearn.datasets.design import Task
from conflearn.errors import LearnerError, UndefinedError
from conflearn.models.learner import Learner, Parameter
from conflearn.models.observer import Observer
from conflearn.models.registry import find_learner
from conflearn.outcomes.outcome import Outcome
from conflearn.seeds import stream
from conflearn.statistic import FREQUENCY

LENGTH, CORNERS, INTERIOR = 200, 64, 8
MIRRORED = 70  # stimuli, which include a change
USUAL_MEAN = {"statistic": "mean", "p_change": 0.1, "noise": 10, "prior_range": (0, 300)}


def check_learner(
    model: Learner | str, seed: int = 1, *, symmetric: bool = True, task: Mapping[str, Any] | None = None
) -> str:
    """Run a learner on several sequences, at the ends of its parameters' ranges and between them.

    It must give one finite probability a stimulus, give the same on a second run, and not look ahead: its
    output at a stimulus may not depend on later ones. Swapping A and B must mirror its estimate, since which
    stimulus is called A is arbitrary.

    Args:
        model: a learner, or its name.
        seed: for the sequences and the parameters that are tried.
        symmetric: False is for a learner that is meant to treat A and B differently.
        task: a descriptor's `task`, for a learner of a changing mean. Reflecting the outcomes must then
            reflect its estimate, and on a circle, turning them must turn it.

    Returns:
        A sentence that says what was tried.

    Raises:
        ValueError: at the first fault, with the parameters that show it.

    Example:
        >>> check_learner("flat")
        'flat passed, on 4 sequences at 10 settings of its parameters.'
    """
    learner, rng = find_learner(model), stream(seed, "check learner")
    if task is None and "symbols" not in learner.takes:
        task = USUAL_MEAN
    statistic = FREQUENCY if task is None else Task.checked(task, "task", "docs/keys.md").statistic
    learner, sequences = learner.form_for(statistic.outcome), _sequences(statistic.outcome, rng)
    settings = list(_settings(learner, rng))
    for values, stimuli in product(settings, sequences):
        fault = None
        with suppress(UndefinedError):
            observer = Observer.of(learner, statistic, **values)
            fault = _fault(observer, stimuli)
            if symmetric and not fault:
                fault = _asymmetry(observer, stimuli) or _preferred_direction(observer, stimuli)
        if fault:
            given = ", ".join(f"{name}={value:.6g}" for name, value in values.items())
            raise LearnerError(f"the learner {learner.name}({given}) {fault}")
    return (
        f"{learner.name} passed, on {len(sequences)} sequences at {len(settings)} settings of its parameters."
    )


def _sequences(outcome: Outcome, rng: np.random.Generator) -> list[np.ndarray]:
    """One that changes, one that never does, one that alternates, and one stimulus alone."""
    levels = np.repeat([0.2, 0.9, 0.5, 0.1], LENGTH // 4)
    others = [np.zeros(LENGTH), np.arange(LENGTH) % 2, np.ones(1)]
    if outcome.symbols:
        return [each.astype(np.int8) for each in (rng.random(LENGTH) < levels, *others)]
    noisy = levels + rng.normal(0, outcome.known["noise"] / outcome.width, LENGTH)
    return [outcome.from_shares(each) for each in (noisy, *(0.4 + each / 10 for each in others))]


def _mirrored(values: np.ndarray, outcome: Outcome) -> np.ndarray:
    """With A and B swapped, or reflected about the middle of the scale."""
    return (2 * outcome.low + outcome.width - values).astype(values.dtype)


def _settings(learner: Learner, rng: np.random.Generator) -> Iterator[dict[str, float]]:
    ranges = learner.parameters
    for corner in islice(product(*((each.low, each.high) for each in ranges.values())), CORNERS):
        yield dict(zip(ranges, corner, strict=True))
    for _ in range(INTERIOR if ranges else 0):
        yield {name: _drawn(each, rng) for name, each in ranges.items()}


def _drawn(parameter: Parameter, rng: np.random.Generator) -> float:
    low, high = parameter.low, parameter.high
    value = np.exp(rng.uniform(np.log(low), np.log(high))) if parameter.log else rng.uniform(low, high)
    return round(value) if parameter.whole else value


def _fault(observer: Observer, stimuli: np.ndarray) -> str | None:
    def output(block: np.ndarray) -> np.ndarray:
        trace = observer.run(block)
        return np.stack([trace.estimate, trace.confidence])

    def differs(one: np.ndarray, other: np.ndarray) -> bool:
        return not np.allclose(one, other, rtol=1e-9, atol=1e-12, equal_nan=True)

    whole = output(stimuli)
    if differs(whole, output(stimuli)):
        return (
            "gives another output on a second run of the same stimuli; it may keep no state and draw no noise"
        )
    for seen in (n for n in (1, 2, LENGTH // 3, LENGTH - 1) if n < len(stimuli)):
        flipped = np.concatenate([stimuli[:seen], _mirrored(stimuli[seen:], observer.statistic.outcome)])
        if any(differs(whole[:, :seen], output(other)[:, :seen]) for other in (flipped, stimuli[:seen])):
            return f"looks ahead: its output up to index {seen - 1} depends on what comes after that stimulus"
    return None


def _asymmetry(observer: Observer, stimuli: np.ndarray) -> str | None:
    """Only the opening counts: some learners are chaotic at extreme values, and magnify rounding errors."""
    opening, outcome = stimuli[:MIRRORED], observer.statistic.outcome
    estimate, swapped = (observer.run(each).estimate for each in (opening, _mirrored(opening, outcome)))
    mirrored = _mirrored(estimate, outcome)
    differing = np.flatnonzero(np.abs(outcome.difference(swapped, mirrored)) > 1e-6 * outcome.width)
    if not len(differing):
        return None
    index = differing[0]
    cause, change = "which stimulus is called A", "A and B swapped"
    if not outcome.symbols:
        cause, change = "which way the scale runs", "the outcomes reflected"
    return (
        f"depends on {cause}: at index {index} it gives {estimate[index]:.4g}, and with {change} "
        f"{swapped[index]:.4g}, where {mirrored[index]:.4g} would mirror it. If that is meant, pass "
        "symmetric=False"
    )


def _preferred_direction(observer: Observer, stimuli: np.ndarray) -> str | None:
    opening, outcome = stimuli[:MIRRORED], observer.statistic.outcome
    if not outcome.is_circle:
        return None
    angle = 0.3 * outcome.period
    estimate, turned = (observer.run(each).estimate for each in (opening, (opening + angle) % outcome.period))
    if np.abs(outcome.difference(turned, estimate + angle)).max() < 1e-6 * outcome.width:
        return None
    return (
        "depends on where the circle's 0 is; start it at the first outcome, and take errors the shorter way"
    )
