"""Random blocks whose probabilities, or whose means, change now and then."""

from dataclasses import dataclass

import numpy as np
from numba import njit

from conflearn.compiled import kernel
from conflearn.config import Design
from conflearn.datasets.design import Task
from conflearn.errors import InputError


@dataclass(frozen=True)
class Blocks:
    """Arrays indexed [block, stimulus]; `generative` adds the context, and holds the true value."""

    stimuli: np.ndarray
    generative: np.ndarray
    change: np.ndarray

    def __getitem__(self, blocks: np.ndarray) -> "Blocks":
        return Blocks(self.stimuli[blocks], self.generative[blocks], self.change[blocks])

    @classmethod
    def joined(cls, parts: list["Blocks"]) -> "Blocks":
        return cls(
            *(
                np.concatenate([getattr(part, name) for part in parts])
                for name in ("stimuli", "generative", "change")
            )
        )

    def end_to_end(self) -> tuple[np.ndarray, np.ndarray]:
        """The stimuli and the starts of blocks, as observers take them."""
        count, length = self.stimuli.shape
        return self.stimuli.ravel(), np.tile(np.arange(length) == 0, count)

    def next_probability(self) -> np.ndarray:
        """The true probability that the next stimulus is A, end to end; NaN after a block's last."""
        upcoming = np.where(self.stimuli[:, :-1] == 0, self.generative[:, 1:, 0], self.generative[:, 1:, 1])
        return np.pad(upcoming, ((0, 0), (0, 1)), constant_values=np.nan).ravel()


def draw_change_positions(task: Task, count: int, length: int, rng: np.random.Generator) -> np.ndarray:
    """[block, i] is the position of the i-th change; positions from `length` on are padding.

    Chunk lengths are geometric, less those above `max_chunk`.
    """
    if task.p_change == 0:
        return np.full((count, 1), length)
    log_stay = np.log1p(-task.p_change)
    allowed = -np.expm1(log_stay * (task.max_chunk or np.inf))
    positions = np.zeros((count, 1), dtype=np.int64)
    while positions[:, -1].min() < length:
        uniform = rng.random((count, int(length * task.p_change) + 2))
        chunks = (np.log1p(-uniform * allowed) / log_stay).astype(np.int64) + 1
        positions = np.hstack([positions, positions[:, -1:] + np.cumsum(chunks, axis=1)])
    return positions[:, 1:]


def draw_blocks(task: Task, count: int, design: Design, rng: np.random.Generator) -> Blocks:
    length = design.stimuli
    positions = draw_change_positions(task, count, length, rng)
    change = np.zeros((count, length + 1), dtype=bool)
    change[np.arange(count)[:, None], np.minimum(positions, length)] = True
    return blocks_with_changes(task, change[:, :length].copy(), design, rng)


def blocks_with_changes(task: Task, change: np.ndarray, design: Design, rng: np.random.Generator) -> Blocks:
    if not task.statistic.symbols:
        return _blocks_of_a_mean(task, change, rng)
    (low, high), odds_ratio = design.probability_range, design.odds_ratio
    reachable = np.sqrt(high / (1 - high) * (1 - low) / low)
    if odds_ratio > 0.99 * reachable:
        raise InputError(
            f"config: from the middle of the probability range {low}-{high}, odds can change "
            f"{reachable:.2f}-fold at most, so a least change of {odds_ratio:g}-fold cannot be drawn"
        )
    generative = _draw_probabilities(
        change, len(task.statistic.contexts), task.independent, low, high, float(odds_ratio), rng
    )
    return Blocks(
        _draw_stimuli(generative, task.statistic.order, rng.random(change.shape)), generative, change
    )


def _blocks_of_a_mean(task: Task, change: np.ndarray, rng: np.random.Generator) -> Blocks:
    outcome, chunk = task.statistic.outcome, change.cumsum(axis=1)
    shares = np.take_along_axis(rng.random((len(change), chunk.max() + 1)), chunk, axis=1)
    errors = rng.normal(0, task.noise or 0, change.shape) / outcome.width
    return Blocks(outcome.from_shares(shares + errors), outcome.from_shares(shares)[..., None], change)


@njit(inline="always")
def _fold_change(p: float, q: float) -> float:
    ratio = p / (1 - p) * (1 - q) / q
    return max(ratio, 1 / ratio)


@kernel()
def _draw_probabilities(
    change: np.ndarray,
    contexts: int,
    independent: bool,
    low: float,
    high: float,
    odds_ratio: float,
    rng: np.random.Generator,
) -> np.ndarray:
    """Each row repeats the last; at a change, draws are repeated until one alters the odds enough."""
    out = np.empty((*change.shape, 2))
    for block in range(change.shape[0]):
        p, q = low + (high - low) * rng.random(), low + (high - low) * rng.random()
        for t in range(change.shape[1]):
            if change[block, t]:
                moves_p = not independent or rng.random() < 0.5
                moves_q = contexts > 1 and not (independent and moves_p)
                while True:
                    new_p = low + (high - low) * rng.random() if moves_p else p
                    new_q = low + (high - low) * rng.random() if moves_q else q
                    if max(_fold_change(p, new_p), _fold_change(q, new_q)) >= odds_ratio:
                        break
                p, q = new_p, new_q
            out[block, t, 0], out[block, t, 1] = p, q if contexts > 1 else p
    return out


@kernel()
def _draw_stimuli(generative: np.ndarray, order: int, uniform: np.ndarray) -> np.ndarray:
    """Stimulus t is A with the probability generative[t, stimulus t - 1]."""
    stimuli = np.empty(uniform.shape, dtype=np.int8)
    for block in range(uniform.shape[0]):
        stimuli[block, 0] = uniform[block, 0] >= (0.5 if order else generative[block, 0, 0])
        for t in range(1, uniform.shape[1]):
            stimuli[block, t] = uniform[block, t] >= generative[block, t, stimuli[block, t - 1]]
    return stimuli
