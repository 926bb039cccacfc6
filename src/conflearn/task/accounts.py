"""Rival accounts of what a subject reads out, before any noise."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from conflearn.config import Config, Detection
from conflearn.datasets import layout
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.design import Task
from conflearn.errors import InputError, UndefinedError
from conflearn.models.changes.chunks import ChunkPosterior
from conflearn.models.changes.detections import detect_changes, samples_since
from conflearn.models.checks import FULL_RANGE
from conflearn.models.choice import naming_subject, observer_of_task
from conflearn.models.learner import Learner
from conflearn.models.observer import Observer
from conflearn.models.registry import find_learner
from conflearn.models.trace import Trace, binary_entropy

ALTERED = ("mapped", "heuristic", "random")
ACCOUNTS = ("hierarchical", "flat", "uncoupled", *ALTERED)


@dataclass(frozen=True)
class Signals:
    """No confidence means that it is mapped from the subject's own estimate."""

    estimate: np.ndarray  # at each question
    confidence: np.ndarray | None
    probabilities: np.ndarray  # [row, stimulus], on every row
    surprise: np.ndarray

    @classmethod
    def joined(cls, parts: Sequence["Signals"]) -> "Signals":
        confidences = [
            np.nan * part.estimate if part.confidence is None else part.confidence for part in parts
        ]
        return cls(
            np.concatenate([part.estimate for part in parts]),
            None if all(part.confidence is None for part in parts) else np.concatenate(confidences),
            np.concatenate([part.probabilities for part in parts]),
            np.concatenate([part.surprise for part in parts]),
        )


def signals_of(trace: Trace, asked: np.ndarray) -> Signals:
    confidence = None if np.isnan(trace.confidence).all() else trace.confidence[asked]
    return Signals(trace.estimate[asked], confidence, trace.probabilities, trace.surprise)


def _constant(design: pd.DataFrame, symbols: int, value: float) -> Signals:
    at_questions, everywhere = np.full(layout.is_question(design).sum(), value), np.full(len(design), value)
    return Signals(at_questions, 0 * at_questions, np.tile(everywhere[:, None], symbols), 0 * everywhere)


def account_observer(model: str | Learner, task: Task, config: Config) -> Observer:
    """A built-in observer knows the task's true rate and its full prior, whatever the analysis assumes."""
    return observer_of_task(
        find_learner(model), task, task.statistic, dict(config.observer) | {"prior_range": None}
    )


def account_signals(
    account: str | Learner | Observer,
    design: pd.DataFrame,
    descriptor: Descriptor,
    config: Config,
    parameters: Mapping[str, float] | None = None,
) -> Signals:
    """An account is a learner, or one of those that alter the hierarchical observer's answers."""
    task, asked = descriptor.task, layout.is_question(design)
    special = account.casefold() if isinstance(account, str) and account.casefold() in ALTERED else None
    if special == "random":
        return _constant(design, task.statistic.symbols, 1 / task.statistic.symbols)
    if not isinstance(account, Observer):
        learner = find_learner("hierarchical" if special else account, descriptor.projects)
        account = account_observer(learner, task, config)
    try:
        with naming_subject(design):
            trace = account.but(**parameters or {}).over(design)
    except ValueError as error:
        raise (
            error if isinstance(error, InputError) else InputError(f"{descriptor.path}: {error}")
        ) from error.__cause__
    signals = signals_of(trace, asked)
    if special != "heuristic":
        return replace(signals, confidence=None) if special == "mapped" else signals
    if task.statistic.is_wide or task.statistic.generative[0] not in design:
        raise InputError(f"{descriptor.path}: the heuristic account needs the generative probabilities")
    stimuli, first = layout.encoded_stimuli(design), layout.block_starts(design)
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
    return replace(signals, confidence=np.sum([standardise(f[asked], subject) for f in factors], axis=0))


def own_signals(design: pd.DataFrame, observers: Sequence[Observer]) -> Signals:
    """Each subject has an observer of their own. One on whose stimuli it is undefined gives no response."""
    subjects, parts = layout.slices(np.diff(design["subject"].cat.codes.to_numpy(), prepend=-1) != 0), []
    for observer, rows in zip(observers, subjects, strict=True):
        own = design.iloc[rows]
        try:
            parts.append(signals_of(observer.over(own), layout.is_question(own)))
        except UndefinedError:
            parts.append(replace(_constant(own, observer.statistic.symbols, np.nan), confidence=None))
    return Signals.joined(parts)


def ideal_detections(stimuli: np.ndarray, task: Task, rules: Detection, threshold: float) -> np.ndarray:
    posterior = ChunkPosterior.infer(stimuli, task.statistic, task.p_change, FULL_RANGE)
    return detect_changes(posterior.change_map(rules.window), threshold, rules.merge_distance)


def standardise(values: np.ndarray, subject: np.ndarray) -> np.ndarray:
    """Z-scores within subjects; 0 where a subject's values are constant."""
    count = np.bincount(subject)[subject]
    centred = values - np.bincount(subject, values)[subject] / count
    spread = np.sqrt(np.bincount(subject, centred**2)[subject] / count)
    return centred / np.where(spread > 0, spread, 1)
