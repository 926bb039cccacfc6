"""A learner of one probability learns several as copies of itself, one for each context."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from conflearn.statistic import Statistic

# A context that has not come up yet has the mean and the variance of a uniform prior.
UNTAUGHT = (1 / 2, 1 / 12)


class Copies(NamedTuple):
    """The stimuli sorted into runs, each of which is what one copy sees of one block."""

    positions: np.ndarray  # where each of the sorted stimuli came from
    fresh: np.ndarray  # true where a run starts
    latest: np.ndarray  # [row, stimulus]: the sorted position that holds that row's belief, or -1 if none


def copies_for(stimuli: np.ndarray, first: np.ndarray, statistic: Statistic) -> Copies:
    if statistic.symbols > 2:
        raise ValueError(
            "this model learns two stimuli; for more, use hierarchical, volatility, flat or window"
        )
    if not statistic.order:
        everywhere = np.arange(len(first))
        return Copies(everywhere, first.copy(), np.stack([everywhere, everywhere]))
    return _sorted(stimuli.astype(np.int8).tobytes(), first.tobytes(), statistic)


@lru_cache(maxsize=4)
def _sorted(stimuli_bytes: bytes, first_bytes: bytes, statistic: Statistic) -> Copies:
    """Kept, because a fit runs the same blocks again and again."""
    stimuli, first = np.frombuffer(stimuli_bytes, np.int8), np.frombuffer(first_bytes, bool)
    before, after = statistic.before(stimuli, first), statistic.after(stimuli, first)
    count, block = len(statistic.contexts), np.cumsum(first)
    positions = np.flatnonzero(before >= 0)
    run = (block * count + before)[positions]
    order = np.argsort(run, kind="stable")
    positions, run = positions[order], run[order]
    wanted = block * count + np.stack([after, (after + 1) % count])
    latest = (
        np.searchsorted(run * len(first) + positions, wanted * len(first) + np.arange(len(first)), "right")
        - 1
    )
    taught = (np.append(run, -1)[latest] == wanted) & (after >= 0)
    return Copies(positions, np.diff(run, prepend=-1) > 0, np.where(taught, latest, -1))
