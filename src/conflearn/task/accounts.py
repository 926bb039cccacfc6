"""What simulated subjects believe: a learner's output, or an account that alters the ideal observer's."""

import numpy as np
import pandas as pd

from conflearn.config import Config, Detection
from conflearn.datasets import layout
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.design import Task
from conflearn.errors import InputError
from conflearn.models.bandits.trace import BanditTrace
from conflearn.models.changes.chunks import ChunkPosterior
from conflearn.models.changes.detections import detect_changes, samples_since
from conflearn.models.choice import naming_subject, observer_of_task
from conflearn.models.learner import Learner
from conflearn.models.learners.constant import CONSTANT
from conflearn.models.observer import Observer
from conflearn.models.registry import find_learner
from conflearn.models.trace import Trace, binary_entropy
from conflearn.responses.lines import standardised
from conflearn.responses.observations import Belief
from conflearn.seeds import stream

ALTERED = ("mapped", "heuristic", "hits", "random")
ACCOUNTS = ("hierarchical", "flat", "uncoupled", *ALTERED)


def account_observer(model: str | Learner, task: Task, config: Config) -> Observer:
    """A built-in observer knows the task's true rate and its full prior, whatever the analysis assumes."""
    options = dict(config.observer) | {"prior_range": None}
    return observer_of_task(find_learner(model), task, task.statistic, options)


def resolve_account(
    account: str | Learner | Observer, descriptor: Descriptor, config: Config
) -> tuple[Observer, str | None]:
    """Its observer, and how it alters that observer's beliefs, if at all."""
    if isinstance(account, Observer):
        return account, None
    alteration = None
    if isinstance(account, str) and account.casefold() in ALTERED:
        account, alteration = "hierarchical", account.casefold()
        if descriptor.is_bandit and alteration in ("heuristic", "hits"):
            raise InputError(f"{descriptor.path}: the account {alteration} is not for a bandit")
    return account_observer(find_learner(account, descriptor.projects), descriptor.task, config), alteration


def believe(
    observer: Observer,
    trials: pd.DataFrame,
    config: Config,
    task: Task,
    alteration: str | None = None,
) -> Belief:
    """On every row of whole subjects' trials, as a belief of one setting."""
    outcome = observer.statistic.outcome
    if alteration == "random":
        observer = Observer.of(CONSTANT, observer.statistic)
    with naming_subject(trials):
        trace = observer.over(trials)
    belief = belief_of(trace, observer)
    if alteration == "heuristic":
        return belief._replace(
            confidence=_heuristic_confidence(trace, trials, task, config.detection)[:, None]
        )
    if alteration == "random":
        turns = _turns_of_blocks(trials, config.seed)[:, None] if outcome.is_circle else None
        estimate = belief.estimate if turns is None else (belief.estimate + turns) % 1
        return belief._replace(estimate=estimate, confidence=np.zeros((len(trials), 1)))
    return belief._replace(confidence=None) if alteration == "mapped" else belief


def belief_of(trace: Trace, observer: Observer) -> Belief:
    """As a response model takes it, with one setting."""
    outcome, confidence = observer.statistic.outcome, trace.confidence[:, None]
    given = None if np.isnan(confidence).all() else confidence
    if isinstance(trace, BanditTrace):
        rewards = trace.worth.T[..., None] if outcome.options > 2 else None
        return Belief(trace.preference[:, None], given, rewards=rewards)
    probabilities = trace.probabilities[..., None] if outcome.symbols > 2 else None
    return Belief(outcome.to_shares(trace.estimate)[:, None], given, probabilities)


def _turns_of_blocks(trials: pd.DataFrame, seed: int) -> np.ndarray:
    """On a circle, `constant` keeps a block's first outcome. Turned at random, it knows nothing."""
    turns, first = np.empty(len(trials)), layout.block_starts(trials)
    for subject, span in layout.subject_spans(trials).items():
        blocks = np.cumsum(first[span]) - 1
        turns[span] = stream(seed, "random beliefs", subject).random(blocks[-1] + 1)[blocks]
    return turns


def _heuristic_confidence(trace: Trace, trials: pd.DataFrame, task: Task, rules: Detection) -> np.ndarray:
    """Equal parts of three factors, each z-scored over a subject's questions."""
    if task.statistic.symbols != 2 or task.statistic.is_wide or task.statistic.generative[0] not in trials:
        raise InputError("the heuristic account needs the generative probabilities")
    stimuli, asked = layout.encoded_stimuli(trials), layout.is_question(trials)
    samples = []
    for block in layout.slices(layout.block_starts(trials)):
        change_map = ideal_change_map(stimuli[block], task, rules)
        detections = detect_changes(change_map, rules.threshold, rules.merge_distance)
        samples.append(samples_since(stimuli[block], task.statistic, detections))
    entropy = binary_entropy(layout.generative_after(trials, stimuli))
    factors = np.column_stack([-trace.revision, np.log1p(np.concatenate(samples)), -entropy])
    confidence = np.zeros(len(trials))
    for span in layout.subject_spans(trials).values():
        if asked[span].any():
            confidence[span][asked[span]] = standardised(factors[span][asked[span]]).sum(axis=1)
    return confidence


def ideal_change_map(stimuli: np.ndarray, task: Task, rules: Detection) -> np.ndarray:
    return ChunkPosterior.infer(stimuli, task.statistic, task.p_change, noise=task.noise).change_map(
        rules.window
    )
