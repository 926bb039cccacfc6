"""The observers that a dataset is compared with."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import pandas as pd

from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.errors import InputError, LearnerError
from conflearn.models.learner import Learner
from conflearn.models.learners.uncoupled import UNCOUPLED
from conflearn.models.observer import Observer
from conflearn.models.registry import all_learners, built_in_learners, find_learner, unknown_model
from conflearn.plugins import BUILT_IN_LEARNERS, USUAL_LEARNERS
from conflearn.statistic import HIGHER_ORDERS, STATISTICS, Statistic


def on_each_statistic(learners: Iterable[str], own: Statistic) -> list[str]:
    """Model names. A bare one learns the task's own statistic."""
    return [
        name if statistic == own else _qualified(name, statistic)
        for statistic in sorted(STATISTICS.values(), key=lambda statistic: statistic != own)
        for name in learners
        if name != UNCOUPLED.name or len(statistic.contexts) > 1  # else it is the hierarchical model
    ]


def _qualified(learner: str, statistic: Statistic) -> str:
    return f"{learner}_{statistic}"


@dataclass(frozen=True)
class Models:
    """Gives each model the settings that a dataset's descriptor and the config ask for."""

    descriptor: Descriptor
    config: Config
    learners: Sequence[Learner] = ()  # defined in a notebook, and so in no file

    def listed(self) -> dict[str, Observer]:
        names = self.descriptor.models or on_each_statistic(USUAL_LEARNERS, self.descriptor.task.statistic)
        return {name: self[name] for name in names}

    def every(self) -> list[str]:
        """The built-in learners, on the task's own statistic."""
        own = on_each_statistic(BUILT_IN_LEARNERS, self.descriptor.task.statistic)
        return [name for name in own if name in BUILT_IN_LEARNERS]

    def __getitem__(self, model: str | Learner) -> Observer:
        if not isinstance(model, str):
            return self._configured(find_learner(model), self.descriptor.task.statistic)
        at_hand = {name: built_in_learners()[name] for name in USUAL_LEARNERS} | {
            each.name: each for each in self.learners
        }
        if model not in self._names(at_hand):
            at_hand = all_learners(self.descriptor.projects) | at_hand
        if model not in self._names(at_hand):
            raise InputError(f"{self.descriptor.path}: {unknown_model(model, at_hand)}")
        return self._configured(*self._names(at_hand)[model])

    def reference(self) -> Observer:
        """The task's ideal observer, but for what the descriptor's `observer` says."""
        given = self.descriptor.observer.given()
        own = {k: v for k, v in given.items() if k not in ("model", "statistic") and v is not None}
        try:
            learner = self._reference_learner()
            plain = Observer.of(learner, given.get("statistic") or self.descriptor.task.statistic, **own)
        except ValueError as error:
            raise InputError(f"{self.descriptor.path}: `observer`: {error}") from None
        return self._configured(learner, plain.statistic) if learner.configured else plain

    def _reference_learner(self) -> Learner:
        ideal = UNCOUPLED.name if self.descriptor.task.independent else "hierarchical"
        name = self.descriptor.observer.model or ideal
        own = {each.name: each for each in self.learners}
        return own.get(name) or find_learner(name, self.descriptor.projects)

    def _names(self, learners: dict[str, Learner]) -> dict[str, tuple[Learner, Statistic]]:
        """A learner's own name comes first, whatever it ends in."""
        statistics = (*STATISTICS.values(), *HIGHER_ORDERS)
        qualified = {_qualified(n, s): (each, s) for n, each in learners.items() for s in statistics}
        return qualified | {name: (each, self.descriptor.task.statistic) for name, each in learners.items()}

    def _configured(self, learner: Learner, statistic: Statistic) -> Observer:
        task, reference = self.descriptor.task, self._reference_learner()
        given = self.descriptor.observer.given() if reference.configured else {}
        options = dict(self.config.observer) | given
        rate = task.p_change if options["p_change"] is None else options["p_change"]
        # The uncoupled model's p_change is for each context, and the others' for any change.
        if given.get("p_change") and reference is UNCOUPLED:
            rate *= len(task.statistic.contexts)
        rate = rate / len(statistic.contexts) if learner is UNCOUPLED else rate
        return Observer.from_shared(learner, statistic, options | {"p_change": min(rate, 0.999)})


@contextmanager
def naming_subject(trials: pd.DataFrame, offset: int = 0) -> Iterator[None]:
    """Say on whose stimuli a learner failed. It was run on the trials from `offset` on."""
    try:
        yield
    except LearnerError as error:
        subject, block = trials[["subject", "block"]].iloc[offset + error.position]
        raise LearnerError(f"subject {subject}, block {block}: {error}", error.position) from error.__cause__
