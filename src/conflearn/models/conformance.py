"""A check that anyone can run on a learner of their own."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice, product
from typing import Any

import numpy as np

from conflearn.datasets.design import Task
from conflearn.errors import LearnerError, UndefinedError
from conflearn.models.bandits.trace import BanditTrace
from conflearn.models.learner import CHOICE, Learner, Parameter
from conflearn.models.observer import Observer
from conflearn.models.registry import find_learner
from conflearn.models.trace import Trace
from conflearn.outcomes.outcome import Outcome
from conflearn.outcomes.rewards import Rewards
from conflearn.seeds import stream
from conflearn.statistic import FREQUENCY

LENGTH, CORNERS, INTERIOR = 200, 64, 8
SPLITS = (1, 2, LENGTH // 3, LENGTH - 1)  # the stimuli after which a block is altered
# Stimuli, which include a change. Some learners are chaotic at extreme values, and later magnify rounding.
MIRRORED = 70
STIMULI = ""  # the key of a block's stimuli, beside the names of all else that a learner sees
Block = dict[str, np.ndarray]
USUAL_MEAN = {"statistic": "mean", "p_change": 0.1, "noise": 10, "prior_range": (0, 300)}
USUAL_BANDIT = {"statistic": "frequency", "p_change": 0.03, "options": 2}
MISSED = 0.05  # the share of choices


def check_learner(
    model: Learner | str, seed: int = 1, *, symmetric: bool = True, task: Mapping[str, Any] | None = None
) -> str:
    """Run a learner on several sequences, at the ends of its parameters' ranges and between them.

    It must give one finite probability a stimulus, give the same on a second run, and not look ahead: its
    output at a stimulus may not depend on later ones. Swapping A and B must mirror its estimate, since which
    stimulus is called A is arbitrary. A learner that names `choice` or an input gets random ones, of 0 and 1
    and with a few missed choices, and may not look ahead at those either. With an input, no swap is tried.

    Args:
        model: a learner, or its name.
        seed: for the sequences and the parameters that are tried.
        symmetric: False is for a learner that is meant to treat A and B differently.
        task: a descriptor's `task`, for a learner of a changing mean. Reflecting the outcomes must then
            reflect its estimate, and on a circle, turning them must turn it. With `options` it is a bandit,
            in which swapping the options must swap their expected rewards.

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
        task = USUAL_MEAN if "real" in learner.takes else USUAL_BANDIT
    statistic = FREQUENCY if task is None else Task.checked(task, "task", "docs/keys.md").statistic
    learner, sequences = learner.form_for(statistic.outcome), _sequences(statistic.outcome, rng)
    settings = list(_settings(learner, rng))
    blocks = [_with_seen(stimuli, learner, statistic.outcome, rng) for stimuli in sequences]
    for values, block in product(settings, blocks):
        fault = None
        with suppress(UndefinedError):
            observer = Observer.of(learner, statistic, **values)
            fault = _fault(observer, block)
            if symmetric and not fault and set(learner.sees) <= {CHOICE}:
                opening = {name: each[:MIRRORED] for name, each in block.items()}
                fault = _asymmetry(observer, opening) or _preferred_direction(observer, opening)
        if fault:
            given = ", ".join(f"{name}={value:.6g}" for name, value in values.items())
            raise LearnerError(f"the learner {learner.name}({given}) {fault}")
    return (
        f"{learner.name} passed, on {len(sequences)} sequences at {len(settings)} settings of its parameters."
    )


