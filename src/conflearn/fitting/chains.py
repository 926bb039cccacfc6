"""Run the sampler: warm it up, and then draw until its chains agree."""

import numpy as np

from conflearn.config import GroupFits
from conflearn.fitting.convergence import SUBJECTS_SHARE, chain_checks, shortfall, tail_ess
from conflearn.fitting.sampler import Sampler
from conflearn.fitting.stored_samples import LEAST_EFFECTIVE
from conflearn.progress import progress

WINDOWS = (0.05, 0.15, 0.4, 0.85)  # the shares of the warm-up after which the proposals are fitted again
ROUNDS = 4  # of importance sampling each time, at most
STORED_ATTEMPTS = 5  # at samples that cover the population, each around the draws of the last
MOST_KEPT = 1000  # draws of the subjects in each chain; a longer one is thinned
POPULATIONS = 512  # draws that stand for all
GIVE_UP = 4  # times `most_draws`: chains that would need more than this stop at a quarter of it
GROWTH = (1.15, 1.4)  # the least and the most by which chains grow from one check to the next
WORTH_ADAPTING = 1.5  # times their length: chains that would need more get new proposals
# Chains that would need STUCK times their length are held between modes, and start again with more particles.
STUCK, MOST_PARTICLES = 6, 8

Checks = tuple[np.ndarray, np.ndarray]  # of the population, and of the subjects


class Chains:
    def __init__(self, sampler: Sampler, label: str) -> None:
        self._sampler, self._label = sampler, label
        self._restart()

    def _restart(self) -> None:
        self.states: list[np.ndarray] = []  # [chain, state], of every sweep
        self._points: list[np.ndarray] = []
        self._every = 1  # sweeps from one draw of the subjects that is kept to the next

    def warm_up(self, sweeps: int, windows: tuple[float, ...] = WINDOWS, rounds: int = ROUNDS) -> None:
        ends = {max(round(share * sweeps), 2) for share in windows}
        for number in progress(range(1, sweeps + 1), f"{self._label}, warm-up"):
            self._sweep(tuning_rate=2 * number**-0.5)
            if number in ends:
                self._adapt(rounds)
        self._warm_states = self.states[sweeps // 3 :]
        self._restart()

    def extend(self, length: int) -> None:
        for _ in progress(range(len(self.states), length), f"{self._label}, draw"):
            self._sweep()

    def run(self, settings: GroupFits) -> Checks:
        """On stored samples if the subjects have many responses, and those samples prove even enough."""
        sampler, around = self._sampler, some_states(self._warm_states)
        for _ in range(STORED_ATTEMPTS if sampler.is_dense else 0):
            sampler.store_samples(around[::2])
            for number in range(1, settings.warm_up // 3):
                sampler.sweep(tuning_rate=number**-0.5)
            self.extend(min(settings.draws, settings.most_draws) // 2)
            if self._stored_samples_hold():
                checks = self._run_until_converged(settings)
                if self._stored_samples_hold():
                    return checks
            around = some_states(self.states)
            self._adapt()
            self._restart()
        return self._run_until_converged(settings)

    def thinned(self) -> tuple[np.ndarray, np.ndarray]:
        """[chain, draw, ...] states, and the subjects' points that go with them."""
        return np.stack(self.states[:: self._every], axis=1), np.stack(self._points, axis=1)

    def _sweep(self, tuning_rate: float = 0.0) -> None:
        self._sampler.sweep(tuning_rate)
        if len(self.states) % self._every == 0:
            self._points.append(self._sampler.points.swapaxes(0, 1).astype(np.float32))
        self.states.append(self._sampler.states)
        if len(self._points) > MOST_KEPT:
            self._points, self._every = self._points[::2], 2 * self._every

    def _adapt(self, rounds: int = ROUNDS) -> None:
        """To all but the first third of the draws."""
        states, points = (np.concatenate(draws[len(draws) // 3 :]) for draws in (self.states, self._points))
        self._sampler.adapt(states, points, rounds)

    def _stored_samples_hold(self) -> bool:
        stored, priors = self._sampler.stored, self._sampler.population.priors(some_states(self.states)[::2])
        return stored is not None and stored.evenness(priors) >= LEAST_EFFECTIVE

    def _run_until_converged(self, settings: GroupFits) -> Checks:
        length = min(settings.draws, settings.most_draws)
        while True:
            self.extend(length)
            states = np.stack(self.states, axis=1)
            state_checks = chain_checks(states)
            lacking = shortfall(state_checks, settings)
            is_last = _is_hopeless(length, lacking, settings.most_draws)
            if lacking <= 1 or is_last:  # the subjects' checks take longer, and so come second
                subject_checks = chain_checks(self.thinned()[1])
                lacking = shortfall(subject_checks, settings, SUBJECTS_SHARE)
                if lacking <= 1 or is_last:
                    return np.vstack([state_checks, tail_ess(states)]), subject_checks
            self._improve(lacking)
            if self.states:  # chains that start again keep their length
                length = min(round(length * np.clip(lacking, *GROWTH)), settings.most_draws)

    def _improve(self, lacking: float) -> None:
        """Chains that would need `lacking` times their length get better proposals, or more particles."""
        sampler = self._sampler
        if sampler.stored:
            sampler.adapt_candidates(np.concatenate(self.states))
        elif lacking > WORTH_ADAPTING:
            self._adapt()
        if lacking > STUCK and sampler.particles < MOST_PARTICLES and not sampler.is_dense:
            sampler.particles = MOST_PARTICLES
            self._restart()


def _is_hopeless(length: int, lacking: float, most: int) -> bool:
    return length >= most or (length > most / GIVE_UP and length * lacking > GIVE_UP * most)


def some_states(states: list[np.ndarray]) -> np.ndarray:
    """[draw, state], evenly from each sweep's [chain, state]."""
    return np.concatenate(states[:: max(len(states) * len(states[0]) // POPULATIONS, 1)])
