"""Draw from a group's posterior, by particle Metropolis within Gibbs (after Gunawan et al. 2020).

A sweep has three moves, each of which leaves the posterior as it is:

1. The population is drawn given the subjects. That suffices where each subject's responses say much.
2. Each subject gets a few *particles* from their proposal, one of which is their present point. Other
   *candidates* for the population are proposed, and the particles move with each. One candidate is taken, by
   the particles' mean likelihoods, and so is hardly held back by where the subjects happen to be. That is
   what mixes where the responses say little.
3. Each subject takes one of their particles, in proportion to its weight. It may lie at another optimum.

Only the likelihood's values are used, so a learner may be any function.
"""

from collections.abc import Sequence

import numpy as np

from conflearn.fitting.candidates import StateProposal
from conflearn.fitting.importance import Proposal, refined
from conflearn.fitting.likelihood import Likelihood
from conflearn.fitting.mixture import Factors, Normal, draw_particles
from conflearn.fitting.population import PopulationModel
from conflearn.fitting.search import Optima, find_pooled_optima
from conflearn.fitting.stored_samples import StoredSamples, Weighted, covers, sample_to_store

DENSE = 500  # responses a subject. Past that, particles cost more, and the first move does most of the work.
CANDIDATES, DENSE_CANDIDATES = 8, 3
MOVEMENT = 0.45  # that the stride aims at, as a share of the most that the number of candidates allows
FIRST_STRIDE = 0.5


class Sampler:
    proposals: list[Proposal]
    stored: StoredSamples | None

    def __init__(
        self,
        likelihood: Likelihood,
        population: PopulationModel,
        optima: Sequence[Optima],
        rng: np.random.Generator,
    ) -> None:
        """Half the chains start from the subjects' own optima, and half from pooled ones.

        Chains that start together would agree on a wrong mode.
        """
        self.likelihood, self.population, self.rng = likelihood, population, rng
        chains, wide = population.settings.chains, population.wide_prior
        responses = np.mean([sum(len(part.responses) for part in parts) for parts in likelihood.parts])
        self.is_dense = responses > DENSE
        self.candidates = DENSE_CANDIDATES if self.is_dense else CANDIDATES
        self.stride, self.particles = FIRST_STRIDE, population.settings.particles
        pooled_prior, pooled = find_pooled_optima(likelihood, optima)
        self.points = np.array([rng.choice(own.points, chains) for own in optima])
        self.points[:, 1::2] = pooled[:, None]
        spreads = np.tile(wide.sd, (chains, len(population.members), 1))
        spreads[1::2] = pooled_prior.sd
        self.states = population.state(np.zeros((chains, *population.weight_sd.shape)), spreads)
        alone = [Proposal.at_optima(likelihood, subject, own, wide) for subject, own in enumerate(optima)]
        self._use([own.with_optimum(likelihood, s, pooled[s], pooled_prior) for s, own in enumerate(alone)])
        self._of_states: StateProposal | None = None
        self._samples: dict[int, Weighted] = {}

    def adapt(self, states: np.ndarray, points: np.ndarray, rounds: int) -> None:
        """Fit the subjects' proposals, and then the population's, to these draws of each."""
        proposals = []
        for subject, own in enumerate(self.proposals):
            prior = self.population.predictive(states, subject)
            fitted = refined(self.likelihood, subject, own, prior, rounds, self.rng)
            proposals.append(fitted.visited_by(points[:, subject]))
        self._use(proposals)
        self.adapt_candidates(states)

    def adapt_candidates(self, states: np.ndarray) -> None:
        precisions = [own.posterior.merged().divided_by(own.prior).precision[0] for own in self.proposals]
        self._of_states = StateProposal.near(self.population, states, np.array(precisions))

    def store_samples(self, states: np.ndarray) -> None:
        """Until the next `adapt`, the particles are one sample that covers these populations.

        A subject keeps an earlier sample that still covers them.
        """
        for subject, proposal in enumerate(self.proposals):
            priors = self.population.priors(states, subject)
            if subject not in self._samples or not covers(self._samples[subject], priors):
                self._samples[subject], self.proposals[subject] = sample_to_store(
                    self.likelihood, subject, proposal, priors, self.rng
                )
        self.stored = StoredSamples.of(list(self._samples.values()))

    def _use(self, proposals: list[Proposal]) -> None:
        self.proposals = proposals
        self.stored = None
        self._factors = Factors.joined([own.factors for own in proposals])
        self._edges = np.cumsum([0, *(len(own.factors.weights) for own in proposals)])

    def sweep(self, tuning_rate: float = 0.0) -> None:
        """During the warm-up, the stride is tuned at this rate."""
        rng, population = self.rng, self.population
        states = population.given_subjects(self.states, self.points, rng)
        candidates, log_proposal = states[:, None], np.zeros((len(states), 1))
        if self._of_states:
            candidates, log_proposal = self._of_states.candidates(states, self.candidates, self.stride, rng)
        points, log_weights = self._particles(population.priors(candidates))
        weights, greatest = _relative(log_weights)
        log_likelihood = np.sum(greatest + np.log(weights.sum(axis=3, dtype=float) + 1e-300), axis=0)

        chances, _ = _relative(log_likelihood + population.log_prior(candidates) - log_proposal)
        chains, taken = np.arange(len(states)), _draw_from(chances, rng)
        self.states = candidates[chains, taken]
        particle = _draw_from(weights[:, chains, taken], rng)
        self.points = points[np.arange(len(points))[:, None], chains, taken, particle]

        if tuning_rate and self._of_states:
            movement = np.mean(1 - chances[:, 0] / chances.sum(axis=1)) / (1 - 1 / self.candidates)
            self.stride = min(self.stride * np.exp(tuning_rate * (movement - MOVEMENT)), 1)

    def _particles(self, priors: Normal) -> tuple[np.ndarray, np.ndarray]:
        """The points, and their log weights as [subject, chain, candidate, particle]."""
        if self.stored:
            log_weights = self.stored.log_weights(priors)
            shape = (*log_weights.shape, self.likelihood.size)
            return np.broadcast_to(self.stored.points[:, None, None], shape), log_weights
        points, log_ratio = draw_particles(
            self._factors, self._edges, priors, self.particles, self.rng, self.points
        )
        return points, self.likelihood.of_all(points) + log_ratio


def _relative(log_weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The weights over the greatest along the last axis, and the logarithm of that."""
    greatest = np.maximum(log_weights.max(axis=-1), -1e30)
    return np.exp(log_weights - greatest[..., None]), greatest


def _draw_from(weights: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """An index along the last axis, in proportion to its weight."""
    reached = weights.cumsum(axis=-1)
    return np.sum(reached < reached[..., -1:] * rng.random((*reached.shape[:-1], 1)), axis=-1)