def _sequences(outcome: Outcome, rng: np.random.Generator) -> list[np.ndarray]:
    """One that changes, one that never does, one that alternates, and one stimulus alone."""
    if isinstance(outcome, Rewards):
        return [each.astype(float) for each in _sequences(outcome.of_option, rng)]
    levels = np.repeat([0.2, 0.9, 0.5, 0.1], LENGTH // 4)
    others = [np.zeros(LENGTH), np.arange(LENGTH) % 2, np.ones(1)]
    if outcome.symbols:
        return [each.astype(np.int8) for each in (rng.random(LENGTH) < levels, *others)]
    noisy = levels + rng.normal(0, outcome.known["noise"] / outcome.width, LENGTH)
    return [outcome.from_shares(each) for each in (noisy, *(0.4 + each / 10 for each in others))]


def _mirrored(values: np.ndarray, outcome: Outcome) -> np.ndarray:
    """With A and B swapped, or reflected about the middle of the scale."""
    return (2 * outcome.low + outcome.width - values).astype(values.dtype)


def _with_seen(stimuli: np.ndarray, learner: Learner, outcome: Outcome, rng: np.random.Generator) -> Block:
    block = {name: rng.integers(2, size=len(stimuli)).astype(float) for name in learner.sees}
    if CHOICE in block:
        block[CHOICE] = rng.integers(max(outcome.options, 2), size=len(stimuli)).astype(float)
        block[CHOICE][rng.random(len(stimuli)) < MISSED] = np.nan
    return block | {STIMULI: stimuli + 0 * block[CHOICE] if outcome.is_bandit else stimuli}


def _other(name: str, values: np.ndarray, outcome: Outcome) -> np.ndarray:
    """The opposite stimuli, choices or inputs."""
    if name == STIMULI:
        return _mirrored(values, outcome)
    return (max(outcome.options, 2) - 1 if name == CHOICE else 1) - values


def _run(observer: Observer, block: Block) -> Trace:
    return observer.at({name: block[name] for name in observer.learner.sees}).run(block[STIMULI])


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


def _outputs(observer: Observer, block: Block) -> np.ndarray:
    """[quantity, stimulus], each from after that stimulus. A bandit's last is never used."""
    trace = _run(observer, block)
    if isinstance(trace, BanditTrace):
        return np.vstack([trace.worth, trace.confidence])[:, 1:]
    return np.stack([trace.estimate, trace.confidence])


def _differ(one: np.ndarray, other: np.ndarray, count: int) -> bool:
    """In their first so many stimuli."""
    count = min(count, one.shape[1], other.shape[1])
    return not np.allclose(one[:, :count], other[:, :count], rtol=1e-9, atol=1e-12, equal_nan=True)


def _fault(observer: Observer, block: Block) -> str | None:
    whole, outcome = _outputs(observer, block), observer.statistic.outcome
    if _differ(whole, _outputs(observer, block), LENGTH):
        return (
            "gives another output on a second run of the same stimuli; it may keep no state and draw no noise"
        )
    for seen in (n for n in SPLITS if n < len(block[STIMULI])):
        variants = {
            f"a later value of `{name}`" if name else "what comes after that stimulus": block
            | {name: np.concatenate([each[:seen], _other(name, each[seen:], outcome)])}
            for name, each in block.items()
        }
        variants["the trials after that one"] = {name: each[:seen] for name, each in block.items()}
        for cause, other in variants.items():
            if _differ(whole, _outputs(observer, other), seen):
                return f"looks ahead: its output up to index {seen - 1} depends on {cause}"
    return None


def _asymmetry(observer: Observer, block: Block) -> str | None:
    outcome = observer.statistic.outcome
    if outcome.is_bandit:
        other = block | {CHOICE: _other(CHOICE, block[CHOICE], outcome)}
        expected, swapped = (_outputs(observer, each)[:-1] for each in (block, other))
        is_symmetric = np.allclose(expected, swapped[::-1], atol=1e-6)
        return (
            None if is_symmetric else "depends on the options' order. If that is meant, pass symmetric=False"
        )
    other = {name: _other(name, each, outcome) for name, each in block.items()}
    estimate, swapped = (_run(observer, each).estimate for each in (block, other))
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


def _preferred_direction(observer: Observer, block: Block) -> str | None:
    outcome = observer.statistic.outcome
    if not outcome.is_circle:
        return None
    angle = 0.3 * outcome.period
    other = block | {STIMULI: (block[STIMULI] + angle) % outcome.period}
    estimate, turned = (_run(observer, each).estimate for each in (block, other))
    if np.abs(outcome.difference(turned, estimate + angle)).max() < 1e-6 * outcome.width:
        return None
    return (
        "depends on where the circle's 0 is; start it at the first outcome, and take errors the shorter way"
    )
