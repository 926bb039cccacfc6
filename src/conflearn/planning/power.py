"""The power calculation: how often a t-test is significant in samples drawn from a pool of subjects."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from conflearn.seeds import stream
from conflearn.stats import ALPHA
from conflearn.task.designs import allocation

DRAWS = 2000  # of each sample size
RESAMPLES = 1000  # of the pool, for the interval
MOST_DRAWN = 400  # subjects in a sample; beyond that, the t statistic's noise is taken not to change
ENOUGH = 0.8
RATES = ["subjects", "rate", "rate_low", "rate_high", "rate_either_sign"]
NEEDED = ["subjects_for_80", "subjects_for_80_low", "subjects_for_80_high"]


@dataclass(frozen=True)
class Effect:
    """Each simulated subject's value in one test: one sample against 0, or the first against the second."""

    labels: Mapping[str, object]
    samples: Sequence[np.ndarray]
    sign: int = 0  # of the expected effect; 0 counts either
    # The relative sizes of the study's groups, those that are compared first.
    group_sizes: Sequence[float] = (1,)
    twins: bool = False  # do the two samples hold the same simulated subjects, once in each group?
    known_from: Sequence[int] = field(default=())  # subjects behind each sample, if fewer than it holds
    kept: float = 1.0  # the share of a study's subjects who give a value
    covariate: np.ndarray | None = None  # if the test is of the one sample's slope on it


def power_table(
    effects: Iterable[Effect], sizes: Sequence[int], seed: int, needed: bool = True
) -> pd.DataFrame:
    """One row an effect and sample size, with 95% intervals. A size counts the subjects of all groups."""
    rows = []
    for effect in effects:
        rng = stream(seed, "power")
        tests, shifts = _Tests(effect, max(sizes) if not needed else None, rng), _effect_interval(effect, rng)
        shown = [size for size in sizes if tests.is_possible(size)]
        rate, low, high = (tests.rates(np.array(shown, dtype=int), shift, effect.sign) for shift in shifts)
        # The draws themselves add a little error.
        error = 1.96 * np.sqrt(rate * (1 - rate) / DRAWS)
        low, high = (
            rate - np.hypot((rate - low).clip(0), error),
            rate + np.hypot((high - rate).clip(0), error),
        )
        either = tests.rates(np.array(shown, dtype=int), shifts[0], 0)
        labels = dict(effect.labels) | {"pool": sum(map(len, effect.samples))}
        if needed:
            labels |= dict(zip(NEEDED, _needed(tests, shifts, effect.sign), strict=True))
        rows += [
            labels | dict(zip(RATES, row, strict=True))
            for row in zip(shown, rate, low.clip(0), high.clip(max=1), either, strict=True)
        ]
    return pd.DataFrame(rows)


def _needed(tests: "_Tests", shifts: Sequence[float], sign: int) -> list[float]:
    """The least sample with enough power, and its interval. None is given for an effect that is in doubt."""
    estimate, weakest, strongest = shifts
    is_sure = weakest * (sign or np.sign(estimate)) > 0
    return [
        tests.least_size(estimate, sign) if is_sure else np.nan,
        tests.least_size(strongest, sign) if is_sure else np.nan,
        tests.least_size(weakest, sign) if is_sure else np.nan,
    ]


