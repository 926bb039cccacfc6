"""Propose other populations to a chain, by steps that leave a t distribution in place (Cotter et al. 2013).

A posterior that is nearly that distribution then accepts most. A *stride* of 1 proposes afresh, and a small
one proposes nearby.
"""

from dataclasses import dataclass

import numpy as np

from conflearn.fitting.population import PopulationModel

DEGREES = 15  # of freedom
WIDENING = 0.35  # over the root of the number of coordinates: by what share a proposal exceeds its target
DRAWS_A_COORDINATE = 15  # of a chain, at which their covariance is trusted as much as the Fisher information


@dataclass(frozen=True)
class StateProposal:
    """It works on the square roots of the SDs, whose logarithms are skewed."""

    weights: int  # how many coordinates come before the SDs
    centre: np.ndarray
    root: np.ndarray  # of the covariance
    inverse_root: np.ndarray

    @classmethod
    def near(cls, population: PopulationModel, states: np.ndarray, precisions: np.ndarray) -> "StateProposal":
        """With these draws' covariance, steadied by the one that the subjects' `precisions` imply."""
        count, size = population.weight_sd.size, states.shape[1]
        rooted, stretch = _rooted(states, count), np.ones(size)
        centre = rooted.mean(axis=0)
        stretch[count:] = centre[count:] / 2
        typical = np.append(centre[:count], 2 * np.log(centre[count:]))
        implied = np.linalg.inv(population.information(typical, precisions)) * np.outer(stretch, stretch)
        trust = len(states) / (len(states) + DRAWS_A_COORDINATE * size)
        covariance = trust * np.cov(rooted.T, ddof=0) + (1 - trust) * implied
        root = (1 + WIDENING / np.sqrt(size)) * np.linalg.cholesky(covariance)
        return cls(count, centre, root, np.linalg.inv(root))

    def candidates(
        self, states: np.ndarray, count: int, stride: float, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """[chain, candidate, state] with the present one first, and the proposal's log density at each.

        All scatter around one point, as the present one does, so that none is special. One with a negative
        root gets an infinite density, and so is never taken.
        """
        present = (_rooted(states, self.weights) - self.centre) @ self.inverse_root.T
        size, squares = present.shape[1], np.sum(present**2, axis=1)
        # A t distribution is a mixture of normal ones. This is the SD of the one that gave the present point.
        scale = np.sqrt((DEGREES + squares) / rng.chisquare(DEGREES + size, len(present)))
        noise = stride * scale[:, None, None] * rng.standard_normal((len(present), count, size))
        kept = np.sqrt(1 - stride**2)
        standard = kept * (kept * present[:, None] + noise[:, :1]) + noise
        standard[:, 0] = present
        candidates = self.centre + standard @ self.root.T
        is_possible = (candidates[..., self.weights :] > 0).all(axis=2)
        logs = candidates[..., self.weights :] = 2 * np.log(np.abs(candidates[..., self.weights :]))
        log_density = logs.sum(axis=2) / 2 - (DEGREES + size) / 2 * np.log1p(
            np.sum(standard**2, axis=2) / DEGREES
        )
        return candidates, np.where(is_possible, log_density, np.inf)


def _rooted(states: np.ndarray, weights: int) -> np.ndarray:
    return np.hstack([states[:, :weights], np.exp(states[:, weights:] / 2)])
