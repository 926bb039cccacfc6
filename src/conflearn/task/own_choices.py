"""A simulated subject whose learner sees their choices, and so must learn from the ones that they make.

A learner runs on whole blocks. So it is run on a guess at the choices, the subject chooses again with the
same noise, and that is repeated until no choice changes. Each round settles at least one more trial, and the
result is what a subject who went trial by trial would have done.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from conflearn.errors import LearnerError
from conflearn.models.learner import CHOICE
from conflearn.models.observer import Observer
from conflearn.responses.observations import Belief
from conflearn.task.accounts import belief_of
from conflearn.task.schedules import rewards_of


@dataclass(frozen=True)
class Player:
    """One subject. Every array has one entry a trial."""

    runs: Sequence[tuple[Observer, np.ndarray]]  # each observer, with the rows on which its beliefs hold
    first: np.ndarray
    stimuli: np.ndarray  # fixed ones; or in a bandit, the [trial, option] rewards that are on offer

    def history(self, choices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The outcomes that these choices lead to, and the choice that each is the outcome of."""
        if self.stimuli.ndim == 2:
            return rewards_of(choices, self.stimuli), choices
        return self.stimuli, np.where(self.first, np.nan, np.roll(choices, 1))

    def choices(self, rows: np.ndarray, choose: Callable[[Belief], np.ndarray]) -> np.ndarray:
        """NaN but on these rows. `choose` takes the beliefs there, and draws the same noise each time."""
        choices = np.full(len(self.first), np.nan)
        choices[rows] = 0
        for _ in range(len(rows) + 1):
            answers = choose(self._belief(choices).at_responses(rows))
            if np.array_equal(answers, choices[rows]):
                return choices
            choices[rows] = answers
        name = self.runs[0][0].learner.name
        raise LearnerError(f"the learner {name} looks ahead at later choices; see `conflearn.check_learner`")

    def _belief(self, choices: np.ndarray) -> Belief:
        outcomes, seen = self.history(choices)
        whole: dict[str, np.ndarray] = {}
        for observer, rows in self.runs:
            trace = observer.at({CHOICE: seen}).run(outcomes, self.first)
            for name, part in belief_of(trace, observer).parts.items():
                whole.setdefault(name, np.empty(part.shape))[rows] = part[rows]
        return Belief(**whole)
