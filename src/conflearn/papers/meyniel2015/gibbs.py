"""The 2015 paper's Gibbs sampler over partitions (Eq 5 and 6), for transition probabilities."""

import math

import numpy as np
from numba import njit

from conflearn.compiled import kernel


@njit(inline="always")
def _log_marginal(counts: np.ndarray, log_factorial: np.ndarray, start: int, end: int) -> float:
    """ln ML of the transitions into stimuli start..end - 1, under a uniform prior."""
    total = 0.0
    for context in range(2):
        a = counts[end, context, 0] - counts[start, context, 0]
        b = counts[end, context, 1] - counts[start, context, 1]
        total += log_factorial[a] + log_factorial[b] - log_factorial[a + b + 1]
    return total


@kernel()
def sample_partitions(
    stimuli: np.ndarray, p_change: float, sweeps: int, warm_up: int, rng: np.random.Generator
) -> np.ndarray:
    """[sweep, k] is true for a change at k. The chain starts with no change.

    Each k in turn is drawn with the odds p ML(start, k) ML(k, end) to (1 - p) ML(start, end), where start and
    end are the changes on either side.
    """
    n = len(stimuli)
    counts = np.zeros((n + 1, 2, 2), dtype=np.int64)
    for t in range(1, n):
        for context in range(2):
            for outcome in range(2):
                shown = stimuli[t - 1] == context and stimuli[t] == outcome
                counts[t + 1, context, outcome] = counts[t, context, outcome] + shown
    log_factorial = np.array([math.lgamma(i + 1.0) for i in range(n + 2)])
    change = np.zeros(n, dtype=np.bool_)
    samples = np.zeros((sweeps - warm_up, n), dtype=np.bool_)
    for sweep in range(sweeps):
        start = end = 1
        for k in range(2, n):
            if end <= k:
                end = k + 1
                while end < n and not change[end]:
                    end += 1
            split = _log_marginal(counts, log_factorial, start, k) + _log_marginal(
                counts, log_factorial, k, end
            )
            whole = math.exp(_log_marginal(counts, log_factorial, start, end) - split) * (1 - p_change)
            change[k] = rng.random() * (p_change + whole) < p_change
            if change[k]:
                start = k
            if sweep >= warm_up:
                samples[sweep - warm_up, k] = change[k]
    return samples


def final_belief(stimuli: np.ndarray, samples: np.ndarray) -> tuple[float, float]:
    """Estimate and confidence after the last stimulus, averaged over partitions (Eq 1)."""
    n = len(stimuli)
    start = (samples * np.arange(n)).max(axis=1)
    shown = np.concatenate([[False], stimuli[:-1] == stimuli[-1]])
    seen = np.cumsum(shown[::-1])[::-1][start] + 2.0
    a = np.cumsum((shown & (stimuli == 0))[::-1])[::-1][start] + 1.0
    mean = np.mean(a / seen)
    return float(mean), float(-np.log(np.mean(a * (a + 1) / (seen * (seen + 1))) - mean**2))


def sampled_change_probability(samples: np.ndarray, window: int) -> np.ndarray:
    """The share of partitions with a change within ± window of each position."""
    position = np.arange(samples.shape[1])
    before = np.pad(np.cumsum(samples, axis=1, dtype=np.int16), ((0, 0), (1, 0)))
    low, high = np.maximum(position - window, 0), np.minimum(position + window + 1, len(position))
    return (before[:, high] > before[:, low]).mean(axis=0)
