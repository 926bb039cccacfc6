"""Fit each subject's proposal to their posterior, by adaptive importance sampling (Cappé et al. 2008)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from scipy.special import softmax

from conflearn.fitting.likelihood import Likelihood
from conflearn.fitting.mixture import Factors, Gaussians, Normal, draw_particles
from conflearn.fitting.optimiser import hessian
from conflearn.fitting.search import Optima

LEAST_DRAWS, DRAWS_A_COEFFICIENT, MOST_DRAWS = 768, 64, 8192  # of a sample
EFFECTIVE_A_ROUND = 200
KEPT = 2048  # points, to which a larger sample is thinned
MOST_PARETO_K = 0.7  # past which a few weights decide a sample
MOST_COMPONENTS = 8
LEAST_WEIGHT = 0.02  # of a component
GOOD_SHARE = 0.35  # of a sample that is effective, below which the mixture gets a further component
WIDE_WEIGHT, WIDENING = 0.1, 3.0  # of a component with the posterior's covariance times this
OPTIMUM_WEIGHT = 0.04  # of each optimum, where there are several
DIVIDED_WEIGHT = 0.7  # that the optima share besides, at most
TEMPER = 0.6  # the power of an optimum's factor that is drawn from, since Laplace's tails are too light
EM_STEPS = 4
FAR = 2.0  # squared SDs a coefficient, past which a point is another optimum


@dataclass(frozen=True)
class Proposal:
    """For one subject. Whatever is fitted, it keeps some weight on wide draws and on every optimum."""

    posterior: Gaussians  # as last fitted
    prior: Normal  # under which it was
    optima: Factors
    efficiency: float = 1.0  # the effective share of its last sample

    @classmethod
    def at_optima(cls, likelihood: Likelihood, subject: int, optima: Optima, prior: Normal) -> "Proposal":
        posterior = _laplace(likelihood, subject, optima.points, prior)
        weights = np.exp((optima.log_posterior - optima.log_posterior[0]) / 2)
        return cls(posterior._replace(weights=weights / weights.sum()), prior, posterior.divided_by(prior))

    def with_optimum(
        self, likelihood: Likelihood, subject: int, point: np.ndarray, prior: Normal
    ) -> "Proposal":
        """With one that was found under another prior, if those that it has do not lead there."""
        _, centres, covariances = self.optima.times(prior)
        offsets = (point - centres)[..., None]
        if np.min(offsets.swapaxes(1, 2) @ np.linalg.solve(covariances, offsets)) < FAR * likelihood.size:
            return self
        added = _laplace(likelihood, subject, point[None], prior).divided_by(prior)
        return replace(self, optima=Factors.joined([self.optima, added]))

    def visited_by(self, points: np.ndarray) -> "Proposal":
        """With more weight on optima between which the chains' points are divided.

        Such subjects may have to change their modes all at once, which a rare proposal would never bring.
        """
        evenly = self.optima._replace(weights=np.ones(len(self.optima.weights)))
        nearest = _log_densities(evenly.times(self.prior), points).argmax(axis=0)
        shares = np.bincount(nearest, minlength=len(evenly.weights)) / len(points)
        weights = OPTIMUM_WEIGHT + DIVIDED_WEIGHT * shares * (1 - shares)
        return replace(self, optima=self.optima._replace(weights=weights))

    @cached_property
    def fitted(self) -> Factors:
        return self.posterior.divided_by(self.prior)

    @cached_property
    def factors(self) -> Factors:
        _, centre, covariance = self.posterior.merged()
        wide = Gaussians(np.array([WIDE_WEIGHT]), centre, WIDENING * covariance).divided_by(self.prior)
        weights, precision, shift = self.optima
        kept = [wide, Factors(weights, TEMPER * precision, TEMPER * shift)] if len(weights) > 1 else [wide]
        left = 1 - sum(part.weights.sum() for part in kept)
        return Factors.joined([self.fitted._replace(weights=left * self.fitted.weights), *kept])


def _laplace(likelihood: Likelihood, subject: int, points: np.ndarray, prior: Normal) -> Gaussians:
    """Laplace's approximation at each point, nowhere wider than the prior."""
    scales = np.outer(prior.sd, prior.sd)
    curvatures = [-hessian(partial(likelihood.of_subject, subject), point) for point in points]
    gained, axes = np.linalg.eigh(np.array(curvatures) * scales)
    covariances = (axes / (1 + gained.clip(0))[:, None]) @ axes.swapaxes(1, 2) * scales
    return Gaussians(np.full(len(points), OPTIMUM_WEIGHT), points, covariances)


