"""Learners that count the stimuli of each context, and forget old ones."""

import numpy as np
from numba import uint64

from conflearn.compiled import kernel
from conflearn.models.beliefs import Moments
from conflearn.statistic import Statistic

OPENING_COUNT, LEAST_COUNT = 1.0, 1e-6  # where there is no prior count


def count(
    stimuli: np.ndarray,
    first: np.ndarray,
    statistic: Statistic,
    prior_count: float = 1.0,
    leak: float | np.ndarray = np.inf,
    length: float = np.inf,
) -> Moments:
    symbols, opening, kept = statistic.symbols, prior_count or OPENING_COUNT, int(min(length, len(stimuli)))
    decay = np.full(len(stimuli), np.exp(-1 / leak))
    moments = _counted(stimuli, first, statistic.order, (0,) * symbols, decay, kept, prior_count)
    return Moments(moments, (1 / symbols, (opening + 1) / (symbols * opening + 1) / symbols))


@kernel(error_model="numpy")
def _counted(
    stimuli: np.ndarray,
    first: np.ndarray,
    order: int,
    one_a_symbol: tuple[int, ...],
    decay: np.ndarray,
    length: int,
    prior_count: float,
) -> np.ndarray:
    """count ← (count + observation) decay, over the last `length` stimuli. The posterior is
    Dirichlet(count + prior count), and its moments are laid out as `beliefs` says. `counts` holds them
    before the decay, so that a stimulus's own decay sets its weight against the earlier ones.

    With no prior count, an empty count would mean certainty. So a context keeps OPENING_COUNT as its prior
    count until it has shown every stimulus, and no count then falls below LEAST_COUNT.
    """
    symbols = len(one_a_symbol)  # known when this is compiled, so that the short loops are unrolled
    out, contexts = np.empty((2, symbols, len(stimuli))), symbols**order
    counts, shown = np.zeros((contexts, symbols)), np.zeros((contexts, symbols), dtype=np.bool_)
    before, context, start = np.empty(len(stimuli), dtype=np.uint64), uint64(0), 0
    for t in range(len(stimuli)):
        if first[t]:
            counts[:], shown[:], context, start = 0.0, False, uint64(0), t
        for each in range(uint64(contexts)):
            for symbol in range(symbols):
                counts[each, symbol] *= decay[t]
        before[t], seen = context, uint64(stimuli[t])
        if t - start >= order:
            counts[context, seen] += 1.0
            shown[context, seen] = True
        if t - start >= order + length:
            counts[before[t - length], stimuli[t - length]] -= 1.0
        context = uint64(
            (np.int64(context) * symbols + stimuli[t]) % contexts if order > 1 else stimuli[t] * order
        )
        for row in range(symbols):
            own, wanted = (context, row) if symbols > 2 else (context ^ uint64(row * min(order, 1)), 0)
            has_all, total = True, 0.0
            for symbol in range(symbols):
                has_all &= shown[own, symbol]
            extra = prior_count if prior_count or has_all else OPENING_COUNT
            floor = 0.0 if extra else LEAST_COUNT
            for symbol in range(symbols):
                total += max(counts[own, symbol] * decay[t] + extra, floor)
            a = max(counts[own, wanted] * decay[t] + extra, floor)
            out[0, row, t], out[1, row, t] = a / total, a / total * (a + 1.0) / (total + 1.0)
    return out
