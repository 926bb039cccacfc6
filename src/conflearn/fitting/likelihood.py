"""Each subject's likelihood, as a function of their coefficients on the unbounded scale.

That scale is the log odds of a parameter's share of its range, so no value can leave the range. A *point*
has a subject's coefficients: all parameters for the first within-subject term, and so on.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from conflearn.compiled import kernel
from conflearn.fitting.beliefs import BeliefSource
from conflearn.fitting.design import Design
from conflearn.fitting.space import Space
from conflearn.models.elementary import log
from conflearn.models.learner import Parameter
from conflearn.responses.model import ResponseModel
from conflearn.responses.observations import Belief, Responses

CACHED = 160_000  # likelihoods that fit in a processor's cache
LANES = 16  # settings that a vectorised loop takes at once
FACTORS = 8  # likelihoods that are multiplied before a logarithm is taken; so few cannot underflow


class Settings(NamedTuple):
    """Both are [..., parameter, cell, setting]."""

    shares: np.ndarray  # of each parameter's range
    values: np.ndarray


@dataclass(frozen=True, eq=False)
class Part:
    """One subject's responses of one kind."""

    model: ResponseModel
    responses: Responses
    source: BeliefSource
    learned: int  # how many parameters are the learner's. They come first.
    fitted: Mapping[str, int]  # where the response model's are among all, by its own names
    fixed: Mapping[str, float]  # and its others

    def belief(self, shares: np.ndarray) -> tuple[Belief, np.ndarray]:
        return self.source.at(shares[: self.learned])

    def response_values(self, values: np.ndarray) -> dict[str, np.ndarray]:
        cell = self.responses.cell
        given = {
            name: values[index] if cell is None else values[index].take(cell, axis=0)
            for name, index in self.fitted.items()
        }
        shape = (1 if cell is None else len(cell), values.shape[2])
        return given | {name: np.full(shape, value) for name, value in self.fixed.items()}

    def log_likelihood(self, shares: np.ndarray, values: np.ndarray) -> np.ndarray:
        belief, is_defined = self.belief(shares)
        each = self.model.likelihood(self.responses, belief, self.response_values(values))
        return _sum_of_logs(each, self.responses.counted, is_defined)


@dataclass(frozen=True, eq=False)
class Likelihood:
    design: Design
    space: Space  # of the learner's parameters
    parameters: Mapping[str, Parameter]  # all, by their names in results, with the ranges of this fit
    parts: Sequence[Sequence[Part]]  # for each of the design's subjects

    @property
    def size(self) -> int:
        return self.design.terms * len(self.parameters)

    @cached_property
    def _at_once(self) -> list[int]:
        """For each subject, the settings of one batch."""
        longest = [max(len(part.responses) for part in parts) for parts in self.parts]
        return [max(CACHED // count // LANES, 1) * LANES for count in longest]

    def settings(self, points: np.ndarray) -> Settings:
        """From [..., setting, coefficient] points."""
        by_term = points.swapaxes(-1, -2).reshape(*points.shape[:-2], self.design.terms, -1, points.shape[-2])
        shares = 1 / (1 + np.exp(-(self.design.within.matrix @ by_term.swapaxes(-2, -3)).clip(-30, 30)))
        values = np.empty(shares.shape)
        for index, parameter in enumerate(self.parameters.values()):
            values[..., index, :, :] = parameter.at_share(shares[..., index, :, :])
        return Settings(shares, values)

    def of_subject(self, subject: int, points: np.ndarray) -> np.ndarray:
        """The log likelihood at each [setting, coefficient] point; -inf where the learner is undefined."""
        return self._total(subject, *self.settings(points))

    def of_all(self, points: np.ndarray) -> np.ndarray:
        """Likewise, from [subject, ..., coefficient] to [subject, ...]."""
        shares, values = self.settings(points.reshape(len(points), -1, self.size))
        totals = [self._total(subject, shares[subject], values[subject]) for subject in range(len(points))]
        return np.reshape(totals, points.shape[:-1])

    def _total(self, subject: int, shares: np.ndarray, values: np.ndarray) -> np.ndarray:
        total, size = np.zeros(shares.shape[2]), self._at_once[subject]
        for start in range(0, len(total), size):
            batch = slice(start, start + size)
            own_values = np.ascontiguousarray(values[:, :, batch])
            for part in self.parts[subject]:
                total[batch] += part.log_likelihood(shares[:, :, batch], own_values)
        return total

    def counting(self, chosen: Mapping[Responses, np.ndarray]) -> "Likelihood":
        """Of the chosen responses alone. The others still come before them."""

        def narrowed(part: Part) -> Part:
            counted = part.responses.counted & chosen[part.responses]
            return replace(part, responses=replace(part.responses, counted=counted))

        return replace(self, parts=[list(map(narrowed, parts)) for parts in self.parts])


@kernel(fastmath={"contract"}, error_model="numpy")
def _sum_of_logs(each: np.ndarray, counted: np.ndarray, is_defined: np.ndarray) -> np.ndarray:
    """Over the rows that count."""
    settings, rows = each.shape[1], np.flatnonzero(counted)
    total, product = np.zeros(settings), np.ones(settings)
    for start in range(0, len(rows), FACTORS):
        for index in range(start, min(start + FACTORS, len(rows))):
            i = rows[index]
            for k in range(settings):
                product[k] *= each[i, k]
        for k in range(settings):
            total[k] += log(product[k]) if product[k] > 0 else -np.inf
            product[k] = 1.0
    return np.where(is_defined, total, -np.inf)
