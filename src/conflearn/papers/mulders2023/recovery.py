"""The trial table, from a file that holds the ratings and an observer's beliefs but not the stimuli.

data/mulders2023/README.md explains the method, its checks, and what it cannot tell.
"""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

import h5py
import numpy as np
import pandas as pd

from conflearn.errors import InputError
from conflearn.papers.mulders2023.observers import LeakyObserver, counts_behind
from conflearn.papers.mulders2023.search import Block, Search

AGREEMENT = 1e-12  # with the file's correlations; a wrong sequence is off by 1e-3 or more


class Condition(NamedTuple):
    """One value a question, through both of its blocks."""

    estimate: np.ndarray
    confidence: np.ndarray
    latest: np.ndarray
    counts: np.ndarray


class Subject(NamedTuple):
    number: int
    best: LeakyObserver
    conditions: list[Condition]
    correlations: np.ndarray  # [observer, quantity], as the authors computed them from the true stimuli


def recover_trials(path: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The trials, and one row a subject on how their recovery went."""
    with h5py.File(path) as file:
        observers, truths = _observers(file), [_text(file, each) for each in file["TPs_found"][:, 0]]
        subjects = [_subject(file, index, observers) for index in range(len(file["all_subj_idx"]))]
    tables: list[pd.DataFrame] = []
    checks: list[dict[str, float]] = []
    for subject in subjects:
        if np.isinf(subject.best.leak):  # counts that never decay keep no trace of the order
            checks.append({"subject": subject.number, "recovered": False})
            continue
        blocks, check = _recover(subject, observers)
        tables += _tables(subject, blocks, truths)
        checks.append({"subject": subject.number, "recovered": True, **check})
    return pd.concat(tables, ignore_index=True), pd.DataFrame(checks)


def _text(file: h5py.File, reference: h5py.Reference) -> str:
    return "".join(map(chr, file[reference][:, 0]))


def _observers(file: h5py.File) -> list[LeakyObserver]:
    described = zip(file["all_params/learned_param"][0], file["all_params/decay"][0], strict=True)
    return [LeakyObserver(_text(file, statistic), file[leak][0, 0]) for statistic, leak in described]


def _subject(file: h5py.File, index: int, observers: list[LeakyObserver]) -> Subject:
    names = ("est_p1", "est_conf", "last_I_p1", "best_IO_p1", "best_IO_conf")
    vectors = [[file[reference][()].ravel() for reference in file[name][:, index]] for name in names]
    return Subject(
        int(file["all_subj_idx"][index, 0]),
        observers[int(file["idx_best_params"][0, index]) - 1],
        [
            Condition(estimate, confidence, latest.astype(int) - 1, counts_behind(mean / 100, certainty))
            for estimate, confidence, latest, mean, certainty in zip(*vectors, strict=True)
        ],
        file["corr_all_subj"][:, :, index],
    )


def _recover(subject: Subject, observers: list[LeakyObserver]) -> tuple[list[Block], dict[str, float]]:
    """Ties are broken by the first of the file's three correlations; the other two then check the winner."""
    search = Search(subject.best)
    options = [
        [(pair, _beliefs(pair, observers)) for pair in search.pairs(each.counts, each.latest)]
        for each in subject.conditions
    ]
    estimate, confidence = (np.concatenate([each[i] for each in subject.conditions]) for i in (0, 1))
    ratings, candidates = np.column_stack([estimate, estimate, confidence]), list(product(*options))
    errors = [
        np.abs(_correlations(np.hstack([own for _, own in each]), ratings) - subject.correlations).max(axis=0)
        for each in candidates
    ]
    best = min(range(len(errors)), key=lambda index: errors[index][0], default=None)
    if best is None or not errors[best].max() < AGREEMENT:
        raise InputError(f"subject {subject.number}: no sequence of stimuli gives the file's correlations")
    check = {"candidates": len(candidates), "largest_difference": errors[best].max()}
    return [block for pair, _ in candidates[best] for block in pair], check


def _beliefs(pair: tuple[Block, Block], observers: list[LeakyObserver]) -> np.ndarray:
    """[observer, question, quantity]."""
    return np.array([np.vstack([observer.beliefs(*block) for block in pair]) for observer in observers])


def _correlations(beliefs: np.ndarray, ratings: np.ndarray) -> np.ndarray:
    x, y = beliefs - beliefs.mean(axis=1, keepdims=True), ratings - ratings.mean(axis=0)
    return (x * y).sum(axis=1) / np.sqrt((x * x).sum(axis=1) * (y * y).sum(axis=0))


def _tables(subject: Subject, blocks: list[Block], truths: list[str]) -> Iterator[pd.DataFrame]:
    for index, block in enumerate(blocks):
        condition, is_second = divmod(index, 2)
        given, asked = subject.conditions[condition], len(block.questions)
        own = slice(-asked, None) if is_second else slice(asked)
        trial = pd.RangeIndex(1, len(block.stimuli) + 1)
        cool_after_hot, hot_after_cool = truths[condition].removeprefix("_TP").split("_")
        yield pd.DataFrame(
            {
                "subject": subject.number,
                "block": index + 1,
                "condition": condition + 1,
                "trial": trial,
                "stimulus": block.stimuli + 1,
                "estimate": pd.Series(given.estimate[own], block.questions),
                "confidence": pd.Series(given.confidence[own], block.questions),
                "p1_given_2": int(cool_after_hot) / 100,
                "p2_given_1": int(hot_after_cool) / 100,
            },
            index=trial,
        )


def write_trials(trials: pd.DataFrame, path: Path) -> None:
    trials.to_csv(path, index=False, float_format="%.10g", lineterminator="\n")
