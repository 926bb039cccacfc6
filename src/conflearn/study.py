"""A dataset's trials, with all that is needed to analyse them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from hashlib import sha256
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from conflearn.config import Config
from conflearn.datasets import layout
from conflearn.datasets.account import Account
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.names import GENERATIVE, MODELLED, NAMED, POSITIONS, SEEN_CHOICE
from conflearn.errors import InputError
from conflearn.models.choice import Models, naming_subject
from conflearn.models.learner import Learner
from conflearn.models.observer import TRACES, Observer
from conflearn.models.trace import Trace
from conflearn.outcomes.outcome import Outcome
from conflearn.responses.habits import slider_lags, slider_stays
from conflearn.responses.model import ResponseModel
from conflearn.responses.observations import Responses
from conflearn.responses.registry import BUILT_IN, named_response_models, usual_response_models
from conflearn.responses.scale import Scale
from conflearn.responses.tables import as_shares, responses_by_subject, unmasked
from conflearn.seeds import stream
from conflearn.statistic import FREQUENCY
from conflearn.stats.circular import regress_on_circle
from conflearn.stats.regression import Regression, regress

T = TypeVar("T")
RESPONSES = ("estimate", "confidence")  # the ratings
_OBSERVED = {f"observer_{name}" for trace in TRACES.values() for name in trace.columns}
_ADDED = (*_OBSERVED, "generative", "irrelevant_generative", "question")
_ADDED += (SEEN_CHOICE, *map(unmasked, MODELLED), *map(layout.asked_column, MODELLED))
_PLACES = ("stimulus", *POSITIONS, "observer_estimate", "generative")
_OF_SEQUENCES = ("stimuli", "first", "blocks", "sequences_key")  # cached properties
_ANSWERS = (*MODELLED, "estimate_rt", "confidence_rt", "choice_rt", "reported_position")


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
    least_squares: pd.DataFrame | None = None  # the fits behind the papers' tests
    control: "Study | None" = None
    before_exclusion: "Study | None" = None
    learners: Sequence[Learner] = ()
    reading: Account = field(default_factory=Account)
    unusable: Mapping[str, str] = field(default_factory=dict)  # why a subject's ratings were set aside
    # Each model's task-optimal values, if they are taken from other sequences of its design.
    tuned: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    fits: pd.DataFrame | None = None  # as `fit` gives them
    given_response_models: Mapping[str, ResponseModel] = field(default_factory=dict)  # like `learners`
    whole: "Study | None" = None  # if this is one condition's part of a study
    # Every copy shares it, which is safe since a result is filed under the content that it depends on.
    cache: dict[Hashable, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, trials: pd.DataFrame, descriptor: Descriptor, config: Config, **others: Any) -> "Study":
        codes, names = pd.factorize(trials["subject"])
        trials = trials.assign(subject=pd.Categorical.from_codes(codes, [str(name) for name in names]))
        if descriptor.is_bandit and not descriptor.task.options:
            count = layout.option_count(trials)
            statistic = descriptor.task.statistic.of_bandit(count)
            descriptor = descriptor.but(task={"options": count, "statistic": statistic})
        if SEEN_CHOICE not in trials:
            trials = _with_seen_choices(trials, descriptor)
        return cls(trials, descriptor, config, **others)._observed()

    def _observed(self) -> "Study":
        try:
            trace = self.trace(self.observer)
        except ValueError as error:
            raise error if isinstance(error, InputError) else InputError(f"`observer`: {error}") from None
        columns = {
            f"observer_{name}": getattr(trace, name) for name in trace.columns if name != "log_evidence"
        }
        if self.table.columns.str.startswith("generative_").any():
            columns["generative"] = layout.generative_after(self.table, self.stimuli)
            columns["irrelevant_generative"] = layout.generative_after(self.table, 1 - self.stimuli)
        return self._on_same_sequences(table=self.table.assign(**columns))

    def _on_same_sequences(self, **changes: Any) -> "Study":
        """A copy that need not work out again what follows from the sequences alone."""
        study = replace(self, **changes)
        vars(study).update({name: vars(self)[name] for name in _OF_SEQUENCES if name in vars(self)})
        return study

    def __repr__(self) -> str:
        notes = (
            f". {self.descriptor.notes}"
            if self.descriptor.simulated and self.descriptor.is_bandit and self.descriptor.notes
            else ""
        )
        return f"<Study {self.descriptor.name}: {', '.join(list(self._summary().values())[:5])}{notes}>"

    def _repr_html_(self) -> str:
        name = self.descriptor.heading
        return pd.Series(self._summary(), name=name).to_frame().to_html() + self.trials.head().to_html(
            na_rep=""
        )

    def _summary(self) -> dict[str, str]:
        task, responses = self.descriptor.task, " and ".join(self.modelled) or "no responses"
        kind = f"bandit of {task.options} options" if task.options else task.statistic
        summary = {
            "Sample": f"{len(self.subjects):,} {self.descriptor.tag} subjects",
            "Trials": f"{len(self.table):,} stimuli in {len(self.blocks):,} blocks",
            "Responses": f"{self.asked.sum():,} questions ({responses})" if self.responses else responses,
            "Task": f"{kind} with p_change {task.p_change:.3g}",
            "Observer": f"{self.observer.learner.name} observer",
        }
        if self.reading.rows:
            summary["Raw data"] = self.reading.summary()
        return summary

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
        study = replace(
            self, table=_with_seen_choices(table, self.descriptor) if "choice" in columns else table
        )
        if columns.keys() <= {"observer_confidence"}:
            return study
        study = replace(study, least_squares=None, fits=None)
        unseen = {*MODELLED, SEEN_CHOICE, "observer_confidence"} - set(self.observer.learner.sees)
        return study if columns.keys() <= unseen else study._observed()

    def with_observer(self, options: Mapping[str, Any]) -> "Study":
        """With these options for every model, whatever the descriptor says. Fits are not made again."""
        descriptor = self.descriptor.but(observer=self.descriptor.observer.without(*options))
        config = self.config.but(observer=options)
        return self._on_same_sequences(descriptor=descriptor, config=config)._observed()

    def with_models(self, names: Sequence[str]) -> "Study":
        """With these models in place of those that the descriptor lists."""
        return self._on_same_sequences(descriptor=self.descriptor.but(models=tuple(names)))

    def with_tuned(self, values: Mapping[str, Mapping[str, float]]) -> "Study":
        return self._on_same_sequences(tuned=values)

    def usable(self) -> "Study":
        """Without a subject's ratings if they are too few, or never vary. No test or fit sees those."""
        columns, reasons = {}, dict(self.unusable)
        for name in self.modelled:
            given = pd.Series(self.observed(name)).groupby(self.table["subject"].array, observed=False)
            few, still = given.count() < self.config.analysis.least_trials, given.max() - given.min() < 1e-9
            noun = "ratings" if name in RESPONSES else "responses"
            for subject in self.subjects[(few | still) & (given.count() > 0)]:
                reason = f"too few {name} {noun}" if few[subject] else f"their {name} never varies"
                reasons[subject] = " and ".join(filter(None, [reasons.get(subject), reason]))
            columns[name] = self.table[name].mask((few | still).to_numpy()[self.subject_codes])
        if reasons == self.unusable:
            return self
        table = self.table.assign(**columns, question=self.asked)
        return replace(self, table=table, unusable=reasons)

    def of_subjects(self, names: Sequence[str]) -> "Study":
        table = self.table[self.table["subject"].isin(names)].reset_index(drop=True)
        return replace(self, table=table.assign(subject=table["subject"].cat.remove_unused_categories()))

    def within(self, levels: Mapping[str, str], config: Config | None = None) -> "Study":
        """The responses at these levels of the conditions. The observer still sees each whole block."""

        def inside(response: str) -> np.ndarray:
            matches = [
                layout.at_response(self.table, name, response) == level for name, level in levels.items()
            ]
            return np.all(matches, axis=0)

        block, of_stimuli = np.cumsum(self.first), inside("stimulus")
        kept = np.isin(block, block[of_stimuli])
        masked = {name: self.table[name].where(inside(name)) for name in _ANSWERS if self.has(name)}
        flags = {
            name: self.table[name].astype(bool) & rows
            for name, rows in (
                ("question", inside(next(iter(self.responses), "estimate"))),
                ("reported_change", of_stimuli),
            )
            if name in self.table
        }
        others = {unmasked(name): self.table[name] for name in self.modelled}
        table = self.table.assign(**masked, **flags, **others)[kept].reset_index(drop=True)
        table["subject"] = table["subject"].cat.remove_unused_categories()
        descriptor = self.descriptor.but(exclude_below=None, exclude_subjects=(), control=None)
        if factors := descriptor.group_fit.factors:
            descriptor = descriptor.but(
                group_fit={"factors": tuple(name for name in factors if name not in levels)}
            )
        for name in (each.by for each in self.descriptor.task.by_condition.values()):
            if table[name].nunique() == 1:
                descriptor = descriptor.but(task=descriptor.task.at_level(name, table[name].iloc[0]))
        return replace(self.anew(table, descriptor), config=config or self.config, whole=self)

    def anew(self, table: pd.DataFrame, descriptor: Descriptor) -> "Study":
        """Other trials, as they are. It keeps the models and settings alone."""
        models = {"learners": self.learners, "given_response_models": self.given_response_models}
        return Study(table, descriptor, self.config, **models)  # type: ignore[arg-type]

    def has(self, column: str) -> bool:
        if column in NAMED and column in self.descriptor.factors:  # a user's label, under one of our names
            return False
        if column not in self._has_values:
            self._has_values[column] = column in self.table and not pd.isna(self.table[column].array).all()
        return self._has_values[column]

    @cached_property
    def _has_values(self) -> dict[str, bool]:
        return {}

    def observed(self, response: str) -> np.ndarray:
        """As numbers, with NaN for none. A choice is coded as the stimuli are."""
        return layout.as_numbers(self.table[response])

    @cached_property
    def scales(self) -> dict[str, Scale]:
        """The values that each rating can take."""
        if self.whole:
            return self.whole.scales
        scales = {
            name: Scale.of_ratings(as_shares(self.observed(name), name, self.outcome))
            for name in self.responses
        }
        return scales | ({"estimate": Scale()} if self.outcome.is_circle else {})

    def responses_of(self, kind: str) -> dict[str, Responses]:
        """Of each subject who has any."""
        return responses_by_subject(self.table, self.descriptor, kind, self.scales.get(kind, Scale()))

    @cached_property
    def response_models(self) -> dict[str, ResponseModel]:
        """For each response: the one that the descriptor names, or else the one that suits the data."""
        if self.whole:
            return self.whole.response_models
        models = {name: usual_response_models(self.outcome)[name] for name in self.modelled}
        if "estimate" in models and self._slider_starts_where_left():
            models["estimate"] = BUILT_IN["sticky"]
        named = named_response_models(self.descriptor, self.given_response_models)
        return {name: named.get(name, model) for name, model in models.items()}

    def _slider_starts_where_left(self) -> bool:
        usable = self.usable()
        if slider_stays(usable.responses_of("estimate").values()):
            return True
        of_frequency = self.descriptor.task.statistic == FREQUENCY
        return of_frequency and slider_lags(
            usable.observed("estimate"), self.stimuli, self.table["trial"].to_numpy()
        )

    @cached_property
    def modelled(self) -> list[str]:
        """Every response that a learner can be fitted to. The first is the main one."""
        names = ("choice", "confidence") if self.outcome.is_bandit else MODELLED
        return [name for name in names if self.has(name)]

    @property
    def responses(self) -> list[str]:
        return [name for name in RESPONSES if self.has(name)]

    @property
    def subjects(self) -> pd.Index:
        return self.table["subject"].cat.categories

    @property
    def outcome(self) -> Outcome:
        """What kind of thing a stimulus is."""
        return self.descriptor.task.statistic.outcome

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
        return layout.subject_spans(self.table)

    @cached_property
    def example_rows(self) -> slice:
        """Empty if the study lacks the subject or block that the config names."""
        example = self.config.example
        blocks = [rows for rows in self.blocks if self.subject_codes[rows.start] == example.subject - 1]
        return blocks[example.block - 1] if example.block <= len(blocks) else slice(0)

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
        """Within each subject, over the questions unless other rows are given.

        Places on a circle, such as `estimate` and `observer_estimate`, can be regressed only on each other.
        """
        rows, least = self.questions if rows is None else rows, self.config.analysis.least_trials
        on_circle = (
            [name in _PLACES for name in (response, *regressors)] if self.outcome.is_circle else [False]
        )
        if all(on_circle):
            return regress_on_circle(rows, response, regressors, least, self.outcome.width)
        if any(on_circle):
            raise InputError(
                f"`{(response, *regressors)[on_circle.index(True)]}` is a place on a circle, and so has no "
                "slope with a plain number; use its distance from another, by `study.distance`"
            )
        return regress(rows, response, regressors, least)

    def distance(self, column: str, other: str, rows: pd.DataFrame) -> np.ndarray:
        """Between two columns on the scale of the estimates; on a circle, by the shorter way."""
        return np.abs(self.outcome.difference(rows[column].to_numpy(), rows[other].to_numpy()))

    def rng(self, *purpose: object) -> np.random.Generator:
        return stream(self.config.seed, self.descriptor.name, *purpose)

    @cached_property
    def sequences_key(self) -> bytes:
        """The same for any two studies with the same stimuli, blocks and true probabilities."""
        conditions = {each.by for each in self.descriptor.task.by_condition.values()}
        columns = self.table.filter([*GENERATIVE, *sorted(conditions)])
        return _digest(self.stimuli, self.first, *(columns[name] for name in columns))

    @cached_property
    def design_key(self) -> Hashable:
        """The same if they also have the same questions, changes, streaks and settings."""
        labels = self.table.filter(["change", "streak"])
        described = self.descriptor.model_dump_json(include={"task", "observer"})
        questions = _digest(self.asked, *(labels[name] for name in labels))
        return self.sequences_key, questions, described, self.config.model_dump_json(warnings=False)


