"""The population that a descriptor's `simulate` plans."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from conflearn.config import Assumptions, Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.design import Simulation, in_condition
from conflearn.datasets.names import MODELLED
from conflearn.errors import InputError, did_you_mean
from conflearn.models.learner import Learner, Parameter
from conflearn.models.observer import Observer
from conflearn.responses.model import ResponseModel
from conflearn.responses.registry import named_response_models
from conflearn.responses.scale import Scale
from conflearn.seeds import stream
from conflearn.task.accounts import resolve_account
from conflearn.task.assumptions import ASSUMED_MODELS, assumed_values, assumptions_that_apply, draw_traits
from conflearn.task.population import Population, Responder


@dataclass(frozen=True, eq=False)
class Planner:
    descriptor: Descriptor
    config: Config
    response_models: Mapping[str, ResponseModel] = field(default_factory=dict)  # in place of any others
    scales: Mapping[str, Scale] = field(default_factory=dict)  # likewise

    @property
    def plan(self) -> Simulation:
        assert self.descriptor.simulate
        return self.descriptor.simulate

    def population(
        self,
        design: pd.DataFrame,
        account: str | Learner | Observer | None = None,
        parameters: Mapping[str, float] | None = None,
    ) -> Population:
        """Another `account` than the plan's has none of its learner's values, and none of its differences."""
        observer, alteration = resolve_account(account or self.plan.account, self.descriptor, self.config)
        models, plan = self.models, self.plan
        if account:
            known = {*Assumptions.model_fields, *_columns(models)}
            of_responses = {name: value for name, value in plan.parameters.items() if name in known}
            plan = plan.but(parameters=of_responses, groups=None, conditions=None, traits={})
        cells = design[["subject", *plan.factors]].drop_duplicates().astype(str)
        traits = draw_traits(cells["subject"].unique(), self.config.seed, self.descriptor.name)
        has_confidence = alteration != "mapped" and observer.has_confidence
        parts = []
        for _, alike in cells.groupby(list(plan.factors) or np.zeros(len(cells)), sort=False):
            given = plan.parameters | dict(parameters or {}) | plan.values_at(alike.iloc[0].to_dict())
            values = self._values(traits.loc[alike["subject"]], given, observer, models, has_confidence)
            parts.append(alike.join(values.set_axis(alike.index)))
        table = self._filled(pd.concat(parts).sort_index(ignore_index=True), observer, models)
        table = self._with_traits(table, plan, _columns(models) | dict(observer.learner.parameters))
        responders = {kind: Responder(model, table, self._scale(kind)) for kind, model in models.items()}
        return Population(observer, responders, alteration)

    def _with_traits(
        self, table: pd.DataFrame, plan: Simulation, ranges: Mapping[str, Parameter]
    ) -> pd.DataFrame:
        """Each trait multiplies a subject's value by the exponential of its effect times their score."""
        conditions = table[plan.conditions.by] if plan.conditions else pd.Series("", table.index)
        for trait, effects in plan.traits.items():
            scores = trait_scores(trait, table["subject"], self.descriptor, self.config)
            for name in effects:
                if name not in table or name not in ranges:
                    raise InputError(
                        f"{self.descriptor.path}: `simulate.traits.{trait}` changes {name}, which must be a "
                        f"parameter with a value under `parameters`{did_you_mean(name, ranges)}"
                    )
                effect = np.array([in_condition(effects, level).get(name, 0) for level in conditions])
                table[name] = _within(table[name].to_numpy(), np.exp(effect * scores), ranges[name])
        return table

    @property
    def models(self) -> dict[str, ResponseModel]:
        wanted = [kind for kind in MODELLED if kind in self.plan.responses]
        if "confidence" in wanted and "estimate" not in wanted and not self.descriptor.is_bandit:
            wanted.insert(0, "estimate")  # unreported, but confidence may follow its extremity, or its hits
        named = named_response_models(self.descriptor, self.response_models)
        return {kind: named.get(kind, self.assumed_models[kind]) for kind in wanted}

    @property
    def assumed_models(self) -> dict[str, ResponseModel]:
        return ASSUMED_MODELS[self.descriptor.task.statistic.outcome.kind]

    def _scale(self, kind: str) -> Scale:
        if kind == "confidence" and self.plan.confidence_steps:
            return Scale.of_steps(self.plan.confidence_steps)
        return self.scales.get(kind, Scale())

    def _values(
        self,
        traits: pd.DataFrame,
        given: Mapping[str, float],
        observer: Observer,
        models: Mapping[str, ResponseModel],
        has_confidence: bool,
    ) -> pd.DataFrame:
        """Of subjects for whom the plan gives the same values.

        A name such as `estimate_gain` changes the config's assumption, unless the response has another model.
        """
        outcome = self.descriptor.task.statistic.outcome
        unassumed = {kind: model for kind, model in models.items() if model is not self.assumed_models[kind]}
        # The config's assumptions of those names are about probabilities.
        direct = _columns(unassumed if outcome.is_probability else models)
        assumptions = assumptions_that_apply(outcome) - direct.keys()
        changed = {name: value for name, value in given.items() if name in assumptions}
        assumed = Assumptions.checked(
            dict(self.config.responses) | changed, self.descriptor.path, "config/config.yaml"
        )
        values = assumed_values(traits, assumed, has_confidence, outcome)
        replaced = tuple(self.assumed_models[kind].column("") for kind in unassumed)
        values = values[[name for name in values if not name.startswith(replaced)]]
        ranges = _columns(models) | dict(observer.learner.parameters)
        for name in given:
            if name in changed:
                continue
            if name not in ranges:
                raise InputError(
                    f"{self.descriptor.path}: {name} does not apply to the {observer.learner.name} model or "
                    f"its response models, which take {', '.join(ranges)}{did_you_mean(name, ranges)}"
                )
            for model in models.values():
                model.check_values(traits.index[0], {name: given[name]})
            values[name] = self.varied(given[name], name, ranges[name], traits.index)
        return values

    def varied(
        self, value: float | np.ndarray, name: str, parameter: Parameter, subjects: pd.Index
    ) -> np.ndarray:
        """With the plan's `spread`, within the parameter's range."""
        if not self.plan.spread:
            return np.full(len(subjects), value)
        purpose = (self.config.seed, "spread", self.descriptor.name)
        factors = [stream(*purpose, subject, name).lognormal(0, self.plan.spread) for subject in subjects]
        return _within(value, np.array(factors), parameter)

    def _filled(
        self, table: pd.DataFrame, observer: Observer, models: Mapping[str, ResponseModel]
    ) -> pd.DataFrame:
        """Where only some levels give a value, the others have the usual one, with the same spread."""
        ranges = _columns(models) | dict(observer.learner.parameters)
        defaults: dict[str, Any] = {name: parameter.default for name, parameter in ranges.items()}
        defaults |= observer.options
        for schedule in observer.schedules:
            if schedule.by in table:
                defaults[schedule.setting] = table[schedule.by].map(dict(schedule.values)).to_numpy(float)
        for name in table.columns[table.isna().any()]:
            if defaults[name] is None:
                raise InputError(
                    f"{self.descriptor.path}: `simulate` gives {name} for some levels only; "
                    "give it under `parameters` too"
                )
            usual = self.varied(defaults[name], name, ranges[name], pd.Index(table["subject"]))
            table[name] = table[name].fillna(pd.Series(usual))
        return table


def trait_scores(trait: str, subjects: pd.Series, descriptor: Descriptor, config: Config) -> np.ndarray:
    """Standard normal, and the same for a subject wherever they are asked for."""
    codes, names = pd.factorize(subjects.astype(str))
    return np.array([stream(config.seed, "trait", descriptor.name, name, trait).normal() for name in names])[
        codes
    ]


def _within(value: float | np.ndarray, factors: np.ndarray, parameter: Parameter) -> np.ndarray:
    """Their product, which goes no further outside the parameter's range than the value itself."""
    ends = np.minimum(parameter.low, value), np.maximum(parameter.ceiling or parameter.high, value)
    values = np.clip(value * factors, *ends)
    return values.round() if parameter.whole else values


def _columns(models: Mapping[str, ResponseModel]) -> dict[str, Parameter]:
    return {
        model.column(name): parameter
        for model in models.values()
        for name, parameter in model.parameters.items()
    }
