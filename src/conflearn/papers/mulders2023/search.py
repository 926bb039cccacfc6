"""Find every sequence of stimuli that leaves an observer with given counts at each question."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from conflearn.papers.mulders2023.observers import NONE, LeakyObserver

GAPS = range(12, 19)  # stimuli between questions
BLOCK_LENGTH = 100
FIRST_BLOCK_QUESTIONS = range(5, 9)
TOLERANCE = 2e-11


class Block(NamedTuple):
    stimuli: np.ndarray
    questions: tuple[int, ...]  # how many stimuli came before each


class Search:
    def __init__(self, observer: LeakyObserver) -> None:
        self._observer = observer
        self._added = {
            (before, latest): _tabulate(observer, before, latest)
            for before, latest in product((0, 1, NONE), (0, 1))
        }

    def pairs(self, counts: np.ndarray, latest: np.ndarray) -> list[tuple[Block, Block]]:
        """Both blocks of a condition. The file does not say where the first ends, so each end is tried."""
        return [
            pair
            for split in FIRST_BLOCK_QUESTIONS
            for pair in product(
                self.blocks(counts[:split], latest[:split]), self.blocks(counts[split:], latest[split:])
            )
        ]

    def blocks(self, counts: np.ndarray, latest: np.ndarray) -> list[Block]:
        found = [Block(np.zeros(0, dtype=int), ())]
        for wanted, last in zip(counts, latest, strict=True):
            found = [longer for block in found for longer in self._extensions(block, wanted, last)]
        # A block that had room for the longest gap would have had another question.
        return [block for block in found if len(block.stimuli) + GAPS[-1] > BLOCK_LENGTH]

    def _extensions(self, block: Block, wanted: np.ndarray, latest: int) -> Iterator[Block]:
        seen = len(block.stimuli)
        held = self._observer.counts(block.stimuli, np.array([seen]), np.array([latest]))[0]
        for gap, added in self._added[block.stimuli[-1] if seen else NONE, latest].items():
            if seen + gap > BLOCK_LENGTH:
                return
            lacking = wanted - held * self._observer.decay**gap
            near = np.flatnonzero(np.abs(added[0] - lacking[0]) < TOLERANCE)
            for code in near[np.abs(added[1, near] - lacking[1]) < TOLERANCE]:
                stimuli = np.concatenate([block.stimuli, code >> np.arange(gap - 1) & 1, [latest]])
                yield Block(stimuli, (*block.questions, seen + gap))


def _tabulate(observer: LeakyObserver, before: int, latest: int) -> dict[int, np.ndarray]:
    """For each gap, [outcome, code] is what a string adds to the counts. Bit i of its code is stimulus i."""
    increments, tables = observer.increments[latest], {}
    added, last = np.zeros((1, 2)), np.array([before])
    for length in range(1, GAPS[-1] + 1):
        endings = [added * observer.decay + increments[last, stimulus] for stimulus in (0, 1)]
        if length in GAPS:
            tables[length] = np.ascontiguousarray(endings[latest].T)
        added, last = np.concatenate(endings), np.repeat([0, 1], len(added))
    return tables
