"""A population responds to the trials of a design."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from conflearn.config import Config
from conflearn.datasets import layout
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.names import SCHEDULE, SEEN_CHOICE
from conflearn.errors import InputError, UndefinedError
from conflearn.models.hits import recent_hits
from conflearn.models.learner import CHOICE
from conflearn.models.learners.constant import CONSTANT
from conflearn.models.observer import Observer
from conflearn.models.switching import observers_by_cell
from conflearn.responses.model import ResponseModel, Values
from conflearn.responses.observations import Belief, Responses
from conflearn.responses.scale import Scale
from conflearn.responses.tables import responses_by_subject
from conflearn.seeds import stream
from conflearn.task.accounts import believe
from conflearn.task.own_choices import Player
from conflearn.task.population import Population
from conflearn.task.schedules import drawn_schedule, has_schedule, offered_rewards

Simulated = dict[str, dict[str, Responses]]  # by response, and then by subject
OF_PLAY = ("reward", *SCHEDULE)  # columns that come with a bandit's simulated choices


@dataclass(frozen=True, eq=False)
class Simulator:
    """Gives a design's trials their responses. The design is a trial table, which needs no responses."""

    design: pd.DataFrame
    descriptor: Descriptor
    config: Config

    def columns(
        self,
        population: Population,
        *purpose: object,
        noise: float = 1.0,
        beliefs: Mapping[str, Belief] | None = None,
    ) -> dict[str, np.ndarray]:
        """Each response as a column of the trial table, and any of OF_PLAY."""
        if not self.plays(population):
            return self._columns(population, purpose, noise, beliefs)
        played = self._played(population, purpose, noise)
        others = {kind: responder for kind, responder in population.responders.items() if kind != CHOICE}
        after = replace(self, design=self.design.assign(**played))
        return played | after._columns(replace(population, responders=others), purpose, noise, None)

    def plays(self, population: Population) -> bool:
        """Do its subjects learn from choices that they are yet to make?"""
        return CHOICE in population.observer.learner.sees and CHOICE in population.responders

    def _played(
        self, population: Population, purpose: Sequence[object], noise: float
    ) -> dict[str, np.ndarray]:
        blank = np.full(len(self.design), np.nan)
        design, task, played = self.design.assign(**{SEEN_CHOICE: blank}), self.descriptor.task, {}
        if self.descriptor.is_bandit:
            rng = stream(self.config.seed, "rewards", *purpose)
            if not has_schedule(design):
                played = {
                    str(name): own.to_numpy()
                    for name, own in drawn_schedule(design, task, self.config, rng).items()
                }
            outcomes = offered_rewards(design.assign(**played), task, rng)
            design = design.assign(reward=blank)
        else:
            outcomes = layout.encoded_stimuli(design)
        choices = replace(self, design=design)._own_choices(population, outcomes, purpose, noise)
        stimuli, seen = Player((), layout.block_starts(design), outcomes).history(choices)
        played |= {"reward": stimuli} if self.descriptor.is_bandit else {}
        return played | {CHOICE: layout.lettered(choices), SEEN_CHOICE: seen}

    def _own_choices(
        self, population: Population, outcomes: np.ndarray, purpose: Sequence[object], noise: float
    ) -> np.ndarray:
        responder, first = population.responders[CHOICE], layout.block_starts(self.design)
        cells, of_stimuli = (self._cells(responder.values, kind) for kind in (CHOICE, "stimulus"))
        numbers = {name: column.to_numpy() for name, column in responder.values.items()}
        by_cell = {name: numbers[name] for name in population.learner_values(CHOICE)}
        conditions = layout.level_columns(responder.values, self.descriptor.conditions)
        observer, spans = population.observer, layout.subject_spans(self.design)
        if population.alteration == "random":
            observer, by_cell = Observer.of(CONSTANT, observer.statistic), {}
        choices = np.full(len(self.design), np.nan)
        for subject, blank in self.blanks(CHOICE, responder.scale, cells >= 0).items():
            span, trials = spans[subject], self.design.iloc[spans[subject]]
            own_cells = cells[span][blank.rows]
            values, asked = (
                _values_at(responder.model, blank, numbers, own_cells),
                replace(blank, cell=own_cells),
            )
            seed = int(stream(self.config.seed, "responses", CHOICE, *purpose, subject).integers(2**63))
            choose = partial(_sample_again, responder.model, asked, values, seed, noise)
            with (
                self._naming(population, trials),
                suppress(*[UndefinedError] if population.skips_undefined else []),
            ):
                runs = observers_by_cell(observer, by_cell, of_stimuli[span], first[span], conditions)
                player = Player(
                    [(own.scheduled(trials), rows) for own, rows in runs], first[span], outcomes[span]
                )
                choices[span] = player.choices(blank.rows, choose)
        return choices

    def _columns(
        self,
        population: Population,
        purpose: Sequence[object],
        noise: float,
        beliefs: Mapping[str, Belief] | None,
    ) -> dict[str, np.ndarray]:
        spans, columns = layout.subject_spans(self.design), {}
        for kind, by_subject in self.responses(population, *purpose, noise=noise, beliefs=beliefs).items():
            column = np.full(len(self.design), np.nan)
            for subject, responses in by_subject.items():
                column[spans[subject]][responses.rows] = responses.as_recorded(responses.values)
            columns[kind] = layout.lettered(column) if kind == "choice" else column
        return columns

    def responses(
        self,
        population: Population,
        *purpose: object,
        noise: float = 1.0,
        beliefs: Mapping[str, Belief] | None = None,
    ) -> Simulated:
        """The same `purpose` gives the same draws of noise. `beliefs` spares working them out again."""
        beliefs, spans = beliefs or self.beliefs(population), layout.subject_spans(self.design)
        simulated: Simulated = {}
        estimates, first = np.full(len(self.design), np.nan), layout.block_starts(self.design)
        for kind, responder in population.responders.items():
            cells, simulated[kind] = self._cells(responder.values, kind), {}
            numbers = {name: column.to_numpy() for name, column in responder.values.items()}
            believed = beliefs[kind]
            if kind == "confidence" and population.alteration == "hits":
                believed = believed._replace(confidence=self._hit_counts(estimates, believed)[:, None])
            for subject, blank in self.blanks(kind, responder.scale, cells >= 0).items():
                rows = spans[subject].start + blank.rows
                belief = belief_at(believed, blank, spans[subject].start, first)
                if np.isnan(belief.estimate).any():
                    continue
                if kind == "confidence" and "estimate" in simulated:
                    blank = replace(blank, own_estimates=estimates[rows])
                values = _values_at(responder.model, blank, numbers, cells[rows])
                rng = stream(self.config.seed, "responses", kind, *purpose, subject)
                given = responder.model.sample(replace(blank, cell=cells[rows]), belief, values, rng, noise)
                simulated[kind][subject] = replace(blank, values=given)
                if kind == "estimate":
                    estimates[rows] = given
        return simulated

    def _hit_counts(self, estimates: np.ndarray, belief: Belief) -> np.ndarray:
        """Of the subjects' own estimates, or of their beliefs where they gave none. Both are shares."""
        outcome, stimuli = self.descriptor.task.statistic.outcome, layout.encoded_stimuli(self.design)
        if outcome.symbols > 2:
            raise InputError("the hits account is for two stimuli, or a mean")
        expected = outcome.from_shares(np.where(np.isnan(estimates), belief.estimate[:, 0], estimates))
        return recent_hits(outcome, expected, stimuli, layout.block_starts(self.design)).sum(axis=0)

    def blanks(self, kind: str, scale: Scale, allowed: np.ndarray | bool = True) -> dict[str, Responses]:
        asked = layout.asked_for(self.design, kind) & allowed
        return responses_by_subject(self.design, self.descriptor, kind, scale, asked)

    def beliefs(self, population: Population) -> dict[str, Belief]:
        """For each response, on every row. Responses with the same values for the learner share them."""
        beliefs: dict[str, Belief] = {}
        for kind in population.responders:
            values = population.learner_values(kind)
            alike = [
                other
                for other in beliefs
                if population.learner_values(other).equals(values)
                and self._share_cells(population, kind, other)
            ]
            beliefs[kind] = beliefs[alike[0]] if alike else self._belief(population, kind)
        return beliefs

    def _share_cells(self, population: Population, *kinds: str) -> bool:
        one, other = (self._cells(population.responders[kind].values, "stimulus") for kind in kinds)
        return np.array_equal(one, other)

    def _belief(self, population: Population, kind: str) -> Belief:
        table, values = population.responders[kind].values, population.learner_values(kind)
        if len(values.drop_duplicates()) == 1 or values.columns.empty:  # one pass serves all subjects
            try:
                with self._naming(population, self.design):
                    return self._believe(population, population.observer.but(**values.iloc[0]), self.design)
            except UndefinedError:
                if not population.skips_undefined:
                    raise
        return self._belief_by_subject(population, table, values)

    def _belief_by_subject(self, population: Population, table: pd.DataFrame, values: pd.DataFrame) -> Belief:
        """Each subject has one running belief, whose parameters are those of each stimulus's cell."""
        cells, first = self._cells(table, "stimulus"), layout.block_starts(self.design)
        by_cell = {name: column.to_numpy() for name, column in values.items()}
        conditions = layout.level_columns(table, self.descriptor.conditions)
        whole = {"estimate": np.full((len(self.design), 1), np.nan)}
        for span in layout.subject_spans(self.design).values():
            trials = self.design.iloc[span]
            if cells[span].max() < 0:
                continue
            try:
                with self._naming(population, trials):
                    runs = observers_by_cell(
                        population.observer, by_cell, cells[span], first[span], conditions
                    )
                    beliefs = [(self._believe(population, observer, trials), rows) for observer, rows in runs]
            except UndefinedError:
                if population.skips_undefined:
                    continue
                raise
            for belief, rows in beliefs:
                for name, part in belief.parts.items():
                    if name not in whole:
                        whole[name] = np.full((len(self.design), *part.shape[1:]), np.nan)
                    whole[name][span][rows] = part[rows]
        return Belief(**whole)

    def _believe(self, population: Population, observer: Observer, trials: pd.DataFrame) -> Belief:
        return believe(observer, trials, self.config, self.descriptor.task, population.alteration)

    @contextmanager
    def _naming(self, population: Population, trials: pd.DataFrame) -> Iterator[None]:
        """Say whose values the learner refuses."""
        try:
            yield
        except InputError:
            raise
        except ValueError as error:
            is_one_subject = len(trials) < len(self.design)
            where = f"subject {trials['subject'].iloc[0]}" if is_one_subject else self.descriptor.path
            raise InputError(
                f"{where}, under the {population.observer.learner.name} model: {error}"
            ) from None

    def _cells(self, values: pd.DataFrame, kind: str) -> np.ndarray:
        """For each row of the design, the row of `values` that holds for this response, or else -1."""
        columns = {
            name: column
            for name in self.descriptor.conditions
            if (column := layout.level_column(values, name))
        }
        if not columns:
            subjects = self.design["subject"].cat
            return pd.Index(values["subject"]).get_indexer(subjects.categories)[subjects.codes]
        levels = {name: layout.at_response(self.design, name, kind) for name in columns}
        tables = values[["subject", *columns.values()]], self.design[["subject"]].assign(**levels)
        known, wanted = (pd.MultiIndex.from_frame(table.astype(str)) for table in tables)
        return known.get_indexer(wanted)


def _sample_again(
    model: ResponseModel, asked: Responses, values: Values, seed: int, noise: float, belief: Belief
) -> np.ndarray:
    return model.sample(asked, belief, values, np.random.default_rng(seed), noise)


def belief_at(belief: Belief, responses: Responses, start: int, first: np.ndarray) -> Belief:
    """From a belief on every row of a design, in which this subject's rows begin at `start`."""
    belief = belief.at_responses(start + responses.belief_rows)
    if responses.kind == "stimulus_rt":  # nothing is known before a block's first stimulus
        for part in (belief.estimate, belief.probabilities):
            if part is not None:
                part[first[start + responses.rows]] = 1 / (responses.symbols or 2)
    return belief


def _values_at(
    model: ResponseModel, responses: Responses, numbers: Mapping[str, np.ndarray], cells: np.ndarray
) -> dict[str, np.ndarray]:
    values = {}
    for name, parameter in model.parameters_for(responses).items():
        column = model.column(name)
        if column in numbers:
            values[name] = numbers[column][cells, None].astype(float)
        elif parameter.default is not None:
            values[name] = np.full((len(responses), 1), float(parameter.default))
        else:
            raise model.fault(responses.subject, f"needs a value for {column}, in `parameters` or in `fits`")
    return values
