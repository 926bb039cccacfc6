"""A simulated subject whose learner sees their choices, and so must learn from the ones that they make.

A learner runs on whole blocks. So it is run on a guess at the choices, the subject chooses again with the
same noise, and that is repeated until no choice changes. Each round settles at least one more trial, and the
result is what a subject who went trial by trial would have done.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from conflearn.config import Config
from conflearn.datasets import layout
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.names import SEEN_CHOICE
from conflearn.errors import LearnerError, UndefinedError
from conflearn.models.bandits.beliefs import of_chosen
from conflearn.models.learner import CHOICE
from conflearn.models.learners.constant import CONSTANT
from conflearn.models.observer import Observer
from conflearn.models.switching import observers_by_cell
from conflearn.responses.observations import Belief, Responses
from conflearn.responses.tables import responses_by_subject
from conflearn.seeds import stream
from conflearn.task.accounts import belief_of
from conflearn.task.population import Population, Responder
from conflearn.task.schedules import drawn_schedule, has_schedule, offered_rewards


def play(
    design: pd.DataFrame,
    descriptor: Descriptor,
    config: Config,
    population: Population,
    purpose: Sequence[object],
    noise: float,
) -> dict[str, np.ndarray]:
    """The columns of the choices and, in a bandit, of the rewards and of any schedule that it draws."""
    played: dict[str, np.ndarray] = {}
    if descriptor.is_bandit:
        rng = stream(config.seed, "rewards", *purpose)
        if not has_schedule(design):
            schedule = drawn_schedule(design, descriptor.task, config, rng)
            played = {name: schedule[name].to_numpy() for name in schedule}
        outcomes = offered_rewards(design.assign(**played), descriptor.task, rng)
        design = design.assign(reward=np.nan)
    else:
        outcomes = layout.encoded_stimuli(design)
    design, responder = design.assign(**{SEEN_CHOICE: np.nan}), population.responders[CHOICE]
    cells, of_stimuli = (
        responder.cells(design, descriptor.conditions, kind) for kind in (CHOICE, "stimulus")
    )
    asked = layout.asked_for(design, CHOICE) & (cells >= 0)
    choices, first, spans = (
        np.full(len(design), np.nan),
        layout.block_starts(design),
        layout.subject_spans(design),
    )
    for subject, blank in responses_by_subject(design, descriptor, CHOICE, responder.scale, asked).items():
        span, seed = (
            spans[subject],
            int(stream(config.seed, "responses", CHOICE, *purpose, subject).integers(2**63)),
        )
        choose = _chooser(responder, blank, cells[span][blank.rows], seed, noise)
        try:
            with population.naming(f"subject {subject}"):
                runs = _observers(population, descriptor, design.iloc[span], of_stimuli[span])
                choices[span] = Player(runs, first[span], outcomes[span]).choices(blank.rows, choose)
        except UndefinedError:
            if not population.skips_undefined:
                raise
    rewards, seen = _history(choices, outcomes, first)
    played |= {"reward": rewards} if descriptor.is_bandit else {}
    return played | {CHOICE: layout.lettered(choices), SEEN_CHOICE: seen}


def _chooser(
    responder: Responder, blank: Responses, cells: np.ndarray, seed: int, noise: float
) -> Callable[[Belief], np.ndarray]:
    """It draws the same noise each time."""
    asked, values = replace(blank, cell=cells), responder.values_at(blank, cells)
    return lambda belief: responder.model.sample(asked, belief, values, np.random.default_rng(seed), noise)


def _observers(
    population: Population, descriptor: Descriptor, trials: pd.DataFrame, cells: np.ndarray
) -> list[tuple[Observer, np.ndarray]]:
    """One subject's, each with the rows on which its beliefs hold."""
    responder, observer = population.responders[CHOICE], population.observer
    values = {name: responder.numbers[name] for name in population.learner_values(CHOICE)}
    if population.alteration == "random":
        observer, values = Observer.of(CONSTANT, observer.statistic), {}
    conditions = layout.level_columns(responder.values, descriptor.conditions)
    runs = observers_by_cell(observer, values, cells, layout.block_starts(trials), conditions)
    return [(own.scheduled(trials), rows) for own, rows in runs]


def _history(choices: np.ndarray, outcomes: np.ndarray, first: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The outcomes that these choices lead to, and the choice that each is the outcome of."""
    if outcomes.ndim == 2:
        return of_chosen(outcomes, choices), choices
    return outcomes, np.where(first, np.nan, np.roll(choices, 1))


@dataclass(frozen=True)
class Player:
    """One subject. Every array has one entry a trial."""

    runs: Sequence[tuple[Observer, np.ndarray]]
    first: np.ndarray
    outcomes: np.ndarray  # fixed stimuli; or in a bandit, the [trial, option] rewards that are on offer

    def choices(self, rows: np.ndarray, choose: Callable[[Belief], np.ndarray]) -> np.ndarray:
        """NaN but on these rows, whose beliefs `choose` takes."""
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
        outcomes, seen = _history(choices, self.outcomes, self.first)
        whole: dict[str, np.ndarray] = {}
        for observer, rows in self.runs:
            trace = observer.at({CHOICE: seen}).run(outcomes, self.first)
            for name, part in belief_of(trace, observer).parts.items():
                whole.setdefault(name, np.empty(part.shape))[rows] = part[rows]
        return Belief(**whole)