def weighted_sample(
    likelihood: Likelihood,
    subject: int,
    factors: Sequence[Factors],
    priors: Normal,
    count: int,
    rng: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """[prior, particle] points and log weights. The mean weight estimates the evidence under that prior.

    Each prior has its own `factors` to draw from.
    """
    size, edges = likelihood.size, np.cumsum([0, *(len(own.weights) for own in factors)])
    apart = Normal(*(np.ascontiguousarray(part).reshape(-1, 1, 1, size) for part in priors))
    points, log_ratio = draw_particles(Factors.joined(factors), edges, apart, count, rng)
    log_likelihood = likelihood.of_subject(subject, points.reshape(-1, size))
    return points.reshape(-1, count, size), (log_likelihood + log_ratio.ravel()).reshape(-1, count)


def weighed_factors(
    likelihood: Likelihood, subject: int, proposal: Proposal, rng: np.random.Generator
) -> Factors:
    """The fitted factors and the optima, each weighted by its share of the posterior.

    An optimum whose share is too small to be fitted may yet hold most of it under another population.
    """
    if len(proposal.optima.weights) == 1:
        return proposal.fitted
    factors = Factors.joined([proposal.fitted, proposal.optima])
    count = sample_size(proposal, EFFECTIVE_A_ROUND)
    (points,), (log_weights,) = weighted_sample(
        likelihood, subject, [proposal.factors], proposal.prior, count, rng
    )
    shares = softmax(_log_densities(factors.times(proposal.prior), points), axis=0)
    return factors._replace(weights=shares @ softmax(log_weights))


def effective_size(log_weights: np.ndarray) -> float:
    """Kish's: how many independent draws a weighted sample is worth."""
    weights = np.exp(log_weights - max(log_weights.max(), -1e300))
    return float(weights.sum() ** 2 / max(np.sum(weights**2), 1e-300))


def pareto_k(log_weights: np.ndarray) -> float:
    """How heavy the tail of the weights is (Vehtari et al. 2024)."""
    from arviz_stats.base import array_stats  # slow to import

    return float(array_stats.psislw(-np.maximum(log_weights, log_weights.max() - 500))[1])


def sample_size(proposal: Proposal, effective: float) -> int:
    """How many draws should be worth so many independent ones."""
    least = max(LEAST_DRAWS, DRAWS_A_COEFFICIENT * len(proposal.prior.mean))
    return int(np.clip(effective / proposal.efficiency, least, max(MOST_DRAWS, least)))


def refined(
    likelihood: Likelihood,
    subject: int,
    proposal: Proposal,
    prior: Normal,
    rounds: int,
    rng: np.random.Generator,
) -> Proposal:
    """Fitted to the posterior under this prior. It stops early once a sample's weights are even enough."""
    samples, weights = [], []
    for number in range(rounds):
        count = sample_size(proposal, EFFECTIVE_A_ROUND) if number else sample_size(proposal, 0)
        (points,), (log_weights,) = weighted_sample(
            likelihood, subject, [proposal.factors], prior, count, rng
        )
        if not (effective := effective_size(log_weights)):
            continue
        # Truncation keeps one point from taking over (Ionides 2008). Each round counts by what it is worth.
        truncated = np.exp(log_weights - log_weights.max())
        truncated = np.minimum(truncated, np.sqrt(count) * truncated.mean())
        samples.append(points)
        weights.append(truncated / truncated.sum() * effective)
        is_good = effective > GOOD_SHARE * count
        start = Factors.joined([proposal.fitted, proposal.optima][: 1 if is_good else 2]).times(prior)
        if number and not is_good:
            start = _with_component_at(start, points[log_weights.argmax()])
        pooled = thinned(np.concatenate(samples), np.concatenate(weights), rng)
        # One heavy weight says little of the next sample.
        efficiency = max(effective / count, proposal.efficiency / 2)
        proposal = Proposal(_expectation_maximisation(start, *pooled), prior, proposal.optima, efficiency)
        if is_good:
            break
    return proposal


def fitted_to(
    proposal: Proposal, points: np.ndarray, log_weights: np.ndarray, rng: np.random.Generator
) -> Proposal:
    """To a large sample under many populations, some of which may favour a mode that its own prior hides."""
    start = Factors.joined([proposal.fitted, proposal.optima]).times(proposal.prior)
    start = _with_component_at(start, points[log_weights.argmax()])
    return replace(
        proposal, posterior=_expectation_maximisation(start, *thinned(points, softmax(log_weights), rng))
    )


def thinned(
    points: np.ndarray, weights: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """At most KEPT points that stand for these, by systematic resampling. Their weights sum to 1."""
    reached = np.floor(np.cumsum(weights) / weights.sum() * KEPT + rng.random())
    counts = np.diff(reached, prepend=0)
    return points[counts > 0], counts[counts > 0] / counts.sum()


def _with_component_at(mixture: Gaussians, point: np.ndarray) -> Gaussians:
    """It is shaped like the nearest one. The point of greatest weight is where the proposal lacks most."""
    nearest = _log_densities(mixture, point[None]).argmax()
    added = Gaussians(np.array([0.15]), point[None], mixture.covariances[[nearest]])
    return Gaussians(*map(np.concatenate, zip(mixture, added, strict=True)))


def _log_densities(mixture: Gaussians, points: np.ndarray) -> np.ndarray:
    """[component, point], with the components' weights, and less a constant."""
    roots = np.linalg.cholesky(mixture.covariances)
    standard = np.linalg.inv(roots) @ (points.T - mixture.centres[..., None])
    log_scales = np.log(mixture.weights) - np.log(np.einsum("kii->ki", roots)).sum(axis=1)
    return log_scales[:, None] - np.einsum("kin,kin->kn", standard, standard) / 2


def _expectation_maximisation(start: Gaussians, points: np.ndarray, weights: np.ndarray) -> Gaussians:
    """A component that few points inform stays near its start, and one that none does is dropped."""
    mixture = start
    for _ in range(EM_STEPS if len(start.weights) > 1 else 1):
        log_densities = _log_densities(mixture, points)
        shares = np.exp(log_densities - log_densities.max(axis=0))
        shares *= weights / shares.sum(axis=0)
        totals = shares.sum(axis=1)
        kept = np.argsort(-totals)[: min(np.sum(totals > LEAST_WEIGHT), MOST_COMPONENTS)]
        start, shares = Gaussians(*(part[kept] for part in start)), shares[kept] / totals[kept, None]
        effective = 1 / np.sum(shares**2, axis=1)
        centres = shares @ points
        offsets = points - centres[:, None]
        covariances = (offsets * shares[..., None]).swapaxes(1, 2) @ offsets
        trust = (effective / (effective + points.shape[1]))[:, None, None]
        covariances = trust * covariances + (1 - trust) * start.covariances
        mixture = Gaussians(totals[kept] / totals[kept].sum(), centres, covariances)
    return mixture
