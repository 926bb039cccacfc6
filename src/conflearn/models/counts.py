"""Learners that count the stimuli of each context, and forget old ones."""

import numpy as np

from conflearn.compiled import kernel
from conflearn.models.beliefs import Moments
from conflearn.statistic import Statistic

OPENING_COUNT, LEAST_COUNT = 1.0, 1e-6  # where there is no prior count


def count(
    stimuli: np.ndarray,
    first: np.ndarray,
    statistic: Statistic,
    prior_count: float = 1.0,
    leak: float = np.inf,
    length: float = np.inf,
) -> Moments:
    symbols, opening, kept = statistic.symbols, prior_count or OPENING_COUNT, int(min(length, len(stimuli)))
    moments = _counted(stimuli, first, statistic.order, symbols, np.exp(-1 / leak), kept, prior_count)
    return Moments(moments, (1 / symbols, (opening + 1) / (symbols * opening + 1) / symbols))


@kernel(error_model="numpy")
def _counted(
    stimuli: np.ndarray,
    first: np.ndarray,
    order: int,
    symbols: int,
    decay: float,
    length: int,
    prior_count: float,
) -> np.ndarray:
    """count ← (count + observation) decay, over the last `length` stimuli. The posterior is
    Dirichlet(count + prior count), and its moments are laid out as `beliefs` says.

    With no prior count, an empty count would mean certainty. So a context keeps OPENING_COUNT as its prior
    count until it has shown every stimulus, and no count then falls below LEAST_COUNT.
    """
    out, contexts = np.empty((2, symbols, len(stimuli))), symbols**order
    counts, shown = np.zeros(contexts * symbols), np.zeros(contexts * symbols, dtype=np.bool_)
    cells, context, start = np.empty(len(stimuli), dtype=np.int64), 0, 0
    for t in range(len(stimuli)):
        if first[t]:
            counts[:], shown[:], context, start = 0.0, False, 0, t
        cells[t] = cell = context * symbols + stimuli[t]
        if t - start >= order:
            counts[cell] += 1.0
            shown[cell] = True
        if t - start >= order + length:
            counts[cells[t - length]] -= 1.0
        for each in range(len(counts)):
            counts[each] *= decay
        context = cell % contexts if order > 1 else stimuli[t] * order
        for row in range(symbols):
            own, symbol = (context, row) if symbols > 2 else (context ^ row * min(order, 1), 0)
            extra, floor, total = prior_count, 0.0, 0.0
            if prior_count == 0:
                has_all = shown[own * symbols : (own + 1) * symbols].all()
                extra, floor = (0.0, LEAST_COUNT) if has_all else (OPENING_COUNT, 0.0)
            for each in range(own * symbols, (own + 1) * symbols):
                total += max(counts[each] + extra, floor)
            a = max(counts[own * symbols + symbol] + extra, floor)
            out[0, row, t], out[1, row, t] = a / total, a / total * (a + 1.0) / (total + 1.0)
    return out
