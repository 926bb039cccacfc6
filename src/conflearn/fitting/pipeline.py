"""Fit one learner: search each subject, sample the subjects and their population, and give the evidence."""

import numpy as np
from scipy.special import softmax

from conflearn.config import Config, GroupFits
from conflearn.fitting import stored_samples
from conflearn.fitting.convergence import SUBJECTS_SHARE, Draws, chain_checks, shortfall, tail_ess
from conflearn.fitting.evidence import (
    ATTEMPTS,
    LEAST_EFFECTIVE,
    POPULATIONS,
    Evidence,
    evidence_from,
    posterior_sample,
)
from conflearn.fitting.importance import Proposal, refined
from conflearn.fitting.likelihood import Likelihood
from conflearn.fitting.mixture import Normal
from conflearn.fitting.population import PopulationModel
from conflearn.fitting.sampler import Sampler
from conflearn.fitting.search import Optima, find_optima
from conflearn.progress import progress

WINDOWS = (0.05, 0.15, 0.4, 0.85)  # the shares of the warm-up after which the proposals are fitted again
ROUNDS = 4  # of importance sampling each time, at most
STORED_ATTEMPTS = 5
MOST_KEPT = 1000  # draws of the subjects in each chain; a longer one is thinned
# A recovery study makes dozens of fits, and needs only their evidence. Theirs are short, and are not checked.
BRIEF_WINDOWS, BRIEF_WARM_UP, BRIEF_DRAWS, BRIEF_ROUNDS = (0.2, 0.7), 30, 32, 2
LONE_ROUNDS = 12  # for a subject who is fitted alone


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
    searched = best, at_best, np.array([own.gap for own in optima])
    no_checks = np.empty((3, 0)), np.empty((2, len(best), 0))
    if not likelihood.size:  # there is nothing to draw, and the evidence is the likelihood
        exact = np.array([Evidence(value, 0, 0, np.inf) for value in at_best])
        return Draws(*searched, np.empty((1, 1, 0)), best[None, None], exact, 0, *no_checks)
    if len(optima) == 1:
        return Draws(*searched, *_lone_subject(likelihood, population, optima[0], rng), 0, *no_checks)

    sampler = Sampler(likelihood, population, optima, rng)
    if brief:
        chains = _Chains(sampler, label).warmed_up(BRIEF_WARM_UP, BRIEF_WINDOWS, BRIEF_ROUNDS)
        chains.extend(BRIEF_DRAWS)
        checks = no_checks
    else:
        chains = _Chains(sampler, label).warmed_up(population.settings.warm_up, WINDOWS, ROUNDS)
        checks = chains.run(population.settings)
    states, evidence = _some(chains.states), []
    for subject, own in enumerate(progress(sampler.proposals, f"{label}, evidence of subject")):
        priors = population.priors(states, subject)
        sample = posterior_sample(
            likelihood, subject, own, priors, LEAST_EFFECTIVE, rng, 1 if brief else ATTEMPTS
        )
        evidence.append(evidence_from(sample, priors))
    return Draws(*searched, *chains.thinned(), np.array(evidence), len(chains.states), *checks)


