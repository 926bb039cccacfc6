"""A design to simulate on: a real study's own, or the one that a descriptor plans."""

from collections.abc import Mapping
from dataclasses import dataclass

from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.layout import lettered
from conflearn.models.learner import Learner
from conflearn.planning.imitation import imitate
from conflearn.study import Study
from conflearn.task.accounts import Signals, account_signals
from conflearn.task.designs import borrowed_design, design_cohort
from conflearn.task.subjects import planned_responses, respond_all


@dataclass(frozen=True, eq=False)
class Plan:
    descriptor: Descriptor  # of the simulated study
    config: Config
    real: Study | None = None  # that lends its sequences, its questions and its noise

    @property
    def size(self) -> int:
        assert self.descriptor.simulate
        return self.descriptor.simulate.subjects

    @property
    def account(self) -> str:
        """What its subjects are taken to read out."""
        assert self.descriptor.simulate
        return self.real.observer.learner.name if self.real else self.descriptor.simulate.account

    def design(self, size: int, purpose: str) -> Study:
        subjects = range(1, size + 1)
        if self.real:
            table = borrowed_design(self.real.table, subjects, self.real.descriptor.factors)
            return Study.of(table, self.descriptor, self.config, learners=self.real.learners)
        return Study.of(
            design_cohort(self.descriptor, self.config, subjects, purpose), self.descriptor, self.config
        )

    def under(
        self, design: Study, account: str | Learner, parameters: Mapping[str, float] | None, noise: float
    ) -> Study:
        """The design with responses. Only the plan's own account has its differences between groups."""
        is_own = account == self.account
        if not self.real:
            responses = planned_responses(
                design.table, self.descriptor, self.config, None if is_own else account, parameters, noise
            )
            return design.with_columns(**responses)
        reads = self.real.observer if is_own and not parameters else account
        signals = account_signals(reads, design.table, self.descriptor, self.config, parameters)
        return self.reading(design, signals, noise)

    def reading(self, design: Study, signals: Signals, noise: float = 1.0, *purpose: object) -> Study:
        assert self.descriptor.simulate
        if not self.real:
            wanted = self.descriptor.simulate.responses
            return design.with_columns(
                **respond_all(design.table, signals, self.config, wanted, ("plan", *purpose), noise)
            )
        responses = imitate(self.real, design, signals, noise, *purpose)
        return design.with_columns(
            **{name: lettered(v) if name == "choice" else v for name, v in responses.items()}
        )
