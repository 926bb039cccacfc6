"""Choose questions and blocks that tell learners apart, within limits on what a subject could notice."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import linprog

from conflearn.compiled import kernel
from conflearn.config import Config
from conflearn.datasets import layout
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.names import GENERATIVE, MODELLED, QUESTION
from conflearn.errors import InputError
from conflearn.models.learner import Learner
from conflearn.planning.disagreement import Signals, block_signals, rivalries
from conflearn.planning.task_statistics import block_statistics, is_surprising
from conflearn.seeds import stream
from conflearn.study import Study
from conflearn.task.designs import as_planned, design_cohort

ROUNDS = 3  # of choosing questions, and letting the rivals fit them
SEQUENCE = ("stimulus", *GENERATIVE, "change", QUESTION)
_KEPT: dict[tuple, pd.DataFrame] = {}  # power and recovery ask for one plan's blocks again and again


@dataclass(frozen=True)
class Scored:
    asked: np.ndarray  # [stimulus]
    scores: np.ndarray  # [block]


def with_best_questions(
    sequences: pd.DataFrame, descriptor: Descriptor, config: Config, learners: Sequence[Learner]
) -> pd.DataFrame:
    """For sequences that are fixed."""
    study = Study.of(sequences, descriptor.but(groups={}), config, learners=learners)
    return sequences.assign(**{QUESTION: _scored(study).asked})


def with_best_blocks(
    design: pd.DataFrame,
    descriptor: Descriptor,
    config: Config,
    purpose: Sequence[object],
    learners: Sequence[Learner],
) -> pd.DataFrame:
    """Replace each of an ordinary design's blocks by a kept one with the same rate of change."""
    kept, length = (
        _kept_blocks(descriptor, config, learners),
        as_planned(config, descriptor).design.stimuli,
    )
    blocks, kept_levels = design[::length], _rate_levels(kept[::length], descriptor)
    levels, chosen = _rate_levels(blocks, descriptor), np.empty(len(blocks), dtype=int)
    for (subject, level), places in blocks.groupby(["subject", levels], observed=True).indices.items():
        rng = stream(config.seed, "kept blocks", descriptor.name, *purpose, subject, level)
        chosen[places] = rng.choice(np.flatnonzero(kept_levels == level), len(places), replace=False)
    rows = (chosen[:, None] * length + np.arange(length)).ravel()
    return design.assign(**{name: kept[name].array[rows] for name in SEQUENCE if name in kept})


def _rate_levels(blocks: pd.DataFrame, descriptor: Descriptor) -> np.ndarray:
    rates = descriptor.task.rates
    return blocks[rates.by].to_numpy(dtype=str) if rates else np.full(len(blocks), "")


