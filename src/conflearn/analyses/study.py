"""What every analysis takes and gives."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
import pandas as pd

from conflearn.datasets import layout
from conflearn.datasets.descriptor import Descriptor
from conflearn.observers.choice import reference_observer, rival_observers
from conflearn.observers.observer import Observer
from conflearn.observers.trace import COLUMNS, Trace
from conflearn.seeds import stream
from conflearn.settings import Config
from conflearn.stats.group import Statistic
from conflearn.stats.regression import Regression, regress

P = ParamSpec("P")
T = TypeVar("T")
RESPONSES = ("estimate", "confidence")


@dataclass
class Result:
    statistics: list[Statistic] = field(default_factory=list)
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)

    @classmethod
    def joined(cls, results: Iterable["Result"]) -> "Result":
        parts = list(results)
        tables = {name: table for part in parts for name, table in part.tables.items()}
        return cls([row for part in parts for row in part.statistics], tables)

    def __getitem__(self, test: str) -> Statistic:
        return {row.test: row for row in self.statistics}[test]


@dataclass(frozen=True, eq=False)
class Study:
    """A dataset's trials, beside the reference observer's trace in the `observer_*` columns."""

    table: pd.DataFrame
    descriptor: Descriptor
    config: Config
    fits: pd.DataFrame | None = None
    control: "Study | None" = None
    before_exclusion: "Study | None" = None
    memo: dict[Any, Any] = field(default_factory=dict)  # of what the responses cannot alter

    @classmethod
    def of(
        cls,
        trials: pd.DataFrame,
        descriptor: Descriptor,
        config: Config,
        traces: pd.DataFrame | None = None,
        fits: pd.DataFrame | None = None,
    ) -> "Study":
        stimuli, first = layout.encoded_stimuli(trials), layout.block_starts(trials)
        trace = reference_observer(descriptor, config).run(stimuli, first) if traces is None else traces
        columns = {f"observer_{name}": getattr(trace, name) for name in COLUMNS if name != "log_evidence"}
        if trials.columns.str.startswith("generative_").any():
            columns["generative"] = layout.generative_after(trials, stimuli)
            columns["irrelevant_generative"] = layout.generative_after(trials, 1 - stimuli)
        codes, names = pd.factorize(trials["subject"])
        subject = pd.Categorical.from_codes(codes, [str(name) for name in names])
        return cls(trials.assign(subject=subject, **columns), descriptor, config, fits)

    def with_columns(self, **columns: Any) -> "Study":
        """The same sequences and questions, with other responses or another measure of confidence."""
        return replace(self, table=self.table.assign(**columns))

    def of_subjects(self, names: Sequence[str]) -> "Study":
        table = self.table[self.table["subject"].isin(names)].reset_index(drop=True)
        return replace(
            self, table=table.assign(subject=table["subject"].cat.remove_unused_categories()), memo={}
        )

    def has(self, column: str) -> bool:
        return column in self.table and bool(self.table[column].notna().any())

    @property
    def responses(self) -> list[str]:
        return [name for name in RESPONSES if self.has(name)]

    @property
    def subjects(self) -> pd.Index:
        return self.table["subject"].cat.categories

    @cached_property
    def stimuli(self) -> np.ndarray:
        return layout.encoded_stimuli(self.table)

    @cached_property
    def first(self) -> np.ndarray:
        return layout.block_starts(self.table)

    @cached_property
    def blocks(self) -> list[slice]:
        return layout.slices(self.first)

    @cached_property
    def subject_codes(self) -> np.ndarray:
        return self.table["subject"].cat.codes.to_numpy()

    @cached_property
    def subject_rows(self) -> dict[str, slice]:
        return dict(
            zip(self.subjects, layout.slices(np.diff(self.subject_codes, prepend=-1) != 0), strict=True)
        )

    @cached_property
    def asked(self) -> np.ndarray:
        return layout.is_question(self.table)

    @cached_property
    def questions(self) -> pd.DataFrame:
        return self.table[self.asked]

    @cached_property
    def dense(self) -> bool:
        """Are questions so close together that neighbouring responses depend on each other?"""
        gaps = np.diff(np.flatnonzero(self.asked))
        return bool(len(gaps) and np.median(gaps) < self.config["analysis"]["dense_gap"])

    @cached_property
    def observer(self) -> Observer:
        return reference_observer(self.descriptor, self.config)

    @cached_property
    def rivals(self) -> dict[str, Observer]:
        return rival_observers(self.descriptor, self.config)

    def trace(self, observer: Observer) -> Trace:
        if observer not in self.memo:
            self.memo[observer] = observer.run(self.stimuli, self.first)
        return self.memo[observer]

    def regress(
        self, response: str, regressors: Sequence[str], rows: pd.DataFrame | None = None
    ) -> Regression:
        """Within each subject, over the questions unless other rows are given."""
        rows = self.questions if rows is None else rows
        return regress(rows, response, regressors, self.config["analysis"]["least_trials"])

    def rng(self, *purpose: object) -> np.random.Generator:
        return stream(self.config["seed"], self.descriptor.name, *purpose)


def once_per_design(compute: Callable[Concatenate[Study, P], T]) -> Callable[Concatenate[Study, P], T]:
    """Remember a result that depends on the sequences and questions alone."""

    @wraps(compute)
    def remembered(study: Study, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (compute, args, tuple(kwargs.items()))
        if key not in study.memo:
            study.memo[key] = compute(study, *args, **kwargs)
        return study.memo[key]

    return remembered
