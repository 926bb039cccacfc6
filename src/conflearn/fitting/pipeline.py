"""Fit one learner: search each subject, sample the subjects and their population, and give the evidence."""

import numpy as np
from scipy.special import softmax

from conflearn.config import Config
from conflearn.fitting.chains import MOST_KEPT, Chains, some_states
from conflearn.fitting.convergence import Draws
from conflearn.fitting.evidence import ATTEMPTS, LEAST_EFFECTIVE, Evidence, evidence_from, posterior_sample
from conflearn.fitting.importance import Proposal, refined
from conflearn.fitting.likelihood import Likelihood
from conflearn.fitting.mixture import Normal
from conflearn.fitting.population import PopulationModel
from conflearn.fitting.sampler import Sampler
from conflearn.fitting.search import Optima, find_optima, missed_by
from conflearn.progress import progress

# The checks of a fit make dozens of fits, and need only rough ones. Those are brief, and are not checked.
BRIEF_WARM_UP, BRIEF_WINDOWS, BRIEF_ROUNDS, BRIEF_DRAWS = 20, (0.2, 0.7), 2, 20
LONE_ROUNDS = 12  # of importance sampling, for a subject who is fitted alone


def search_subjects(
    likelihood: Likelihood, config: Config, rng: np.random.Generator, label: str, checked: bool = True
) -> list[Optima]:
    """The first step, which is all that each subject's own values need."""
    wide = PopulationModel(likelihood.design, len(likelihood.parameters), config.group_fits).wide_prior
    optima = find_optima(likelihood, wide, config.fits, rng, label, checked)
    for parts, own in zip(likelihood.parts, optima, strict=True):
        shares, values = likelihood.settings(own.points[:1])
        for part in parts:
            part.model.check_fit(part.responses, part.belief(shares)[0], part.response_values(values))
    return optima


def fit_learner(
    likelihood: Likelihood, config: Config, rng: np.random.Generator, label: str, brief: bool = False
) -> Draws:
    population = PopulationModel(likelihood.design, len(likelihood.parameters), config.group_fits)
    optima = search_subjects(likelihood, config, rng, label, checked=not brief)
    best = np.array([own.points[0] for own in optima])
    at_best = np.array([likelihood.of_subject(subject, point[None])[0] for subject, point in enumerate(best)])
    gaps = np.array([own.gap for own in optima])
    no_checks = np.empty((3, 0)), np.empty((2, len(best), 0))
    if not likelihood.size:  # there is nothing to draw, and the evidence is the likelihood
        exact = np.array([Evidence(value, 0, 0, np.inf) for value in at_best])
        return Draws(best, at_best, gaps, np.empty((1, 1, 0)), best[None, None], exact, 0, *no_checks)
    if len(optima) == 1:
        return Draws(
            best, at_best, gaps, *_lone_subject(likelihood, population, optima[0], rng), 0, *no_checks
        )

    sampler = Sampler(likelihood, population, optima, rng)
    chains = Chains(sampler, label)
    if brief:
        chains.warm_up(BRIEF_WARM_UP, BRIEF_WINDOWS, BRIEF_ROUNDS)
        chains.extend(BRIEF_DRAWS)
        checks = no_checks
    else:
        chains.warm_up(config.group_fits.warm_up)
        checks = chains.run(config.group_fits)
    states, evidence = some_states(chains.states), []
    for subject, own in enumerate(progress(sampler.proposals, f"{label}, evidence of subject")):
        priors = population.priors(states, subject)
        sample = posterior_sample(
            likelihood, subject, own, priors, LEAST_EFFECTIVE, rng, 1 if brief else ATTEMPTS
        )
        evidence.append(evidence_from(sample))
    states, points = chains.thinned()
    for subject, found in enumerate(optima):  # a chain may find what the searches did not
        last = points[:, -1, subject].astype(float)
        gaps[subject] = max(gaps[subject], missed_by(likelihood, subject, population.wide_prior, found, last))
    return Draws(best, at_best, gaps, states, points, np.array(evidence), len(chains.states), *checks)


def _lone_subject(
    likelihood: Likelihood, population: PopulationModel, optima: Optima, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """States, points and evidence. With no other subject, the population is the wide prior."""
    wide = population.wide_prior
    proposal = refined(likelihood, 0, Proposal.at_optima(likelihood, 0, optima, wide), wide, LONE_ROUNDS, rng)
    priors = Normal(wide.mean[None], wide.sd[None])
    sample = posterior_sample(likelihood, 0, proposal, priors, LEAST_EFFECTIVE, rng)
    points = rng.choice(sample.points, MOST_KEPT, p=softmax(sample.log_weights))
    states = population.state(wide.mean[None], wide.sd[None]).repeat(MOST_KEPT, axis=0)
    return states[None], points[None, :, None], np.array([evidence_from(sample)])