def _some(states: list[np.ndarray]) -> np.ndarray:
    """[draw, state], from each sweep's [chain, state]."""
    return np.concatenate(states[:: max(len(states) * len(states[0]) // POPULATIONS, 1)])


def _lone_subject(
    likelihood: Likelihood, population: PopulationModel, optima: Optima, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """States, points and evidence. With no other subject, the population is the wide prior."""
    wide = population.wide_prior
    proposal = refined(likelihood, 0, Proposal.at_optima(likelihood, 0, optima, wide), wide, LONE_ROUNDS, rng)
    priors = Normal(wide.mean[None], wide.sd[None])
    sample = posterior_sample(likelihood, 0, proposal, priors, LEAST_EFFECTIVE, rng)
    evidence, points = (
        evidence_from(sample, priors),
        rng.choice(sample.points, MOST_KEPT, p=softmax(sample.log_weights)),
    )
    states = population.state(wide.mean[None], wide.sd[None]).repeat(MOST_KEPT, axis=0)
    return states[None], points[None, :, None], np.array([evidence])


class _Chains:
    """The sampler's draws so far."""

    def __init__(self, sampler: Sampler, label: str) -> None:
        self._sampler, self._label = sampler, label
        self.states: list[np.ndarray] = []  # of every sweep
        self._points: list[np.ndarray] = []
        self._every = 1  # sweeps from one draw of the subjects that is kept to the next

    def warmed_up(self, sweeps: int, windows: tuple[float, ...], rounds: int) -> "_Chains":
        ends, states = {max(round(share * sweeps), 2) for share in windows}, []
        for number in progress(range(1, sweeps + 1), f"{self._label}, warm-up"):
            self._sampler.sweep(tuning_rate=2 * number**-0.5)
            states.append(self._sampler.states)
            if number in ends:
                self._sampler.adapt(np.concatenate(states[number // 3 :]), rounds)
        self._recent = states[sweeps // 3 :]
        return self

    def extend(self, length: int) -> None:
        for number in progress(range(len(self.states), length), f"{self._label}, draw"):
            self._sampler.sweep()
            self.states.append(self._sampler.states)
            if number % self._every == 0:
                self._points.append(self._sampler.points.swapaxes(0, 1).astype(np.float32))
            if len(self._points) > MOST_KEPT:
                self._points, self._every = self._points[::2], 2 * self._every

    def run(self, settings: GroupFits) -> tuple[np.ndarray, np.ndarray]:
        """On stored samples, if the subjects have many responses and those samples prove even enough."""
        sampler = self._sampler
        for _ in range(STORED_ATTEMPTS if sampler.is_dense else 0):
            sampler.store_samples(_some(self._recent)[::2])
            for number in range(1, settings.warm_up // 3):
                sampler.sweep(tuning_rate=number**-0.5)
            self.extend(min(settings.draws, settings.most_draws) // 2)
            if self._stored_samples_hold():
                checks = self._run_until_converged(settings)
                if self._stored_samples_hold():
                    return checks
            self._recent, self.states, self._points, self._every = self.states, [], [], 1
            sampler.adapt(_some(self._recent), ROUNDS)
        return self._run_until_converged(settings)

    def _stored_samples_hold(self) -> bool:
        stored, priors = self._sampler.stored, self._sampler.population.priors(_some(self.states)[::2])
        return stored is not None and stored.evenness(priors) >= stored_samples.LEAST_EFFECTIVE

    def _run_until_converged(self, settings: GroupFits) -> tuple[np.ndarray, np.ndarray]:
        """Or until `most_draws`. It gives the checks of the population and of the subjects."""
        length = min(settings.draws, settings.most_draws)
        while True:
            self.extend(length)
            states, is_last = np.stack(self.states, axis=1), length >= settings.most_draws
            state_checks = chain_checks(states)
            lacking = shortfall(state_checks, settings)
            if lacking <= 1 or is_last:  # the subjects' checks take longer
                subject_checks = chain_checks(self.thinned()[1])
                lacking = shortfall(subject_checks, settings, SUBJECTS_SHARE)
                if lacking <= 1 or is_last:
                    return np.vstack([state_checks, tail_ess(states)]), subject_checks
            if self._sampler.stored:
                self._sampler.adapt_candidates(np.concatenate(self.states))
            elif lacking > 1.5:
                self._sampler.adapt(np.concatenate(self.states[length // 2 :]), ROUNDS)
            length = min(round(length * np.clip(lacking, 1.2, 1.6)), settings.most_draws)

    def thinned(self) -> tuple[np.ndarray, np.ndarray]:
        """[chain, draw, ...] states, and the subjects' points that go with them."""
        return np.stack(self.states[:: self._every], axis=1), np.stack(self._points, axis=1)
