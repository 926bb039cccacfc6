"""Where a design interrupts the stimuli to ask its questions."""

import numpy as np

from conflearn.config import Design
from conflearn.errors import InputError
from conflearn.task.streaks import Streaks


def periodic_questions(count: int, design: Design, rng: np.random.Generator) -> np.ndarray:
    """[block, stimulus] is true at a question; one comes every interval ± jitter stimuli."""
    length, interval, jitter = design.stimuli, design.question_interval, design.question_jitter
    gaps = interval + rng.integers(-jitter, jitter + 1, (count, length // (interval - jitter) + 1))
    asked = np.zeros((count, length + 1), dtype=bool)
    asked[np.arange(count)[:, None], np.minimum(np.cumsum(gaps, axis=1) - 1, length)] = True
    return asked[:, :length]


def streak_questions(streaks: Streaks, design: Design, rng: np.random.Generator) -> np.ndarray:
    """Two questions around each streak; the rest are spread, with jitter, over the stretches between."""
    blocks, length = design.blocks, design.stimuli
    openings = np.arange(blocks) * length
    left = np.sort(np.concatenate([openings - 1, streaks.end + 1]))
    right = np.sort(np.concatenate([streaks.start - 1, openings + length]))
    spare = design.questions - 2 * len(streaks.start)
    if spare < 0 or 4 * spare > (right - left).sum():
        raise InputError(
            "config: design.questions must cover two questions a streak, and fit between them; got "
            f"{design.questions}"
        )
    # Each question goes to the stretch whose gaps are then the widest.
    gaps = (right - left)[:, None] / np.arange(1, spare + 1)
    widest = np.argsort(-gaps.ravel(), kind="stable")[:spare]
    counts = np.bincount(widest // max(spare, 1), minlength=len(left))
    stretch = np.repeat(np.arange(len(left)), counts)
    rank = np.arange(spare) - np.repeat(np.cumsum(counts) - counts, counts) + 1
    spacing = (right - left)[stretch] / (counts[stretch] + 1)
    jitter = np.minimum(design.question_jitter, (spacing.astype(int) - 1) // 2)
    free = left[stretch] + (rank * spacing).astype(int) + rng.integers(-jitter, jitter + 1)
    asked = np.zeros(blocks * length, dtype=bool)
    asked[np.concatenate([streaks.start - 1, streaks.end + 1, free])] = True
    return asked
