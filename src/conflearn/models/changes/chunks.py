"""The exact posterior over where the current chunk began, and what follows from it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numba import uint64

from conflearn.compiled import kernel
from conflearn.models import priors
from conflearn.models.checks import FULL_RANGE
from conflearn.models.means.exact import Problem, chunk_starts
from conflearn.statistic import Statistic

BAND, STRIP = 32, 96  # rows and columns of the change map that are made at once


@dataclass(frozen=True)
class ChunkPosterior:
    """`starts[t, s]` is P(the current chunk began at s | stimuli 0..t)."""

    stimuli: np.ndarray
    statistic: Statistic
    prior_range: tuple[float, float]
    starts: np.ndarray

    @classmethod
    def infer(
        cls,
        stimuli: np.ndarray,
        statistic: Statistic,
        p_change: float,
        prior_range: tuple[float, float] = FULL_RANGE,
        noise: float | np.ndarray | None = None,
    ) -> "ChunkPosterior":
        """`prior_range` is for probabilities, and `noise` for a mean."""
        if noise is not None:
            problem = Problem.of(stimuli, np.arange(len(stimuli)) == 0, statistic.outcome, p_change, noise)
            return cls(stimuli, statistic, prior_range, chunk_starts(problem, p_change))
        forecast = _forecast_table(len(stimuli), prior_range)
        return cls(
            stimuli, statistic, prior_range, _filter_starts(stimuli, statistic.order, p_change, forecast)
        )

    def change_map(self, window: int) -> np.ndarray:
        """[t, k] is P(a change within k ± window | stimuli 0..t); NaN for k > t."""
        return _change_map(self.starts, 1 + self.statistic.order, min(window, len(self.stimuli)))

    def length_moments(self) -> tuple[np.ndarray, np.ndarray]:
        """Mean and variance of the number of observations in the current chunk."""
        position = np.arange(len(self.stimuli), dtype=float)
        mean_start = self.starts @ position
        variance = np.maximum(self.starts @ position**2 - mean_start**2, 0.0)
        has_begun = position >= self.statistic.order
        return (position + 1 - mean_start) * has_begun, variance

    def densities(self, trials: np.ndarray, contexts: np.ndarray, theta: np.ndarray) -> np.ndarray:
        """[i, j] is the posterior density of P(A | contexts[i]) at theta[j], after trials[i]."""
        forecast = _forecast_table(len(self.stimuli), self.prior_range)
        relative = _densities(
            self.stimuli, self.statistic.order, self.starts, forecast, trials, contexts, theta
        )
        return relative / (self.prior_range[1] - self.prior_range[0])

    def joint_density(self, trial: int, theta: np.ndarray) -> np.ndarray:
        """[i, j] is proportional to the density of P(A|A) = theta[i] and P(A|B) = theta[j]."""
        likelihood, density = np.ones((len(theta), len(theta))), np.zeros((len(theta), len(theta)))
        for start in range(trial, 0, -1):
            step = 1 - theta if self.stimuli[start] else theta
            likelihood *= step[None, :] if self.stimuli[start - 1] else step[:, None]
            likelihood /= likelihood.sum()
            density += self.starts[trial, start] * likelihood
        return density


@lru_cache(maxsize=4)
def _forecast_table(n: int, prior_range: tuple[float, float]) -> np.ndarray:
    """[a, b] is the probability of A after a As and b Bs in one context of one chunk."""
    counts = np.arange(n + 1.0)
    if prior_range == FULL_RANGE:
        return (counts[:, None] + 1) / (counts[:, None] + counts + 2)
    nodes, weights = priors.quadrature_points(priors.node_count(n), prior_range)
    table = np.full((n + 1, n + 1), np.nan)
    for a in range(n + 1):
        log_likelihood = a * np.log(nodes) + counts[: n + 1 - a, None] * np.log1p(-nodes)
        likelihood = np.exp(log_likelihood - log_likelihood.max(axis=1, keepdims=True))
        table[a, : n + 1 - a] = likelihood @ (weights * nodes) / (likelihood @ weights)
    return table


@kernel()
def _running_counts(stimuli: np.ndarray, order: int) -> np.ndarray:
    """[context, outcome, t] counts the observations before stimulus t."""
    counts = np.zeros((2, 2, len(stimuli) + 1), dtype=np.uint64)
    for t in range(order, len(stimuli)):
        for context in range(2):
            for outcome in range(2):
                counts[context, outcome, t + 1] = counts[context, outcome, t]
        counts[stimuli[t - 1] if order else 0, stimuli[t], t + 1] += uint64(1)
    return counts


@kernel(fastmath={"reassoc", "contract"}, error_model="numpy")
def _filter_starts(stimuli: np.ndarray, order: int, p_change: float, forecast: np.ndarray) -> np.ndarray:
    """starts[t, s] ∝ P(stimulus t | counts since s) × ((1 - p) starts[t - 1, s] if s < t, else p)."""
    n, opening = len(stimuli), order
    counts = _running_counts(stimuli, order)
    starts = np.zeros((n, n))
    for t in range(opening, n):
        context = stimuli[t - 1] if order else 0
        a, b, before, now = counts[context, 0], counts[context, 1], starts[t - 1], starts[t]
        a_now, b_now = a[t], b[t]
        offset, slope = (1.0, -1.0) if stimuli[t] else (0.0, 1.0)
        total = now[t] = (p_change if t > opening else 1.0) * (offset + slope * forecast[0, 0])
        for s in range(uint64(t)):
            weight = (1 - p_change) * before[s] * (offset + slope * forecast[a_now - a[s], b_now - b[s]])
            now[s] = weight
            total += weight
        scale = 1 / total
        for s in range(uint64(t + 1)):
            # Flushing spares the slow arithmetic of subnormal numbers.
            now[s] = now[s] * scale if now[s] > 1e-250 else 0.0
    return starts


def _change_map(starts: np.ndarray, earliest: int, window: int) -> np.ndarray:
    """Average, over the current chunk's start s, the answer given that start.

    The window holds a change if s is in it, and none if s is before it. If s is after it, later
    stimuli say nothing more, and the answer is the map's own row s - 1. Rows are made in bands, so
    that the starts before a band cost one matrix product.
    """
    n = len(starts)
    out, given_start = np.zeros((n, n)), np.zeros((n, n))
    for top in range(0, n, BAND):
        rows = slice(top, top + BAND)
        for left in range(0, top + window, STRIP):
            # An earlier start rules out a change in these columns, and so adds nothing.
            earlier, columns = slice(max(left - window, 0), top), slice(left, min(left + STRIP, top + window))
            np.matmul(starts[rows, earlier], given_start[earlier, columns], out=out[rows, columns])
        _finish_band(out, given_start, starts, top, earliest, window)
    return out


@kernel(fastmath={"contract"})
def _finish_band(
    out: np.ndarray, given_start: np.ndarray, starts: np.ndarray, top: int, earliest: int, window: int
) -> None:
    """out[t, k] = Σ_s starts[t, s] given_start[s, k], adding the starts s that are within this band."""
    n = len(starts)
    for t in range(top, min(top + BAND, n)):
        if t >= earliest:
            for k in range(uint64(min(n, t + window + 1))):
                given_start[t, k] = 1.0 if k + window >= t else out[t - 1, k]
        for s in range(top, t + 1):
            weight = starts[t, s]
            for k in range(uint64(t + 1)):
                out[t, k] += weight * given_start[s, k]
        for k in range(uint64(n)):
            out[t, k] = min(out[t, k], 1.0) if k <= t else np.nan


@kernel(fastmath={"contract"}, error_model="numpy")
def _densities(
    stimuli: np.ndarray,
    order: int,
    starts: np.ndarray,
    forecast: np.ndarray,
    trials: np.ndarray,
    contexts: np.ndarray,
    theta: np.ndarray,
) -> np.ndarray:
    """Sum the mixture by Horner's scheme: neighbouring starts differ by one factor θ or 1 - θ."""
    counts = _running_counts(stimuli, order)
    out = np.zeros((len(trials), len(theta)))
    for i, t in enumerate(trials):
        a, b = counts[contexts[i], 0], counts[contexts[i], 1]
        pending = 0.0 if t >= order else 1.0
        for s in range(order, t + 1):
            pending += starts[t, s]
            if order and stimuli[s - 1] != contexts[i]:
                continue
            p_a = forecast[a[t + 1] - a[s + 1], b[t + 1] - b[s + 1]]
            offset, slope = (1 / (1 - p_a), -1 / (1 - p_a)) if stimuli[s] else (0.0, 1 / p_a)
            for j in range(uint64(len(theta))):
                out[i, j] = (out[i, j] + pending) * (offset + slope * theta[j])
            pending = 0.0
        for j in range(len(theta)):
            out[i, j] += pending
    return out
