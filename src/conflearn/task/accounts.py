"""Rival accounts of what a subject reads out, before any noise."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from conflearn.config import Config, Detection
from conflearn.datasets import layout
from conflearn.datasets.descriptor import Descriptor, Task
from conflearn.errors import InputError, UndefinedError
from conflearn.models.changes.chunks import ChunkPosterior
from conflearn.models.changes.detections import detect_changes, samples_since
from conflearn.models.checks import FULL_RANGE
from conflearn.models.choice import naming_subject
from conflearn.models.learner import Learner
from conflearn.models.learners.uncoupled import UNCOUPLED
from conflearn.models.observer import Observer
from conflearn.models.registry import find_learner
from conflearn.models.trace import binary_entropy

ALTERED = ("mapped", "heuristic", "random")
ACCOUNTS = ("hierarchical", "flat", "uncoupled", *ALTERED)


@dataclass(frozen=True)
class Signals:
    """One value a question. No confidence means that it is mapped from the subject's own estimate."""

    estimate: np.ndarray
    confidence: np.ndarray | None


def account_observer(model: str | Learner, task: Task, config: Config) -> Observer:
    """A built-in observer knows the task's true rate and its full prior, whatever the analysis assumes."""
    learner = find_learner(model)
    rate = task.p_change / (len(task.statistic.contexts) if learner is UNCOUPLED else 1)
    return Observer.from_shared(
        learner, task.statistic, dict(config.observer) | {"p_change": rate, "prior_range": None}
    )


def account_signals(
    account: str | Learner,
    design: pd.DataFrame,
    descriptor: Descriptor,
    config: Config,
    parameters: Mapping[str, float] | None = None,
) -> Signals:
    """An account is a learner, or one of those that alter the hierarchical observer's answers."""
    task, asked = descriptor.task, layout.is_question(design)
    stimuli, first = layout.encoded_stimuli(design), layout.block_starts(design)
    special = account.casefold() if isinstance(account, str) and account.casefold() in ALTERED else None
    if special == "random":
        return Signals(np.full(asked.sum(), 0.5), np.zeros(asked.sum()))
    observer = account_observer(
        find_learner("hierarchical" if special else account, descriptor.projects), task, config
    )
    try:
        with naming_subject(design):
            trace = Observer.of(observer.learner, task.statistic, **_with(observer, parameters)).run(
                stimuli, first
            )
    except ValueError as error:
        raise (
            error if isinstance(error, InputError) else InputError(f"{descriptor.path}: {error}")
        ) from error.__cause__
    if special != "heuristic":
        is_mapped = special == "mapped" or np.isnan(trace.confidence).all()
        return Signals(trace.estimate[asked], None if is_mapped else trace.confidence[asked])
    if task.statistic.generative[0] not in design:
        raise InputError(f"{descriptor.path}: the heuristic account needs the generative probabilities")
    rules, blocks = config.detection, [stimuli[block] for block in layout.slices(first)]
    samples = [
        samples_since(b, task.statistic, ideal_detections(b, task, rules, rules.threshold)) for b in blocks
    ]
    factors = (
        -trace.revision,
        np.log1p(np.concatenate(samples)),
        -binary_entropy(layout.generative_after(design, stimuli)),
    )
    subject = design["subject"].cat.codes.to_numpy()[asked]
    return Signals(trace.estimate[asked], np.sum([standardise(f[asked], subject) for f in factors], axis=0))


def own_signals(design: pd.DataFrame, observers: Sequence[Observer]) -> Signals:
    """Each subject has an observer of their own. One on whose stimuli it is undefined gives no response."""
    stimuli, first = layout.encoded_stimuli(design), layout.block_starts(design)
    subjects = layout.slices(np.diff(design["subject"].cat.codes.to_numpy(), prepend=-1) != 0)
    signals = np.full((2, len(design)), np.nan)
    for observer, rows in zip(observers, subjects, strict=True):
        with suppress(UndefinedError):
            trace = observer.run(stimuli[rows], first[rows])
            signals[:, rows] = trace.estimate, trace.confidence
    estimate, confidence = signals[:, layout.is_question(design)]
    return Signals(estimate, None if np.isnan(confidence).all() else confidence)


def _with(observer: Observer, parameters: Mapping[str, float] | None) -> dict[str, Any]:
    return {name: value for name, value in observer.options.items() if value is not None} | dict(
        parameters or {}
    )


def ideal_detections(stimuli: np.ndarray, task: Task, rules: Detection, threshold: float) -> np.ndarray:
    posterior = ChunkPosterior.infer(stimuli, task.statistic, task.p_change, FULL_RANGE)
    return detect_changes(posterior.change_map(rules.window), threshold, rules.merge_distance)


def standardise(values: np.ndarray, subject: np.ndarray) -> np.ndarray:
    """Z-scores within subjects; 0 where a subject's values are constant."""
    count = np.bincount(subject)[subject]
    centred = values - np.bincount(subject, values)[subject] / count
    spread = np.sqrt(np.bincount(subject, centred**2)[subject] / count)
    return centred / np.where(spread > 0, spread, 1)
