"""Rival accounts of what a subject reads out, before any noise."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from conflearn.datasets import layout
from conflearn.datasets.descriptor import Task
from conflearn.observers.checks import FULL_RANGE
from conflearn.observers.chunks import ChunkPosterior
from conflearn.observers.detections import detect_changes, samples_since
from conflearn.observers.observer import Observer
from conflearn.observers.trace import binary_entropy
from conflearn.settings import Config

ACCOUNTS = ("hierarchical", "flat", "uncoupled", "mapped", "heuristic", "random")


@dataclass(frozen=True)
class Signals:
    """One value a question. No confidence means that it is mapped from the subject's own estimate."""

    estimate: np.ndarray
    confidence: np.ndarray | None


def account_observer(account: str, task: Task, config: Config) -> Observer:
    if account == "flat":
        return Observer.from_shared("flat", task.statistic, config["observer"])
    inference = {name: config["observer"][name] for name in ("grid", "lookahead")}
    if account == "uncoupled" and task.transitions:
        return Observer.of("uncoupled", task.statistic, p_change=task.p_change / 2, **inference)
    return Observer.of("hierarchical", task.statistic, p_change=task.p_change, **inference)


def account_signals(account: str, design: pd.DataFrame, task: Task, config: Config) -> Signals:
    asked, stimuli, first = (
        layout.is_question(design),
        layout.encoded_stimuli(design),
        layout.block_starts(design),
    )
    if account == "random":
        return Signals(np.full(asked.sum(), 0.5), np.zeros(asked.sum()))
    trace = account_observer(account, task, config).run(stimuli, first)
    if account != "heuristic":
        return Signals(trace.estimate[asked], None if account == "mapped" else trace.confidence[asked])
    rules, blocks = config["detection"], [stimuli[block] for block in layout.slices(first)]
    samples = [
        samples_since(b, task.transitions, ideal_detections(b, task, rules, rules["threshold"]))
        for b in blocks
    ]
    factors = (
        -trace.revision,
        np.log1p(np.concatenate(samples)),
        -binary_entropy(layout.generative_after(design, stimuli)),
    )
    subject = design["subject"].cat.codes.to_numpy()[asked]
    return Signals(trace.estimate[asked], np.sum([standardise(f[asked], subject) for f in factors], axis=0))


def ideal_detections(stimuli: np.ndarray, task: Task, rules: dict, threshold: float) -> np.ndarray:
    posterior = ChunkPosterior.infer(stimuli, task.transitions, task.p_change, FULL_RANGE)
    return detect_changes(posterior.change_map(rules["window"]), threshold, rules["merge_distance"])


def standardise(values: np.ndarray, subject: np.ndarray) -> np.ndarray:
    """Z-scores within subjects; 0 where a subject's values are constant."""
    count = np.bincount(subject)[subject]
    centred = values - np.bincount(subject, values)[subject] / count
    spread = np.sqrt(np.bincount(subject, centred**2)[subject] / count)
    return centred / np.where(spread > 0, spread, 1)
