"""Tasks with a changing mean, and subjects in them, made by code that shares nothing with the product's."""

from itertools import product

import numpy as np
import pandas as pd
from scipy import stats

LINE = {"statistic": "mean", "p_change": 0.1, "noise": 10, "prior_range": [0, 300]}
CIRCLE = {"statistic": "mean", "p_change": 0.125, "noise": 12, "period": 360}
PLACES = ["stimulus", "estimate", "generative_mean"]


def arc(difference, period):
    return (difference + period / 2) % period - period / 2 if period else difference


def sequence(task, length, rng, noise=None):
    """Outcomes, their means, and where those changed."""
    (low, high), period = task.get("prior_range", (0, task.get("period"))), task.get("period")
    change = rng.random(length) < task["p_change"]
    means = rng.uniform(low, high, length + 1)[np.cumsum(change)]
    outcomes = rng.normal(means, task["noise"] if noise is None else noise)
    return outcomes % period if period else outcomes, means, change


def delta_subjects(task, subjects=6, blocks=2, length=60, rate=0.6, stay=0.0, seed=0):
    """They follow a delta rule with a little noise, and are surer after a small error."""
    rng, period, rows = np.random.default_rng(seed), task.get("period"), []
    for subject, block in product(range(1, subjects + 1), range(1, blocks + 1)):
        outcomes, means, change = sequence(task, length, rng)
        belief, estimate = outcomes[0] if period else np.mean(task["prior_range"]), None
        for t, outcome in enumerate(outcomes):
            error = arc(outcome - belief, period)
            belief += rate * error
            if estimate is None or rng.random() >= stay:
                estimate = belief + rng.normal(0, 3)
                estimate = estimate % period if period else estimate
            confidence = 1 / (1 + np.exp(min(abs(error), 40) / 20 - 1 + rng.normal()))
            rows.append((subject, block, t + 1, outcome, estimate, confidence, means[t], change[t]))
    columns = ["subject", "block", "trial", "stimulus", "estimate", "confidence", "generative_mean", "change"]
    return pd.DataFrame(rows, columns=columns)


def enumerated(outcomes, p_change, noise, prior_range=None, period=None):
    """After the last outcome: the mean, its variance, the evidence, and P(the chunk began at each place).

    It sums over every set of changes. A chunk's integrals are in closed form on a line, and by a fine sum
    over all turns on a circle.
    """
    n, points = len(outcomes), np.linspace(0, period or 1, 20_000, endpoint=False)

    def chunk(values):
        if period:
            turns = period * np.arange(-3, 4)[:, None]
            each = [stats.norm.pdf(value + turns, points, noise).sum(axis=0) for value in values]
            density = np.prod(each, axis=0)
            return density.mean(), density / density.sum()
        (low, high), centre, sd = prior_range, np.mean(values), noise / np.sqrt(len(values))
        ends = (low - centre) / sd, (high - centre) / sd
        peak = stats.norm.pdf(values, centre, noise).prod() * sd * np.sqrt(2 * np.pi)
        belief = stats.truncnorm(*ends, centre, sd)
        return peak * np.diff(stats.norm.cdf(ends))[0] / (high - low), np.array(
            [belief.mean(), belief.moment(2)]
        )

    chunks = {(start, end): chunk(outcomes[start:end]) for end in range(1, n + 1) for start in range(end)}
    starts = np.zeros(n)
    for flags in product([0, 1], repeat=n - 1):
        edges = [0, *(np.flatnonzero(flags) + 1), n]
        prior = p_change ** sum(flags) * (1 - p_change) ** (n - 1 - sum(flags))
        starts[edges[-2]] += prior * np.prod(
            [chunks[pair][0] for pair in zip(edges, edges[1:], strict=False)]
        )
    evidence, starts = starts.sum(), starts / starts.sum()
    mixed = sum(share * chunks[start, n][1] for start, share in enumerate(starts))
    if not period:
        return mixed[0], mixed[1] - mixed[0] ** 2, evidence, starts
    mean = np.angle(mixed @ np.exp(2j * np.pi * points / period)) * period / (2 * np.pi) % period
    return mean, mixed @ arc(points - mean, period) ** 2, evidence, starts


def numpy_filter(outcomes, p_change, noise, points, prior, period=None):
    """The same filter as the product's, on the same points, in plain vectorised NumPy."""
    out, posterior = np.empty((4, len(outcomes))), prior
    directions = np.exp(2j * np.pi * points / (period or 1))
    for t, outcome in enumerate(outcomes):
        likelihood = np.exp(-0.5 * (arc(outcome - points, period) / noise) ** 2)
        hazard = p_change if t else 1
        joint = ((1 - hazard) * posterior + hazard * prior) * likelihood
        total = joint.sum()
        posterior = joint / total
        mean = (
            np.angle(posterior @ directions) * period / (2 * np.pi) % period if period else posterior @ points
        )
        variance = posterior @ arc(points - mean, period) ** 2
        out[:, t] = (
            mean,
            variance,
            total / (noise * np.sqrt(2 * np.pi)),
            hazard * (prior @ likelihood) / total,
        )
    return out


def autocorrelated(first, memory, rng):
    """Ratings that have nothing to do with the stimuli, and that drift within each block."""
    ratings = rng.standard_normal(len(first))
    for t in np.flatnonzero(~first):
        ratings[t] = memory[t] * ratings[t - 1] + np.sqrt(1 - memory[t] ** 2) * ratings[t]
    return 1 / (1 + np.exp(-ratings))
