"""A dataset's trials, with all that is needed to analyse them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from conflearn.config import Config
from conflearn.datasets import layout
from conflearn.datasets.account import Account
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.names import NAMED
from conflearn.errors import InputError
from conflearn.models.choice import Models, naming_subject
from conflearn.models.learner import Learner
from conflearn.models.observer import Observer
from conflearn.models.trace import COLUMNS, Trace
from conflearn.seeds import stream
from conflearn.stats.regression import Regression, regress

T = TypeVar("T")
RESPONSES = ("estimate", "confidence")  # the ratings
MODELLED = (*RESPONSES, "choice", "stimulus_rt")
_ADDED = (*(f"observer_{name}" for name in COLUMNS), "generative", "irrelevant_generative", "question")
_ANSWERS = (*MODELLED, "estimate_rt", "confidence_rt", "reported_position")
_FLAGS = ("question", "reported_change")


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """A dataset, as `conflearn.load` and `conflearn.simulate` give it.

    `trials` is the trial table, and `traces` what the observer believes on each of its rows. `table` has
    the two side by side, the observer's quantities as `observer_*`, and `questions` has its rated rows.

    Example:
        >>> import conflearn
        >>> study = conflearn.load("mulders2023")
        >>> study.regress("estimate", ["observer_estimate"]).beta().values.mean().round(3).item()
        0.583
    """

    table: pd.DataFrame
    descriptor: Descriptor
    config: Config
    fits: pd.DataFrame | None = None
    control: "Study | None" = None
    before_exclusion: "Study | None" = None
    learners: Sequence[Learner] = ()
    reading: Account = field(default_factory=Account)
    unusable: Mapping[str, str] = field(default_factory=dict)  # why a subject's ratings were set aside
    tuned_on: "Study | None" = None  # other sequences of its design, on which models are tuned to the task
    # No copy inherits these, unless it is made by a method that knows them to be still valid.
    memo: dict[Any, Any] = field(default_factory=dict, init=False)
    _by_observer: dict[Any, Any] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, trials: pd.DataFrame, descriptor: Descriptor, config: Config, **others: Any) -> "Study":
        codes, names = pd.factorize(trials["subject"])
        trials = trials.assign(subject=pd.Categorical.from_codes(codes, [str(name) for name in names]))
        return cls(trials, descriptor, config, **others)._observed()

    def _observed(self) -> "Study":
        try:
            trace = self.trace(self.observer)
        except ValueError as error:
            raise error if isinstance(error, InputError) else InputError(f"`observer`: {error}") from None
        columns = {f"observer_{name}": getattr(trace, name) for name in COLUMNS if name != "log_evidence"}
        if self.table.columns.str.startswith("generative_").any():
            columns["generative"] = layout.generative_after(self.table, self.stimuli)
            columns["irrelevant_generative"] = layout.generative_after(self.table, 1 - self.stimuli)
        return self._sharing("_by_observer", table=self.table.assign(**columns))

    def _sharing(self, *caches: str, **changes: Any) -> "Study":
        copy = replace(self, **changes)
        vars(copy).update({name: getattr(self, name) for name in caches})
        return copy

    def __repr__(self) -> str:
        return f"<Study {self.descriptor.name}: {', '.join(list(self._summary().values())[:5])}>"

    def _repr_html_(self) -> str:
        name = self.descriptor.title or self.descriptor.name
        return pd.Series(self._summary(), name=name).to_frame().to_html() + self.trials.head().to_html(
            na_rep=""
        )

    def _summary(self) -> dict[str, str]:
        task = self.descriptor.task
        return {
            "Sample": f"{len(self.subjects):,} {self.descriptor.tag} subjects",
            "Trials": f"{len(self.table):,} stimuli in {len(self.blocks):,} blocks",
            "Responses": f"{self.asked.sum():,} questions (" * bool(self.responses)
            + (" and ".join(self.modelled) or "no responses")
            + ")" * bool(self.responses),
            "Task": f"{task.statistic} with p_change {task.p_change:.3g}",
            "Observer": f"{self.observer.learner.name} observer",
        } | ({"Raw data": self.reading.summary()} if self.reading.rows else {})

    @property
    def trials(self) -> pd.DataFrame:
        """One row a stimulus, as in trials.tsv. It is a copy: to analyse an edited one, `load` it."""
        table = self.table.drop(columns=list(_ADDED), errors="ignore")
        labels = dict.fromkeys(table.select_dtypes("category"), "str")
        return table.astype(labels).assign(source=self.descriptor.tag)

    @property
    def traces(self) -> pd.DataFrame:
        """The observer's trace, restarted at each block, as in traces.tsv."""
        keys, trace = self.trials[["subject", "block", "trial"]], self.trace(self.observer).to_frame()
        return pd.concat([keys, trace], axis=1).assign(source=self.descriptor.tag)

    def with_columns(self, **columns: Any) -> "Study":
        """The same study with columns added or replaced."""
        table = self.table.assign(**columns)
        if not columns.keys() <= {*MODELLED, "observer_confidence"}:
            return replace(self, table=table, fits=None)._observed()
        same_questions = np.array_equal(layout.is_question(table), self.asked)
        fits = None if columns.keys() & set(MODELLED) else self.fits
        return self._sharing("_by_observer", *["memo"] * same_questions, table=table, fits=fits)

    def with_observer(self, options: Mapping[str, Any]) -> "Study":
        """With these options for every model, whatever the descriptor says. Fits are not made again."""
        descriptor = self.descriptor.but(observer=self.descriptor.observer.without(*options))
        config = self.config.but(observer=options)
        return self._sharing("_by_observer", descriptor=descriptor, config=config)._observed()

    def with_models(self, names: Sequence[str]) -> "Study":
        """With these models in place of those that the descriptor lists."""
        return self._sharing("_by_observer", "memo", descriptor=self.descriptor.but(models=tuple(names)))

    def usable(self) -> "Study":
        """Without a subject's ratings if they are too few, or never vary. No test or fit sees those."""
        columns, reasons = {}, dict(self.unusable)
        for name in self.modelled:
            own = pd.Series(self.observed(name)).groupby(self.table["subject"].array, observed=False)
            few, still = own.count() < self.config.analysis.least_trials, own.max() - own.min() < 1e-9
            for subject in self.subjects[(few | still) & (own.count() > 0)]:
                reason = (
                    f"too few {name} {'ratings' if name in RESPONSES else 'responses'}"
                    if few[subject]
                    else f"their {name} never varies"
                )
                reasons[subject] = " and ".join(filter(None, [reasons.get(subject), reason]))
            columns[name] = self.table[name].mask((few | still).to_numpy()[self.subject_codes])
        if reasons == self.unusable:
            return self
        table = self.table.assign(**columns, question=self.asked)
        return self._sharing("_by_observer", "memo", table=table, unusable=reasons)

    def of_subjects(self, names: Sequence[str]) -> "Study":
        table = self.table[self.table["subject"].isin(names)].reset_index(drop=True)
        return replace(self, table=table.assign(subject=table["subject"].cat.remove_unused_categories()))

    def within(self, levels: Mapping[str, str], config: Config | None = None) -> "Study":
        """The responses at these levels of the conditions. The observer still sees each whole block."""
        inside = np.all([(self.table[name] == level).to_numpy() for name, level in levels.items()], axis=0)
        block = np.cumsum(self.first)
        kept, rates = np.isin(block, block[inside]), self.descriptor.task.rates
        masked = {name: self.table[name].where(inside) for name in _ANSWERS if self.has(name)}
        flags = {name: self.table[name].astype(bool) & inside for name in _FLAGS if name in self.table}
        table = self.table.assign(**masked, **flags)[kept].reset_index(drop=True)
        table["subject"] = table["subject"].cat.remove_unused_categories()
        descriptor = self.descriptor.but(exclude_below=None, control=None)
        if rates and table[rates.by].nunique() == 1:
            descriptor = descriptor.but(task=descriptor.task.at_level(table[rates.by].iloc[0]))
        return Study(table, descriptor, config or self.config, learners=self.learners)

    def has(self, column: str) -> bool:
        if column in NAMED and column in self.descriptor.factors:  # a user's label, under one of our names
            return False
        return column in self.table and bool(self.table[column].notna().any())

    def observed(self, response: str) -> np.ndarray:
        """As numbers, with NaN for none. A choice is coded as the stimuli are."""
        return self._choices if response == "choice" else self.table[response].to_numpy(dtype=float)

    @cached_property
    def _choices(self) -> np.ndarray:
        return layout.encoded(self.table["choice"])

    @cached_property
    def modelled(self) -> list[str]:
        """Every response that a learner can be fitted to."""
        return [name for name in MODELLED if self.has(name)]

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
    def example_rows(self) -> slice:
        """Empty if the study lacks the subject or block that the config names."""
        example = self.config.example
        own = [rows for rows in self.blocks if self.subject_codes[rows.start] == example.subject - 1]
        return own[example.block - 1] if example.block <= len(own) else slice(0)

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
        return bool(len(gaps) and np.median(gaps) < self.config.analysis.dense_gap)

    @cached_property
    def models(self) -> Models:
        """Any model by its name, with this study's settings."""
        return Models(self.descriptor, self.config, self.learners)

    @cached_property
    def observer(self) -> Observer:
        return self.models.reference()

    @cached_property
    def rivals(self) -> dict[str, Observer]:
        """The models that the descriptor lists."""
        return self.models.listed()

    def trace(self, observer: Observer) -> Trace:
        return _trace(self, observer)

    def regress(
        self, response: str, regressors: Sequence[str], rows: pd.DataFrame | None = None
    ) -> Regression:
        """Within each subject, over the questions unless other rows are given."""
        rows = self.questions if rows is None else rows
        return regress(rows, response, regressors, self.config.analysis.least_trials)

    def rng(self, *purpose: object) -> np.random.Generator:
        return stream(self.config.seed, self.descriptor.name, *purpose)


def once_per_design(compute: Callable[[Study], T]) -> Callable[[Study], T]:
    """Remember a result that depends on the settings, sequences and questions, but on no response."""

    @wraps(compute)
    def remembered(study: Study) -> T:
        if compute not in study.memo:
            study.memo[compute] = compute(study)
        return study.memo[compute]

    return remembered


def once_per_observer(compute: Callable[[Study, Observer], T]) -> Callable[[Study, Observer], T]:
    """Remember a result that depends on the sequences and on this observer, but on no other."""

    @wraps(compute)
    def remembered(study: Study, observer: Observer) -> T:
        if (compute, observer) not in study._by_observer:
            study._by_observer[compute, observer] = compute(study, observer)
        return study._by_observer[compute, observer]

    return remembered


@once_per_observer
def _trace(study: Study, observer: Observer) -> Trace:
    with naming_subject(study.table):
        if observer.schedule or observer.statistic.symbols > 2:
            return observer.over(study.table)
        return observer.run(study.stimuli, study.first)
