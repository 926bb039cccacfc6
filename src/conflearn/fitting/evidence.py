"""Each subject's evidence: their likelihood, averaged over the values that the other subjects make likely.

Leaving the subject out keeps a model from gaining by a population that was fitted to them. No new fit is
needed: each draw of the population is weighted by 1 / p(y | population), up to a limit (Ionides 2008). Those
weights come from the subject's Gaussian factors, and so have no noise. The average itself is a fresh
importance sample of the true likelihood.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp, softmax

from conflearn.fitting.importance import (
    MOST_PARETO_K,
    Proposal,
    effective_size,
    fitted_to,
    pareto_k,
    refined,
    sample_size,
    weighed_factors,
    weighted_sample,
)
from conflearn.fitting.likelihood import Likelihood
from conflearn.fitting.mixture import Factors, Normal

ATTEMPTS = 10  # at a sample that is large and even enough
ROUNDS = 3  # by which the proposal is refined between attempts
LEAST_EFFECTIVE, ENOUGH_TO_FIT = 300, 100  # points
MOST_BELOW = 4.0  # log units under its median, past which the factors say little of p(y | population)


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
    approximate: np.ndarray  # the log evidence under each prior, less a constant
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
    """Drawn again, from a better proposal, until it is large and even enough.

    `priors` has one row for each draw of the population.
    """
    correction = np.zeros(len(priors.mean))
    for attempt in range(attempts):
        count = sample_size(proposal, (1.5 + attempt) * effective)
        sample = _drawn(likelihood, subject, proposal, priors, count, correction, rng)
        size = effective_size(sample.log_weights)
        if attempt == attempts - 1 or (sample.pareto_k < MOST_PARETO_K and size >= LEAST_EFFECTIVE):
            break
        correction += _underrated(sample)
        if size > ENOUGH_TO_FIT:
            proposal = fitted_to(proposal, sample.points, sample.log_weights, rng)
        else:
            proposal = refined(likelihood, subject, proposal, proposal.prior, ROUNDS, rng)
    return sample


def _drawn(
    likelihood: Likelihood,
    subject: int,
    proposal: Proposal,
    priors: Normal,
    count: int,
    correction: np.ndarray,
    rng: np.random.Generator,
) -> Sample:
    """As many points under each prior. Their weights are divided by that prior's approximate evidence."""
    each = math.ceil(count / len(priors.mean))
    points, log_weights = weighted_sample(
        likelihood, subject, _factors_under(proposal, priors), priors, each, rng
    )
    factors = weighed_factors(likelihood, subject, proposal, rng)
    approximate = _approximate_evidence(factors, proposal.prior, priors) + correction
    log_weights = (log_weights - approximate[:, None]).ravel()
    points = points.reshape(-1, likelihood.size)
    return Sample(points, log_weights, pareto_k(log_weights), approximate, proposal)


def _factors_under(proposal: Proposal, priors: Normal) -> list[Factors]:
    """For each prior, the proposal's factors, drawn from more often where that prior favours them.

    A wide population can move most of a subject's posterior to a mode that a narrow one leaves small. Half
    of each weight stays as it was, since the factors only approximate the likelihood.
    """
    factors = proposal.factors
    shares = softmax(np.log(factors.weights) + _log_ratios(factors, proposal.prior, priors), axis=1)
    return [factors._replace(weights=weights) for weights in (factors.weights + shares) / 2]


def _underrated(sample: Sample) -> np.ndarray:
    """For each prior, how much better it suits the subject than the factors say, if that is by far."""
    ratios = logsumexp(sample.log_weights.reshape(len(sample.approximate), -1), axis=1)
    excess = ratios - np.median(ratios.clip(-1e300))
    return np.where(excess > MOST_BELOW, excess, 0)


def evidence_from(sample: Sample) -> Evidence:
    left_out, count = -sample.approximate, len(sample.log_weights)
    log_evidence = logsumexp(sample.log_weights, b=1 / count) - logsumexp(left_out, b=1 / len(left_out))
    effective = effective_size(sample.log_weights)
    variance = 1 / effective - 1 / count + 1 / effective_size(left_out) - 1 / len(left_out)
    return Evidence(log_evidence, np.sqrt(max(variance, 0)), sample.pareto_k, effective)


def _approximate_evidence(factors: Factors, reference: Normal, priors: Normal) -> np.ndarray:
    """Under each prior, as a logarithm, and less a constant. The factors' weights hold under `reference`."""
    logs = logsumexp(_log_ratios(factors, reference, priors), axis=1, b=factors.weights)
    return logs.clip(np.median(logs) - MOST_BELOW)


def _log_ratios(factors: Factors, reference: Normal, priors: Normal) -> np.ndarray:
    """[prior, factor]: each factor's integral under that prior, over its integral under `reference`."""
    under_reference = factors.log_integrals(Normal(reference.mean[None], reference.sd[None]))
    return factors.log_integrals(priors) - under_reference
