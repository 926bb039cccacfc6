"""A population responds to the trials of a design."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from conflearn.config import Config
from conflearn.datasets import layout
from conflearn.datasets.descriptor import Descriptor
from conflearn.errors import InputError, UndefinedError
from conflearn.models.hits import recent_hits
from conflearn.models.learner import CHOICE
from conflearn.models.observer import Observer
from conflearn.models.switching import observers_by_cell
from conflearn.responses.observations import Belief, Responses
from conflearn.responses.scale import Scale
from conflearn.responses.tables import responses_by_subject
from conflearn.seeds import stream
from conflearn.task.accounts import believe
from conflearn.task.own_choices import play
from conflearn.task.population import Population, Responder

Simulated = dict[str, dict[str, Responses]]  # by response, and then by subject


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
        if not population.plays:
            return self._columns(population, purpose, noise, beliefs)
        played = play(self.design, self.descriptor, self.config, population, purpose, noise)
        others = {kind: responder for kind, responder in population.responders.items() if kind != CHOICE}
        after = replace(self, design=self.design.assign(**played))
        return played | after._columns(replace(population, responders=others), purpose, noise, None)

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
            cells, simulated[kind] = self._cells(responder, kind), {}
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
                values = responder.values_at(blank, cells[rows])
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
        one, other = (self._cells(population.responders[kind], "stimulus") for kind in kinds)
        return np.array_equal(one, other)

    def _belief(self, population: Population, kind: str) -> Belief:
        responder, values = population.responders[kind], population.learner_values(kind)
        if len(values.drop_duplicates()) == 1 or values.columns.empty:  # one pass serves all subjects
            try:
                with self._naming(population, self.design):
                    return self._believe(population, population.observer.but(**values.iloc[0]), self.design)
            except UndefinedError:
                if not population.skips_undefined:
                    raise
        return self._belief_by_subject(population, responder, values)

    def _belief_by_subject(
        self, population: Population, responder: Responder, values: pd.DataFrame
    ) -> Belief:
        """Each subject has one running belief, whose parameters are those of each stimulus's cell."""
        cells, first = self._cells(responder, "stimulus"), layout.block_starts(self.design)
        by_cell = {name: column.to_numpy() for name, column in values.items()}
        conditions = layout.level_columns(responder.values, self.descriptor.conditions)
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

    def _cells(self, responder: Responder, kind: str) -> np.ndarray:
        return responder.cells(self.design, self.descriptor.conditions, kind)

    def _naming(self, population: Population, trials: pd.DataFrame) -> AbstractContextManager[None]:
        is_one_subject = len(trials) < len(self.design)
        return population.naming(
            f"subject {trials['subject'].iloc[0]}" if is_one_subject else self.descriptor.path
        )


def belief_at(belief: Belief, responses: Responses, start: int, first: np.ndarray) -> Belief:
    """From a belief on every row of a design, in which this subject's rows begin at `start`."""
    belief = belief.at_responses(start + responses.belief_rows)
    if responses.kind == "stimulus_rt":  # nothing is known before a block's first stimulus
        for part in (belief.estimate, belief.probabilities):
            if part is not None:
                part[first[start + responses.rows]] = 1 / (responses.symbols or 2)
    return belief
