"""Slow, obvious versions of the kernels."""

from itertools import product

import numpy as np
from scipy import special


def beta_integral(a, b, prior_range):
    """E[θ^a (1 - θ)^b] under the uniform prior."""
    low, high = prior_range
    mass = special.betainc(a + 1, b + 1, high) - special.betainc(a + 1, b + 1, low)
    return special.beta(a + 1, b + 1) * mass / (high - low)


def counts(stimuli, start, end, context, transitions):
    shown = [stimuli[t] for t in range(start, end) if (stimuli[t - 1] if transitions else 0) == context]
    return shown.count(0), shown.count(1)


def partitions(stimuli, p_change, transitions, prior_range=(0, 1), contexts=(0, 1)):
    """Each set of changes, the last chunk's start, and their joint probability with the observations."""
    n, opening = len(stimuli), int(transitions)
    candidates = range(opening + 1, n)
    for flags in product([False, True], repeat=len(candidates)):
        changes = [k for k, flag in zip(candidates, flags, strict=True) if flag]
        weight = p_change ** len(changes) * (1 - p_change) ** (len(candidates) - len(changes))
        edges = [opening, *changes, n]
        for start, end in zip(edges, edges[1:], strict=False):
            for context in contexts:
                weight *= beta_integral(*counts(stimuli, start, end, context, transitions), prior_range)
        yield changes, edges[-2], weight


def enumerate_belief(stimuli, context, p_change, transitions, prior_range, contexts=(0, 1), lookahead=False):
    """Mean, confidence and evidence after the last stimulus."""
    sums = np.zeros(3)
    for _, start, weight in partitions(stimuli, p_change, transitions, prior_range, contexts):
        a, b = counts(stimuli, start, len(stimuli), context, transitions)
        integrals = np.array([beta_integral(a + power, b, prior_range) for power in range(3)])
        sums += weight * integrals / integrals[0]
    moments = sums[1:] / sums[0]
    if lookahead:
        prior = np.array([beta_integral(power, 0, prior_range) for power in (1, 2)])
        moments = (1 - p_change) * moments + p_change * prior
    return moments[0], -np.log(moments[1] - moments[0] ** 2), sums[0]


def unpruned_filter(stimuli, p_change):
    """Estimate and confidence of the hierarchical transition observer, keeping every chunk start."""
    n = len(stimuli)
    log_weight, tally = np.zeros(n), np.ones((2, 2, n))
    out = np.tile([[0.5], [np.log(12)]], n)
    for t in range(1, n):
        live = slice(1, t + 1)
        log_weight[1:t] += np.log1p(-p_change)
        log_weight[t] = np.log(p_change) if t > 1 else 0
        shown = tally[stimuli[t - 1], :, live]
        log_weight[live] += np.log(shown[stimuli[t]] / shown.sum(axis=0))
        shown[stimuli[t]] += 1
        log_weight[live] -= special.logsumexp(log_weight[live])
        weight, (a, b) = np.exp(log_weight[live]), tally[stimuli[t], :, live]
        mean = weight @ (a / (a + b))
        within = a * b / ((a + b) ** 2 * (a + b + 1))
        out[:, t] = mean, -np.log(weight @ (within + (a / (a + b) - mean) ** 2))
    return out


def numpy_grid_filter(stimuli, p_change=1 / 75, points=20):
    """The authors' grid filter in plain vectorised NumPy."""
    theta = np.linspace(0, 1, points)
    likelihood = [[theta[:, None], 1 - theta[:, None]], [theta[None, :], 1 - theta[None, :]]]
    posterior = np.full((points, points), 1 / points**2)
    move, powers = p_change / (points**2 - 1), np.stack([theta, theta**2])
    moments = np.empty((len(stimuli), 2))
    for t, stimulus in enumerate(stimuli):
        if t:
            posterior = ((1 - p_change - move) * posterior + move) * likelihood[stimuli[t - 1]][stimulus]
            posterior /= posterior.sum()
        moments[t] = powers @ posterior.sum(axis=1 - stimulus)
    mean, square = moments.T
    return mean, -np.log(square - mean**2)
