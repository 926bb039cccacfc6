"""The observers that a dataset is compared with."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import pandas as pd

from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.design import Task
from conflearn.datasets.model_names import every_name, listed_names, qualified
from conflearn.errors import InputError, LearnerError
from conflearn.models.learner import CHOICE, Learner
from conflearn.models.learners.uncoupled import UNCOUPLED
from conflearn.models.observer import Observer, Schedule
from conflearn.models.registry import USUAL, all_learners, find_learner, unknown_model
from conflearn.statistic import HIGHER_ORDERS, STATISTICS, Statistic


@dataclass(frozen=True)
class Models:
    """Gives each model the settings that a dataset's descriptor and the config ask for."""

    descriptor: Descriptor
    config: Config
    learners: Sequence[Learner] = ()  # defined in a notebook, and so in no file

    def listed(self) -> dict[str, Observer]:
        return {name: self[name] for name in listed_names(self.descriptor)}

    def every(self) -> list[str]:
        return every_name(self.descriptor)

    def __getitem__(self, model: str | Learner) -> Observer:
        if not isinstance(model, str):
            return self._configured(find_learner(model), self.descriptor.task.statistic)
        at_hand = USUAL | {learner.name: learner for learner in self.learners}
        if model not in self._names(at_hand):
            at_hand = all_learners(self.descriptor.projects) | at_hand
        if model not in self._names(at_hand):
            raise InputError(f"{self.descriptor.path}: {unknown_model(model, at_hand)}")
        return self._configured(*self._names(at_hand)[model])

    def reference(self) -> Observer:
        """The task's ideal observer, but for what the descriptor's `observer` says."""
        given, task = self.descriptor.observer.given(), self.descriptor.task
        own = {k: v for k, v in given.items() if k not in ("model", "statistic") and v is not None}
        try:
            learner = self._reference_learner()
            statistic = (given.get("statistic") or task.statistic).of_outcome(task.statistic.outcome)
            plain = Observer.of(learner, statistic, **own)
        except ValueError as error:
            raise InputError(f"{self.descriptor.path}: `observer`: {error}") from None
        self._check_seen(plain.learner)
        if plain.learner.configured:
            return self._configured(learner, plain.statistic)
        return self._with_ranges(_with_noise_schedule(plain, task))

    def _reference_learner(self) -> Learner:
        ideal = UNCOUPLED.name if self.descriptor.task.independent else "hierarchical"
        name = self.descriptor.observer.model or ideal
        own = {each.name: each for each in self.learners}
        return own.get(name) or find_learner(name, self.descriptor.projects)

    def _names(self, learners: dict[str, Learner]) -> dict[str, tuple[Learner, Statistic]]:
        """A learner's own name comes first, whatever it ends in."""
        statistics = (*STATISTICS.values(), *HIGHER_ORDERS)
        longer = {qualified(n, s): (each, s) for n, each in learners.items() for s in statistics}
        return longer | {name: (each, self.descriptor.task.statistic) for name, each in learners.items()}

    def _configured(self, learner: Learner, statistic: Statistic) -> Observer:
        task, reference = self.descriptor.task, self._reference_learner()
        outcome = task.statistic.outcome
        given = self.descriptor.observer.given() if reference.form_for(outcome).configured else {}
        options = dict(self.config.observer) | given
        # The uncoupled model's p_change is for each context, and the others' for any change.
        scale = len(task.statistic.contexts) if given.get("p_change") and reference is UNCOUPLED else 1
        rate = options["p_change"] and options["p_change"] * scale
        try:
            observer = observer_of_task(learner, task, statistic.of_outcome(outcome), options, rate)
        except ValueError as error:
            raise InputError(f"{self.descriptor.path}: {error}") from None
        self._check_seen(observer.learner)
        return self._with_ranges(
            observer.but(**{name: given[name] for name in outcome.known if name in given})
        )

    def _check_seen(self, learner: Learner) -> None:
        inputs = self.descriptor.inputs
        if unknown := [name for name in learner.sees if name not in (CHOICE, *inputs)]:
            raise InputError(
                f"{self.descriptor.path}: the learner {learner.name} takes {unknown[0]!r}, which is neither "
                f"one of its parameters, nor `choice`, nor among the `inputs` ({', '.join(inputs) or 'none'})"
            )

    def _with_ranges(self, observer: Observer) -> Observer:
        """Those for the learner, or for the learner on this statistic."""
        learner = observer.learner
        ranges: dict[str, tuple[float, float]] = {}
        for name in (learner.name, qualified(learner.name, observer.statistic)):
            given = self.descriptor.ranges.get(name, {})
            try:
                learner.check_ranges(given)
            except ValueError as error:
                raise InputError(f"{self.descriptor.path}: `ranges.{name}`: {error}") from None
            ranges |= given
        return observer._replace(ranges=tuple(ranges.items()))


def observer_of_task(
    learner: Learner, task: Task, statistic: Statistic, options: Mapping[str, Any], rate: float | None = None
) -> Observer:
    """With the options that apply to it. It knows the task's rate of any change, unless given another."""

    def own(rate: float) -> float:
        return min(rate / len(statistic.contexts) if learner is UNCOUPLED else rate, 0.999)

    known = {**options, "p_change": own(task.p_change if rate is None else rate)}
    observer = _with_noise_schedule(Observer.from_shared(learner, statistic, known), task)
    form = observer.learner
    if not (task.rates and rate is None and form.configured and "p_change" in form.parameters):
        return observer
    rates = tuple((level, own(each)) for level, each in task.rates.values.items())
    return observer._replace(schedules=(*observer.schedules, Schedule("p_change", task.rates.by, rates)))


def _with_noise_schedule(observer: Observer, task: Task) -> Observer:
    """With the task's own noise, on each trial, unless it has been given another."""
    if not task.noise or observer.options["noise"] != task.statistic.outcome.known["noise"]:
        return observer
    if not task.noises:
        return observer.at({"noise": task.noise})
    return observer._replace(
        schedules=(Schedule("noise", task.noises.by, tuple(task.noises.values.items())),)
    )


@contextmanager
def naming_subject(trials: pd.DataFrame, offset: int = 0) -> Iterator[None]:
    """Say on whose stimuli a learner failed. It was run on the trials from `offset` on."""
    try:
        yield
    except LearnerError as error:
        subject, block = trials[["subject", "block"]].iloc[offset + error.position]
        raise type(error)(f"subject {subject}, block {block}: {error}", error.position) from error.__cause__
