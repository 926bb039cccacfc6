"""The hierarchical observer, reduced to one expected run length (Nassar et al. 2010, 2012)."""

from dataclasses import replace

import numpy as np

from conflearn.models.elementary import exp, log
from conflearn.models.learner import Parameter
from conflearn.models.recursions import around, recursion


@recursion(
    p_change=Parameter(1e-4, 0.9, log=True, meaning="the assumed chance of a change at each stimulus"),
    likelihood_weight=Parameter(0, 1, default=1, meaning="how much a surprise counts as a sign of a change"),
)
def reduced_bayes(
    y: np.ndarray, fresh: np.ndarray, cell: np.ndarray, p_change: np.ndarray, likelihood_weight: np.ndarray
) -> np.ndarray:
    """With c the probability of a change: m ← m + (y - m)(1 + c r) / (1 + r), and r ← (r + 1)(1 - c) + c.

    The variance is that of a Beta distribution with mean m and r counts.
    """
    settings = p_change.shape[1]
    out, means, runs = np.empty((2, len(y), settings)), np.empty(settings), np.empty(settings)
    for t, seen in enumerate(y):
        c = cell[t]
        if fresh[t]:
            means[:], runs[:] = 0.5, 1.0
        for k in range(len(means)):
            m, run, p = means[k], runs[k], p_change[c, k]
            against_chance = exp(likelihood_weight[c, k] * log(2 * (m if seen else 1 - m)))
            change = p / (p + (1 - p) * against_chance)
            m += (seen - m) * min((1 + change * run) / (1 + run), 1.0)
            run = (run + 1) * (1 - change) + change
            means[k], runs[k] = m, run
            out[0, t, k], out[1, t, k] = m, m * (1 - m) / (run + 1)
    return out


@reduced_bayes.also
@recursion(
    takes=("real",),
    opens_with_noise=True,
    p_change=replace(reduced_bayes.parameters["p_change"], low=0.001, high=0.99),
    likelihood_weight=reduced_bayes.parameters["likelihood_weight"],
)
def of_a_mean(
    y: np.ndarray,
    fresh: np.ndarray,
    cell: np.ndarray,
    is_circle: bool,
    noise: np.ndarray,
    p_change: np.ndarray,
    likelihood_weight: np.ndarray,
) -> np.ndarray:
    """Nassar et al. (2012, Eq 3-7, as corrected), with d = y - m, and w the variance of the belief.

    The relative uncertainty is τ = w / (w + noise²), and starts at one half. With c the probability of a
    change: m ← m + (c + (1 - c) τ) d, and w ← c noise² + (1 - c) τ noise² + c (1 - c)(1 - τ)² d².
    On a circle, the first outcome is surely a change.
    """
    settings = p_change.shape[1]
    out, means, variances = np.empty((4, len(y), settings)), np.empty(settings), np.empty(settings)
    for t, seen in enumerate(y):
        c, square = cell[t], noise[t] ** 2
        if fresh[t]:
            means[:], variances[:] = seen if is_circle else 0.5, square
        for k in range(settings):
            p = 1.0 if fresh[t] and is_circle else p_change[c, k]
            error, total = around(seen - means[k], is_circle), variances[k] + square
            log_likelihood = -(error * error / total + log(2 * np.pi * total)) / 2
            density = p + (1 - p) * exp(max(likelihood_weight[c, k] * log_likelihood, -200.0))
            change, doubt = p / density, variances[k] / total
            rate = change + (1 - change) * doubt
            means[k] += rate * error
            variances[k] = rate * square + change * (1 - change) * ((1 - doubt) * error) ** 2
            out[0, t, k], out[1, t, k], out[2, t, k], out[3, t, k] = means[k], variances[k], density, change
    return out
