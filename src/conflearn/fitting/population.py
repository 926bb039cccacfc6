"""The population from which subjects' coefficients are drawn, and its prior.

A *state* is the population as one vector: the regression weights [term, coefficient], and then the logarithm
of each SD between subjects, [group, coefficient]. Arrays of states may have any leading axes.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from conflearn.config import GroupFits
from conflearn.fitting.design import Design
from conflearn.fitting.mixture import Normal

HELD_AT_ZERO = 1e-6  # the prior's SD, for an interaction that the data cannot show


@dataclass(frozen=True, eq=False)
class PopulationModel:
    design: Design
    parameters: int
    settings: GroupFits

    @property
    def size(self) -> int:
        """A subject's coefficients, of which the first `parameters` are their own means."""
        return self.design.terms * self.parameters

    @cached_property
    def group(self) -> np.ndarray:
        """Each subject's, counted from 0."""
        return pd.factorize(self.design.groups)[0]

    @cached_property
    def members(self) -> np.ndarray:
        """[group, subject]: 1 where the subject is in the group."""
        return np.eye(self.group.max() + 1)[:, self.group]

    @cached_property
    def weight_sd(self) -> np.ndarray:
        """[term, coefficient]: of each weight's prior."""
        sd = np.where(self.design.is_fitted, self.settings.prior_effect_sd, HELD_AT_ZERO)
        sd[0, 0] = self.settings.prior_mean_sd
        return sd.repeat(self.parameters, axis=1)

    @property
    def wide_prior(self) -> Normal:
        """What the prior says of a subject when no other is known."""
        return Normal(np.zeros(self.size), np.hypot(self.weight_sd[0], self.settings.prior_spread_sd))

    def weights(self, states: np.ndarray) -> np.ndarray:
        """[..., term, coefficient]."""
        return states[..., : self.weight_sd.size].reshape(*states.shape[:-1], *self.weight_sd.shape)

    def spreads(self, states: np.ndarray) -> np.ndarray:
        """[..., group, coefficient]."""
        logs = states[..., self.weight_sd.size :]
        return np.exp(logs).reshape(*states.shape[:-1], len(self.members), self.size)

    def state(self, weights: np.ndarray, spreads: np.ndarray) -> np.ndarray:
        """From one row a chain."""
        return np.hstack([weights.reshape(len(weights), -1), np.log(spreads).reshape(len(weights), -1)])

    def priors(self, states: np.ndarray, subjects: int | slice = slice(None)) -> Normal:
        """[subject, ..., coefficient]: what each state says of each subject."""
        mean = np.tensordot(self.design.between.matrix[subjects], self.weights(states), (-1, -2))
        return Normal(mean, np.moveaxis(self.spreads(states), -2, 0).take(self.group[subjects], axis=0))

    def predictive(self, states: np.ndarray, subject: int) -> Normal:
        """The normal prior that stands for all of these [draw, state] populations."""
        mean, sd = self.priors(states, subject)
        return Normal(mean.mean(axis=0), np.sqrt(np.mean(sd**2, axis=0) + mean.var(axis=0)))

    def log_prior(self, states: np.ndarray) -> np.ndarray:
        """A density of the SDs' logarithms, and so with their Jacobian."""
        spreads = self.spreads(states) / self.settings.prior_spread_sd
        of_weights = -np.sum((self.weights(states) / self.weight_sd) ** 2, axis=(-2, -1)) / 2
        return of_weights + np.sum(np.log(spreads) - spreads**2 / 2, axis=(-2, -1))

    def given_subjects(self, states: np.ndarray, points: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """New states, by Gibbs steps on the weights and the SDs. `points` is [subject, chain, ...]."""
        between, spreads = self.design.between.matrix, self.spreads(states)
        scaled = between.T * spreads.swapaxes(1, 2)[:, :, None, self.group] ** -2
        precision = scaled @ between + self.weight_sd.T[:, :, None] ** -2 * np.eye(between.shape[1])
        shift = scaled @ points.transpose(1, 2, 0)[..., None]
        noise = np.linalg.cholesky(precision) @ rng.standard_normal(shift.shape)
        weights = np.linalg.solve(precision, shift + noise)[..., 0].swapaxes(1, 2)

        # These SDs are exact draws under a prior that is even in their logarithm. The real prior then accepts
        # or refuses each.
        squares = self.members @ (points.swapaxes(0, 1) - between @ weights) ** 2
        proposed = np.sqrt(squares / rng.chisquare(self.members.sum(axis=1, keepdims=True), squares.shape))
        cost = (proposed**2 - spreads**2) / (2 * self.settings.prior_spread_sd**2) - np.log(
            proposed / spreads
        )
        return self.state(weights, np.where(rng.exponential(size=cost.shape) > cost, proposed, spreads))

    def information(self, state: np.ndarray, precisions: np.ndarray) -> np.ndarray:
        """How sharply the subjects and the prior together determine a state: its Fisher information.

        Each subject's likelihood is taken as normal, with one of these [subject, ...] precision matrices.
        """
        between, sd, identity = self.design.between.matrix, self.priors(state).sd, np.eye(self.size)
        scales = sd[:, :, None] * sd[:, None]
        # The share of each coefficient's variance that the subject's responses take away.
        resolved = identity - np.linalg.inv(identity + precisions * scales)
        of_weights = np.einsum("sk,sl,sij->kilj", between, between, resolved / scales, optimize=True)
        of_spreads = np.einsum("gs,hs,sij->gihj", self.members, self.members, 2 * resolved**2, optimize=True)
        # Near an SD of 0 the prior has no curvature, though it falls away.
        from_prior = np.maximum(2 * (self.spreads(state) / self.settings.prior_spread_sd) ** 2, 1)
        information, count = np.diag(np.append(self.weight_sd**-2.0, from_prior)), self.weight_sd.size
        information[:count, :count] += of_weights.reshape(count, count)
        information[count:, count:] += of_spreads.reshape(from_prior.size, from_prior.size)
        return information
