"""Each subject's evidence: their likelihood, averaged over the values that the other subjects make likely.

Leaving the subject out keeps a model from gaining by a population that was fitted to them. No new fit is
needed: each draw of the population is weighted by 1 / p(y | population), with Pareto smoothing (Vehtari,
Gelman & Gabry 2017). Those weights come from the subject's Gaussian factors, and so have no noise. The
average itself is a fresh importance sample of the true likelihood.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp

from conflearn.fitting.importance import (
    MOST_PARETO_K,
    Proposal,
    effective_size,
    pareto_k,
    refined,
    sample_size,
    weighted_sample,
)
from conflearn.fitting.likelihood import Likelihood
from conflearn.fitting.mixture import Normal

ATTEMPTS = 6  # at a sample that is large and even enough
ROUNDS = 3  # by which the proposal is refined between attempts
LEAST_EFFECTIVE = 300


class Evidence(NamedTuple):
    log_evidence: float
    error: float  # its Monte Carlo error
    pareto_k: float
    effective: float  # the size of its importance sample


class Sample(NamedTuple):
    """An importance sample of one subject's posterior."""

    points: np.ndarray
    log_weights: np.ndarray
    pareto_k: float
    proposal: Proposal  # that it came from


def posterior_sample(
    likelihood: Likelihood,
    subject: int,
    proposal: Proposal,
    priors: Normal,
    effective: int,
    rng: np.random.Generator,
    attempts: int = ATTEMPTS,
) -> Sample:
    """`priors` has one row for each draw of the population. Weights are over the approximate evidence."""
    for attempt in range(attempts):
        if attempt:
            proposal = refined(likelihood, subject, proposal, proposal.prior, ROUNDS, rng)
        count = sample_size(proposal, (1.5 + attempt) * effective)
        points, log_weights = weighted_sample(
            likelihood, subject, proposal, priors, -(-count // len(priors.mean)), rng
        )
        log_weights = (log_weights - approximate_evidence(proposal, priors)[:, None]).ravel()
        sample = Sample(points.reshape(-1, likelihood.size), log_weights, pareto_k(log_weights), proposal)
        if sample.pareto_k < MOST_PARETO_K and effective_size(log_weights) >= min(effective, LEAST_EFFECTIVE):
            break
    return sample


def evidence_from(sample: Sample, priors: Normal) -> Evidence:
    from arviz_stats.base import array_stats  # slow to import

    approximate, count = approximate_evidence(sample.proposal, priors), len(sample.log_weights)
    left_out = (
        array_stats.psislw(approximate)[0] if np.ptp(approximate) else np.full(1, -np.log(len(approximate)))
    )
    log_evidence = logsumexp(sample.log_weights) - np.log(count) + logsumexp(approximate + left_out)
    effective = effective_size(sample.log_weights)
    variance = 1 / effective - 1 / count + 1 / effective_size(left_out) - 1 / len(left_out)
    return Evidence(log_evidence, np.sqrt(max(variance, 0)), sample.pareto_k, effective)


def approximate_evidence(proposal: Proposal, priors: Normal) -> np.ndarray:
    """Under each prior, as a logarithm, and less a constant."""
    fitted, reference = proposal.fitted, Normal(*(part[None] for part in proposal.prior))
    ratios = fitted.log_integrals(priors) - fitted.log_integrals(reference)
    return np.logaddexp.reduce(np.log(fitted.weights) + ratios, axis=1)