class _Tests:
    """A t-test, Welch's or a slope's, on DRAWS samples of every size. The effect is added last, to vary."""

    def __init__(self, effect: Effect, largest: int | None, rng: np.random.Generator) -> None:
        self._weights, self._compared = effect.group_sizes, len(effect.samples)
        n = np.arange(1, min(largest or MOST_DRAWN, MOST_DRAWN) + 1)[:, None]
        self._fitted = 1 if effect.covariate is None else 2  # each costs a degree of freedom
        drawn = [
            _drawn_means(values, n, rng)
            if effect.covariate is None
            else _drawn_slopes(effect.covariate, values, n, rng)
            for values in effect.samples
        ]
        self._estimates, self._variances = zip(*drawn, strict=True)
        # [sample, n, draw]: how many of the first n subjects give a value
        self._giving = np.broadcast_to(n, (self._compared, len(n), DRAWS))
        if effect.kept < 1:
            self._giving = (rng.random(self._giving.shape) < effect.kept).cumsum(axis=1)

    def counts(self, size: int) -> np.ndarray:
        """Of the samples that are compared, in a study of this size."""
        return np.bincount(allocation(self._weights, size), minlength=len(self._weights))[: self._compared]

    def is_possible(self, size: int) -> bool:
        return bool(self.counts(size).min() > self._fitted)

    def rates(self, sizes: np.ndarray, shift: float, sign: int) -> np.ndarray:
        return np.array([self._rate(size, shift, sign) for size in sizes])

    def least_size(self, shift: float, sign: int) -> float:
        """By bisection; NaN if MOST_DRAWN subjects a group, on average, are not enough."""
        too_few, enough = 1, MOST_DRAWN * len(self._weights)
        if not self.is_possible(enough) or self._rate(enough, shift, sign) < ENOUGH:
            return np.nan
        while enough - too_few > 1:
            middle = (too_few + enough) // 2
            if self.is_possible(middle) and self._rate(middle, shift, sign) >= ENOUGH:
                enough = middle
            else:
                too_few = middle
        return enough

    def _rate(self, size: int, shift: float, sign: int) -> float:
        samples = [self._sample(index, planned) for index, planned in enumerate(self.counts(size))]
        errors, variances, counts = map(np.array, zip(*samples, strict=True))
        variance, freedom = variances.sum(axis=0), counts - self._fitted
        df = 1 / np.sum((variances / variance) ** 2 / freedom.clip(1), axis=0)  # Welch and Satterthwaite's
        t = (shift + errors[0] - errors[1:].sum(axis=0)) / np.sqrt(variance)
        is_significant = (sign * t if sign else np.abs(t)) > np.interp(df, _DF, _CRITICAL)
        return float(np.mean(is_significant & (freedom >= 1).all(axis=0)))

    def _sample(self, index: int, planned: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each draw: its estimate's error, that estimate's variance, and the subjects who give a value.

        A sample larger than any that was drawn is the largest, scaled up.
        """
        drawn = min(planned, self._giving.shape[1])
        giving = self._giving[index, drawn - 1].clip(1)
        cells, count = (giving - 1, np.arange(DRAWS)), giving * planned / drawn
        error = self._estimates[index][cells] * np.sqrt(drawn / planned)
        return error, self._variances[index][cells] / count, count


def _drawn_means(
    values: np.ndarray, n: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """[n, draw]: the error of the mean of n subjects, and n times its estimated variance."""
    drawn = rng.choice(values - values.mean(), (len(n), DRAWS))
    means = drawn.cumsum(axis=0) / n
    return means, np.maximum((drawn**2).cumsum(axis=0) - n * means**2, 1e-300) / np.maximum(n - 1, 1)


def _drawn_slopes(
    covariate: np.ndarray, values: np.ndarray, n: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The same for their slope on a covariate."""
    picks = rng.integers(len(values), size=(len(n), DRAWS))
    x, y = covariate[picks], (values - np.polyval(np.polyfit(covariate, values, 1), covariate))[picks]

    def products(one: np.ndarray, other: np.ndarray) -> np.ndarray:
        return (one * other).cumsum(axis=0) - one.cumsum(axis=0) * other.cumsum(axis=0) / n

    spread = np.maximum(products(x, x), 1e-9)
    slopes = products(x, y) / spread
    residual = np.maximum(products(y, y) - slopes**2 * spread, 1e-300) / np.maximum(n - 2, 1)
    return slopes, n * residual / spread


_DF = np.geomspace(1, 1e5, 600)  # the critical value is smooth, and slow to compute
_CRITICAL = stdtrit(_DF, 1 - ALPHA / 2)


def _effect_interval(effect: Effect, rng: np.random.Generator) -> tuple[float, float, float]:
    """The pool's effect, and the weakest and the strongest that its luck allows, at the pool's own spread."""
    if (x := effect.covariate) is not None:  # a slope is the mean of each subject's influence on it
        line = np.polyfit(x, effect.samples[0], 1)
        influence = (x - x.mean()) * (effect.samples[0] - np.polyval(line, x)) / x.var()
        effect = replace(effect, samples=[line[0] + influence])
    means, variances, picks = [], [], None
    for index, values in enumerate(effect.samples):
        count = max(min([len(values), *effect.known_from[index : index + 1]]), 2)
        if picks is None or not effect.twins:
            picks = rng.integers(len(values), size=(RESAMPLES, count))
        means.append(values[picks].mean(axis=1))
        variances.append(values[picks].var(axis=1, ddof=1))
    estimate = effect.samples[0].mean() - sum(values.mean() for values in effect.samples[1:])
    # Resampled spreads are left out where they rest on a handful of subjects, and could be near 0.
    spread = np.sqrt(sum(values.var() for values in effect.samples))
    resampled = np.sqrt(np.sum(variances, axis=0))
    rescaled = (means[0] - sum(means[1:])) * spread / np.maximum(resampled, spread / 2 + 1e-300)
    low, high = np.quantile(rescaled, [ALPHA / 2, 1 - ALPHA / 2])
    if not effect.sign and low < 0 < high:
        return estimate, 0.0, max(low, high, key=abs)
    return (estimate, low, high) if (effect.sign or np.sign(estimate)) > 0 else (estimate, high, low)
