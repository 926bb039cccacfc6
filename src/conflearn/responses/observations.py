"""What a response model is given: a subject's responses of one kind, and the learner's belief at each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from conflearn.outcomes.outcome import Outcome, shorter_way
from conflearn.outcomes.symbols import LEAST_PROBABILITY, TWO_SYMBOLS
from conflearn.responses.scale import Scale

Result = TypeVar("Result")


class Belief(NamedTuple):
    """Each row is one response, and each column one setting of the learner's parameters."""

    estimate: np.ndarray  # the probability of A, a mean as a share of its scale, or (1 + A's lead) / 2
    confidence: np.ndarray | None = None  # None if the learner has none
    probabilities: np.ndarray | None = None  # [response, stimulus, setting], for more than two stimuli
    rewards: np.ndarray | None = None  # [response, option, setting] shares, for a bandit of more than two

    @property
    def parts(self) -> dict[str, np.ndarray]:
        """Those that the learner gives."""
        return {name: part for name, part in zip(self._fields, self, strict=True) if part is not None}

    def at_setting(self, setting: int) -> "Belief":
        return Belief(**{name: part[..., [setting]] for name, part in self.parts.items()})

    def at_responses(self, chosen: np.ndarray) -> "Belief":
        return Belief(**{name: part[chosen] for name, part in self.parts.items()})

    def expected_rewards(self) -> np.ndarray:
        """[response, option, setting]. Of two options only the difference counts, which `estimate` holds."""
        return np.stack([self.estimate, 1 - self.estimate], axis=1) if self.rewards is None else self.rewards

    def log_probabilities(self, least: float = LEAST_PROBABILITY) -> np.ndarray:
        """[response, stimulus, setting]."""
        shares = self.probabilities
        if shares is None:
            shares = np.stack([self.estimate, 1 - self.estimate], axis=1)
        return np.log(np.maximum(shares, least))


@dataclass(frozen=True, eq=False)
class Responses:
    """Every array has one entry a response. Before they are simulated, the `values` are NaN."""

    kind: str  # "estimate", "confidence", "choice" or "stimulus_rt"
    subject: str
    rows: np.ndarray  # among the subject's trials
    values: np.ndarray  # a rating on 0-1, a time in seconds, or a choice as 0 for A, 1 for B and so on
    block: np.ndarray  # counted from 0, without gaps
    counted: np.ndarray  # false for one of another condition, which matters only as the previous response
    stimuli: np.ndarray  # the one on each response's row
    outcome: Outcome = TWO_SYMBOLS
    scale: Scale = Scale()
    own_estimates: np.ndarray | None = None  # the subject's, beside their confidence
    inputs: Mapping[str, np.ndarray] = field(default_factory=dict)
    cell: np.ndarray | None = None  # the conditions' levels, if the parameters' values differ between them
    own_choices: np.ndarray | None = None  # in a bandit, the subject's on each response's row

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def symbols(self) -> int:
        """How many stimuli, or options, a choice is among."""
        return self.outcome.options

    @property
    def is_circular(self) -> bool:
        return self.kind == "estimate" and self.outcome.is_circle

    @property
    def unit(self) -> float:
        """Of the trial table, in these values."""
        return self.outcome.width if self.kind == "estimate" else 1.0

    def as_recorded(self, values: np.ndarray) -> np.ndarray:
        """In the trial table's units."""
        return self.outcome.from_shares(values) if self.kind == "estimate" else values

    def errors(self, expected: np.ndarray) -> np.ndarray:
        """[response, setting]: by how much each response passes what was expected of it."""
        return shorter_way(self.values[:, None] - expected, self.is_circular)

    @property
    def belief_rows(self) -> np.ndarray:
        """A reaction to a stimulus rests on the belief from before it."""
        return self.rows - 1 if self.kind == "stimulus_rt" else self.rows

    @cached_property
    def follows(self) -> np.ndarray:
        """False for the first response of a block."""
        return np.diff(self.block, prepend=-1) == 0

    @cached_property
    def previous(self) -> np.ndarray:
        """The last rating, or 1 after a choice of A and 0 after another. It is 0.5 as a block starts."""
        values = self.values == 0 if self.kind == "choice" else self.values
        return np.where(self.follows, np.roll(values, 1), 0.5)

    @cached_property
    def by_cell(self) -> list[np.ndarray]:
        """The numbers of the responses in each cell that has any."""
        cell = np.zeros(len(self)) if self.cell is None else self.cell
        return [np.flatnonzero(cell == each) for each in np.unique(cell)]


def once_for_responses(function: Callable[..., Result]) -> Callable[..., Result]:
    """Keep a function's result for as long as its first argument, the responses, exists.

    A group fit visits every subject in turn, so a cache of fixed size is useless to a larger group.
    """
    kept: WeakKeyDictionary[Responses, dict[tuple[Any, ...], Result]] = WeakKeyDictionary()

    @wraps(function)
    def remembering(responses: Responses, *arguments: Any) -> Result:
        results = kept.setdefault(responses, {})
        if arguments not in results:
            results[arguments] = function(responses, *arguments)
        return results[arguments]

    return remembering
