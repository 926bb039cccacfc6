"""A design to simulate on, with its subjects: a real study's own, or those that a descriptor plans."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, replace

import pandas as pd

from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.design import Simulation
from conflearn.fitting.populations import plausible_values, posterior_population
from conflearn.fitting.task import GroupTask
from conflearn.fitting.truth import suited_to_task
from conflearn.models.learner import Learner
from conflearn.models.observer import Observer
from conflearn.planning.designs import planned_design
from conflearn.responses.model import ResponseModel
from conflearn.responses.registry import BUILT_IN, named_response_models, usual_response_models
from conflearn.seeds import stream
from conflearn.study import Study
from conflearn.task.accounts import resolve_account
from conflearn.task.designs import borrowed_design, in_turn
from conflearn.task.planned import Planner
from conflearn.task.population import Population
from conflearn.task.schedules import played_at_random


@dataclass(frozen=True, eq=False)
class Plan:
    descriptor: Descriptor  # of the simulated study
    config: Config
    real: Study | None = None  # that lends its sequences, its questions and its subjects' values
    learners: tuple[Learner, ...] = ()  # defined in a notebook, and so in no file
    response_models: Mapping[str, ResponseModel] = field(default_factory=dict)  # likewise

    @property
    def simulation(self) -> Simulation:
        assert self.descriptor.simulate
        return self.descriptor.simulate

    @property
    def account(self) -> str:
        """What its subjects are taken to read out."""
        return self.real.observer.learner.name if self.real else self.simulation.account

    @property
    def included(self) -> float:
        """The share of a real study's subjects whom it kept. Its simulated subjects come from those alone."""
        everyone = self.real and self.real.before_exclusion
        return len(self.real.subjects) / len(everyone.subjects) if self.real and everyone else 1.0

    @property
    def planner(self) -> Planner:
        return Planner(
            self.descriptor, self.config, self.response_models, self.real.scales if self.real else {}
        )

    @property
    def fitted_with(self) -> dict[str, ResponseModel]:
        """The response models that the study's data would be fitted with."""
        if self.real:
            return self.real.response_models
        named = named_response_models(self.descriptor, self.response_models)
        outcome = self.descriptor.task.statistic.outcome
        usual = usual_response_models(outcome) | ({} if outcome.symbols else {"estimate": BUILT_IN["sticky"]})
        return {
            kind: named.get(kind, model) for kind, model in usual.items() if kind in self.simulation.responses
        }

    def lenders(self, size: int) -> dict[str, str]:
        assert self.real
        return in_turn(list(self.real.subjects), size)

    def trials(self, size: int, *purpose: object) -> pd.DataFrame:
        if self.real:
            return borrowed_design(self.real.table, self.real.descriptor, self.lenders(size))
        design = planned_design(self.descriptor, self.config, size, *purpose, learners=self.learners)
        if "choice" not in self.simulation.responses:
            return design
        return played_at_random(design, self.descriptor.task, stream(self.config.seed, "play", *purpose))

    def study(self, trials: pd.DataFrame) -> Study:
        models = {"learners": self.learners, "given_response_models": self.response_models}
        return Study.of(trials, self.descriptor, self.config, **models)

    def as_observer(self, size: int) -> Population:
        """A real study's subjects, each with their own weight on its observer and their own noise.

        The observer stays as it is, and weights on it may be negative. Otherwise the search, and a weight's
        floor at 0, would make an effect out of noise.
        """
        assert self.real
        real, posteriors = self.real, []
        of_groups = replace(
            real, descriptor=real.descriptor.but(covariates={}, conditions={}, group_fit={"factors": None})
        )
        for kind, model in real.response_models.items():
            if real.has(kind):
                task = GroupTask.workable(of_groups, {kind: _with_signed_weight(model)})
                posteriors.append(task.fit("observer", real.observer.held()))
        return replace(posterior_population(posteriors, self.lenders(size), "power"), observer=real.observer)

    def read_out(
        self, lent: Population, account: str | Learner, parameters: Mapping[str, float] | None
    ) -> Population:
        """The same subjects, had they read out another account."""
        if account == self.account and not parameters:
            return lent
        observer, alteration = resolve_account(account, self.descriptor, self.config)
        return replace(lent, observer=observer.but(**parameters or {}), alteration=alteration)

    def using(self, design: Study, observer: Observer) -> tuple[Population, str]:
        """Subjects who use this learner, to be recovered, and where their values for it come from.

        A rival to a plan's own learner is tuned to the task, and has the plan's spread.
        """
        plan, learner = self.simulation, observer.learner
        planned = resolve_account(plan.account, self.descriptor, self.config)[0]
        is_planned = bool(planned.learner.parameters.keys() & {*plan.parameters, *plan.differing})
        if is_planned and (learner, observer.statistic) == (planned.learner, planned.statistic):
            return replace(self.planner.population(design.table), skips_undefined=True), "planned"
        population = self.planner.population(design.table, observer)
        if not (is_planned or plan.spread):
            rng = stream(self.config.seed, "recovery", learner.name)
            values = plausible_values(design, observer, len(design.subjects), rng)
            return population.with_learner_values(values.set_axis(design.subjects)), "plausible"
        tuned = suited_to_task(design, observer).options
        varied = {
            name: self.planner.varied(tuned[name], name, parameter, design.subjects)
            for name, parameter in learner.parameters.items()
        }
        return population.with_learner_values(pd.DataFrame(varied, design.subjects)), "tuned"


def _with_signed_weight(model: ResponseModel) -> ResponseModel:
    if model.weight is None:
        return model
    signed, weight = copy(model), model.parameters[model.weight]
    signed.parameters = {
        **model.parameters,
        model.weight: replace(weight, low=-weight.high, floor=None, log=False),
    }
    return signed