def _with_seen_choices(trials: pd.DataFrame, descriptor: Descriptor) -> pd.DataFrame:
    """A learner sees these, even where a choice is later set aside as a response."""
    if "choice" not in trials or "choice" in descriptor.factors:
        return trials
    return trials.assign(**{SEEN_CHOICE: layout.seen_choices(trials)})


def _digest(*columns: np.ndarray | pd.Series) -> bytes:
    digest = sha256()
    for column in columns:
        if not pd.api.types.is_numeric_dtype(column.dtype):
            column, labels = pd.factorize(column)
            digest.update(repr(list(labels)).encode())
        digest.update(np.ascontiguousarray(column).data)
    return digest.digest()


def once_per_design(compute: Callable[[Study], T]) -> Callable[[Study], T]:
    """Remember a result that depends on the settings, sequences and questions, but on no response."""

    @wraps(compute)
    def remembered(study: Study) -> T:
        key = (compute, study.design_key)
        if key not in study.cache:
            study.cache[key] = compute(study)
        return study.cache[key]

    return remembered


def once_per_observer(compute: Callable[[Study, Observer], T]) -> Callable[[Study, Observer], T]:
    """Remember a result that depends on the sequences, on this observer and on how fits are searched."""

    @wraps(compute)
    def remembered(study: Study, observer: Observer) -> T:
        search = (vars(study.config).get("seed"), vars(study.config).get("fits"))  # a job may have neither
        seen = [
            layout.seen_with_stimuli(study.table, name, observer.learner.name)
            for name in observer.learner.sees
        ]
        key = (compute, observer, study.sequences_key, _digest(*(each.to_numpy() for each in seen)), search)
        if key not in study.cache:
            study.cache[key] = compute(study, observer)
        return study.cache[key]

    return remembered


@once_per_observer
def _trace(study: Study, observer: Observer) -> Trace:
    with naming_subject(study.table):
        if observer.schedules or observer.learner.sees or observer.statistic.symbols > 2:
            return observer.over(study.table)
        return observer.run(study.stimuli, study.first)