def _kept_blocks(descriptor: Descriptor, config: Config, learners: Sequence[Learner]) -> pd.DataFrame:
    """The best of many random blocks. They are the same whatever the number of subjects, and their groups."""
    descriptor = descriptor.but(simulate={"subjects": 2, "groups": None}, groups={})
    key = (descriptor.name, descriptor.model_dump_json(), config.model_dump_json(), *learners)
    if key in _KEPT:
        return _KEPT[key]
    design = as_planned(config, descriptor).design
    subjects = range(1, max(design.candidates // design.blocks, 10) + 1)
    table = design_cohort(descriptor, config, subjects, "candidates")
    study = Study.of(table, descriptor, config, learners=learners)
    scored, levels = _scored(study), _rate_levels(table[:: design.stimuli], descriptor)
    ordinary, bent = (block_statistics(study, asked).fillna(0) for asked in (study.asked, scored.asked))
    is_kept = np.zeros(len(levels), dtype=bool)
    for level in np.unique(levels):
        at_level = levels == level
        count = max(round(design.kept_share * at_level.sum()), min(2 * design.blocks, at_level.sum()))
        usual = ordinary[at_level].mean()
        is_kept[at_level] = _best_within(
            scored.scores[at_level], bent[at_level], usual, count, design.most_bend
        )
    _KEPT[key] = table.assign(**{QUESTION: scored.asked})[np.repeat(is_kept, design.stimuli)]
    return _KEPT[key]


def _best_within(
    scores: np.ndarray, statistics: pd.DataFrame, usual: pd.Series, count: int, most_bend: float
) -> np.ndarray:
    """The blocks with the highest scores whose mean statistics stay near the usual ones.

    Each block is taken in part or whole, which a linear program solves at once. Very few end in part.
    """
    means, size = statistics.to_numpy().T / count, len(scores)
    limits = np.concatenate([usual * (1 + most_bend), -usual * (1 - most_bend)])
    found = linprog(-scores, np.vstack([means, -means]), limits, np.ones((1, size)), [count], (0, 1))
    if not found.success:
        raise InputError(
            f"config: no {count} of {size} random blocks keep the task's statistics within "
            f"{most_bend:.0%}; raise design.most_bend or design.candidates"
        )
    return np.isin(np.arange(size), np.argsort(-found.x, kind="stable")[:count])


def _scored(study: Study) -> Scored:
    """Each block's best questions, as many as it has now, and how well they then tell the rivals apart."""
    plan = study.descriptor.simulate
    assert plan
    if not (response := next((kind for kind in MODELLED if kind in plan.responses), None)):
        raise InputError(f"{study.descriptor.path}: an optimised design needs a response that a learner fits")
    contests, blocks = rivalries(study), layout.slices(study.first)
    few = study.of_subjects(list(study.subjects[:25]))
    weights = _weights(list(block_signals(few, contests, response)), study)
    asked, surprising, scores = study.asked.copy(), is_surprising(study), []
    most_surprising = surprising[asked].mean() * (1 + study.config.design.most_bend) if asked.any() else 0
    for block, signals in zip(blocks, block_signals(study, contests, response), strict=True):
        answered = np.ones(block.stop - block.start, dtype=bool)  # choices and reactions are on every trial
        if response in ("estimate", "confidence") and asked[block].sum() > 2:
            count = int(asked[block].sum())
            answered = _best_questions(
                signals, weights, count, surprising[block], round(most_surprising * count)
            )
            asked[block] = answered
        left = np.array([each.unexplained(answered)[answered].sum() for each in signals])
        scores.append(np.sqrt(weights * left).sum())
    return Scored(asked, np.array(scores))


def _weights(blocks: list[list[Signals]], study: Study) -> np.ndarray:
    """The rivalries that are hardest to settle count most. One that no design can settle counts nothing."""
    left = np.mean(
        [[each.unexplained(np.isfinite(each.truth)).mean() for each in block] for block in blocks], axis=0
    )
    variance = np.mean([[each.truth.var() for each in block] for block in blocks], axis=0)
    can_be_settled = left > 1e-3 * variance + 1e-12
    if not can_be_settled.any():
        raise InputError(
            f"{study.descriptor.path}: these models answer alike, so no design can tell them apart"
        )
    return np.where(can_be_settled, 1 / left.clip(1e-12) ** 2, 0)


def _best_questions(
    signals: list[Signals], weights: np.ndarray, count: int, surprising: np.ndarray, most_surprising: int
) -> np.ndarray:
    """A rival could fit the questions that were chosen against it, so each round adds what it then misses."""
    asked, worth = np.ones(len(surprising), dtype=bool), np.zeros(len(surprising))
    for _ in range(ROUNDS):
        worth += weights @ np.array([each.unexplained(asked) for each in signals])
        asked = _spaced(worth, count, surprising, most_surprising)
    return asked


def _spaced(worth: np.ndarray, count: int, surprising: np.ndarray, most_surprising: int) -> np.ndarray:
    """The spacing can force a late question onto a surprise, and fewer are then allowed early."""
    for allowed in range(most_surprising, -1, -1):
        asked = _worthiest(worth, count, surprising, allowed)
        if surprising[asked].sum() <= most_surprising:
            break
    return asked


@kernel()
def _worthiest(worth: np.ndarray, count: int, surprising: np.ndarray, most_surprising: int) -> np.ndarray:
    """The worthiest stimuli, from a third of the mean gap to three mean gaps apart.

    Each is taken only if the questions that are left can still keep both limits. A block's ends count as
    questions. A gap of g stimuli needs (g - 1) // most more of them, and has room for g // least - 1, so a
    question that splits a gap trades that gap's two counts for those of its parts.
    """
    length = len(worth)
    least, most = -(-length // (3 * count)), 3 * length // count
    asked = np.zeros(length, dtype=np.bool_)
    needed, room = length // most, (length + 1) // least - 1  # the fewest and the most further questions
    for left in range(count - 1, -1, -1):
        ranks = worth / (worth.max() + 1e-300) - 2.0 * (surprising & (most_surprising <= 0))
        best, best_needed, best_room, last = -1, 0, 0, -1
        for following in np.append(np.flatnonzero(asked), length):
            gap = following - last
            for at in range(last + least, following - least + 1):
                if best >= 0 and ranks[at] <= ranks[best]:
                    continue
                before, after = at - last, following - at
                would_need = needed - (gap - 1) // most + (before - 1) // most + (after - 1) // most
                would_fit = room - gap // least + before // least + after // least - 1
                if would_need <= left <= would_fit:
                    best, best_needed, best_room = at, would_need, would_fit
            last = following
        asked[best], needed, room = True, best_needed, best_room
        most_surprising -= surprising[best]
    return asked
