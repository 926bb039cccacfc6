"""Simulated subjects: a learner, a model of each response, and each subject's values for them."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from conflearn.datasets import layout
from conflearn.errors import InputError
from conflearn.models.learner import CHOICE
from conflearn.models.observer import Observer
from conflearn.responses.model import ResponseModel
from conflearn.responses.observations import Responses
from conflearn.responses.scale import Scale


@dataclass(frozen=True, eq=False)
class Responder:
    """How a population gives one kind of response."""

    model: ResponseModel
    # One row a subject, or a subject and condition. Its columns are `subject`, any conditions, and parameters
    # by their names in results. A learner's parameter without a column has the observer's value.
    values: pd.DataFrame
    scale: Scale = Scale()

    @cached_property
    def numbers(self) -> dict[str, np.ndarray]:
        return {str(name): column.to_numpy() for name, column in self.values.items()}

    def cells(self, design: pd.DataFrame, conditions: Collection[str], kind: str) -> np.ndarray:
        """For each row of the design, the row of `values` that holds for this response, or else -1."""
        columns = {name: column for name in conditions if (column := layout.level_column(self.values, name))}
        if not columns:
            subjects = design["subject"].cat
            return pd.Index(self.values["subject"]).get_indexer(subjects.categories)[subjects.codes]
        levels = {name: layout.at_response(design, name, kind) for name in columns}
        tables = self.values[["subject", *columns.values()]], design[["subject"]].assign(**levels)
        known, wanted = (pd.MultiIndex.from_frame(table.astype(str)) for table in tables)
        return known.get_indexer(wanted)

    def values_at(self, responses: Responses, cells: np.ndarray) -> dict[str, np.ndarray]:
        """The response model's, for each of one subject's responses."""
        values = {}
        for name, parameter in self.model.parameters_for(responses).items():
            column = self.model.column(name)
            if column in self.numbers:
                values[name] = self.numbers[column][cells, None].astype(float)
            elif parameter.default is not None:
                values[name] = np.full((len(responses), 1), float(parameter.default))
            else:
                raise self.model.fault(
                    responses.subject, f"needs a value for {column}, in `parameters` or in `fits`"
                )
        return values


@dataclass(frozen=True, eq=False)
class Population:
    observer: Observer
    responders: Mapping[str, Responder]  # by response, with any estimate first
    alteration: str | None = None  # one of the accounts that alter the observer's beliefs
    skips_undefined: bool = False  # may a subject on whose stimuli the learner is undefined give no response?

    @property
    def plays(self) -> bool:
        """Do its subjects learn from choices that they are yet to make?"""
        return CHOICE in self.observer.learner.sees and CHOICE in self.responders

    @contextmanager
    def naming(self, where: object) -> Iterator[None]:
        """Say whose values the learner refuses."""
        try:
            yield
        except InputError:
            raise
        except ValueError as error:
            raise InputError(f"{where}, under the {self.observer.learner.name} model: {error}") from None

    def with_learner_values(self, values: pd.DataFrame) -> "Population":
        """`values` is indexed by subject, and replaces any values of the same parameters."""
        responders = {
            kind: replace(
                responder,
                values=responder.values.drop(columns=values.columns, errors="ignore").join(
                    values, on="subject"
                ),
            )
            for kind, responder in self.responders.items()
        }
        return replace(self, responders=responders, skips_undefined=True)

    def learner_values(self, kind: str) -> pd.DataFrame:
        return self._learner_values[kind]

    @cached_property
    def _learner_values(self) -> dict[str, pd.DataFrame]:
        names = list(self.observer.learner.parameters)
        return {kind: responder.values.filter(names) for kind, responder in self.responders.items()}
