"""The hierarchical observer of any order and any number of stimuli.

Given where the present chunk starts, the contexts are independent. So the posterior is a mixture over starts,
and no table of every context's probability at once is needed, even on a grid.
"""

import numpy as np

from conflearn.compiled import kernel
from conflearn.models.filters import NEGLIGIBLE


@kernel(error_model="numpy", fastmath={"contract"})
def chunk_mixture(
    stimuli: np.ndarray,
    before: np.ndarray,
    after: np.ndarray,
    first: np.ndarray,
    hazard: np.ndarray,
    symbols: int,
    contexts: int,
    points: tuple[np.ndarray, np.ndarray] | None,
) -> np.ndarray:
    """[moment, symbol, stimulus], under a uniform prior, or under `points`: values of P(A) and weights.

    weight[s] ← (1 - hazard) weight[s] P(stimulus | those since s in its context), and a new start gets the
    weight hazard. Going back from the newest start, a context's posterior moves only where it came up, so the
    starts in between share their moments. A start is dropped as in `filters.beta_mixture`, the bound being
    (length + 1) to the power of the number of free probabilities; on points, none is.
    """
    n = len(stimuli)
    out, weight, means = np.zeros((2, symbols, n)), np.zeros(n), np.empty((n, symbols))
    moments, counts, oldest, total = np.empty((2, symbols)), np.empty(symbols), 0, 1.0
    posterior = np.empty(0) if points is None else points[1].copy()
    for t in range(n):
        oldest = t + 1 if before[t] < 0 else t if first[t] else oldest
        if oldest <= t:
            weight[t], keep = hazard[t] if oldest < t else 1.0, (1 - hazard[t]) / total
            _absorb(counts, posterior, points, -1, moments)
            total = weight[t] = weight[t] * moments[0, stimuli[t]]
            for s in range(oldest, t):
                weight[s] *= keep * means[s, stimuli[t]]
                total += weight[s]
            while points is None and oldest < t:
                bound = min((t - oldest + 2.0) ** (contexts * (symbols - 1)), 1e280)
                if weight[oldest] * bound > NEGLIGIBLE * hazard[t] * total:
                    break
                oldest += 1
        _absorb(counts, posterior, points, -1, moments)
        share = 0.0 if oldest <= t else total
        for s in range(t, oldest - 2, -1):
            if s < oldest or before[s] == after[t]:
                for symbol in range(symbols):
                    out[0, symbol, t] += share / total * moments[0, symbol]
                    out[1, symbol, t] += share / total * moments[1, symbol]
                if s < oldest:
                    break
                _absorb(counts, posterior, points, stimuli[s], moments)
                share = 0.0
            share += weight[s]
            for symbol in range(symbols):
                means[s, symbol] = moments[0, symbol]
    return out


@kernel(error_model="numpy", fastmath={"contract"}, forceinline=True)
def _absorb(
    counts: np.ndarray,
    posterior: np.ndarray,
    points: tuple[np.ndarray, np.ndarray] | None,
    stimulus: int,
    moments: np.ndarray,
) -> None:
    """One more stimulus for a context's posterior, and its new moments. -1 goes back to the prior."""
    if points is None:
        total = 0.0
        for symbol in range(len(counts)):
            counts[symbol] = 1.0 if stimulus < 0 else counts[symbol] + (symbol == stimulus)
            total += counts[symbol]
        scale = 1 / (total * (total + 1))
        for symbol, count in enumerate(counts):
            moments[0, symbol], moments[1, symbol] = count * (total + 1) * scale, count * (count + 1) * scale
        return
    mean = square = 0.0
    scale = 1.0 if stimulus < 0 else 1 / moments[0, stimulus]
    for i, theta in enumerate(points[0]):
        posterior[i] = (
            points[1][i] if stimulus < 0 else posterior[i] * scale * (1 - theta if stimulus else theta)
        )
        mean += posterior[i] * theta
        square += posterior[i] * theta * theta
    moments[0, 0], moments[1, 0], moments[0, 1], moments[1, 1] = mean, square, 1 - mean, 1 - 2 * mean + square
