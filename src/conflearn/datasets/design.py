"""The parts of a descriptor that give its design: the task, and any plan to simulate it."""

from collections.abc import Mapping
from statistics import fmean
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    PlainSerializer,
    PlainValidator,
    WithJsonSchema,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema

from conflearn.documents import (
    Caseless,
    Count,
    Document,
    NonNegative,
    Number,
    Positive,
    Range,
    Rate,
    Several,
    Text,
    Whole,
    key,
)
from conflearn.outcomes.real import RealValue
from conflearn.outcomes.rewards import MOST_OPTIONS
from conflearn.statistic import MEAN, OF_TASKS, Statistic, statistic_named

NamedStatistic = Annotated[
    Statistic,
    PlainValidator(lambda name: statistic_named(name.casefold() if isinstance(name, str) else name)),
    PlainSerializer(str),
    WithJsonSchema({"enum": list(OF_TASKS)}),
]
Simulated = Caseless[
    Literal["estimate", "confidence", "change_reports", "reaction_times", "choice", "stimulus_rt"]
]
OurName = Annotated[str, Field(pattern="^[a-z][a-z0-9_]*$")]


ByCondition = Number | dict[Text, Number]  # in every condition, or in those that are named


class RateByCondition(Document):
    by: OurName = key(..., "One of the `conditions`")
    values: Annotated[dict[Text, Rate], Field(min_length=1)] = key(
        ..., "The probability at each of its levels"
    )


class NoiseByCondition(Document):
    by: OurName = key(..., "One of the `conditions`")
    values: Annotated[dict[Text, Positive], Field(min_length=1)] = key(..., "The SD at each of its levels")


class Task(Document):
    statistic: NamedStatistic = key(
        ...,
        "`frequency` if one probability of A governs the stimuli, `transitions` if it depends on the last, "
        "or `mean` if they are [real values around a mean](means.md)",
    )
    p_change: Annotated[Rate, WithJsonSchema({"type": ["number", "string", "object"]})] = key(
        ...,
        "The probability of any change at each stimulus; 0 for a task without changes. If it differs by "
        "condition, `{by: regime, values: {stable: 0, volatile: 0.05}}`",
    )
    rates: SkipJsonSchema[RateByCondition | None] = None  # that mapping; `p_change` is then its mean
    noise: Annotated[Positive | None, WithJsonSchema({"type": ["number", "string", "object"]})] = key(
        None,
        "For a mean, the SD of outcomes around it. If it differs by condition, `{by: level, values: "
        "{low: 10, high: 25}}`",
    )
    noises: SkipJsonSchema[NoiseByCondition | None] = None  # likewise
    prior_range: Range[Number] | None = key(None, "For a mean on a line, the ends between which it is drawn")
    period: Positive | None = key(None, "For a mean on a circle, the circle's length, such as 360")
    options: Annotated[Whole, Field(ge=2, le=MOST_OPTIONS)] | None = key(
        None, "For [a bandit](bandits.md), how many there are; by default, as many as its file shows"
    )
    changes: Caseless[Literal["coupled", "independent"]] = key(
        "coupled",
        "`independent` if a change moves one transition probability and not both. The observer is then the "
        "uncoupled one, at half of `p_change`",
    )
    max_chunk: Annotated[Whole, Field(ge=2)] | None = key(
        None, "The longest stretch without a change, if limited"
    )

    @model_validator(mode="before")
    @classmethod
    def _conditions_apart(cls, value: Any) -> Any:
        for name, field, kind in (
            ("p_change", "rates", RateByCondition),
            ("noise", "noises", NoiseByCondition),
        ):
            if isinstance(value, Mapping) and isinstance(value.get(name), Mapping):
                levels = kind.checked(value[name], name, "docs/studies.md")
                value = {**value, name: fmean(levels.values.values()), field: levels}
        return value

    @model_validator(mode="after")
    def _with_its_outcome(self) -> Self:
        if self.statistic.name == MEAN.name:
            outcome = RealValue.of(self.noise, self.prior_range, self.period)
            object.__setattr__(self, "statistic", MEAN.of_outcome(outcome))  # frozen from here on
        elif given := [name for name in ("noise", "prior_range", "period") if getattr(self, name)]:
            raise ValueError(f"`{given[0]}` is for `statistic: mean`")
        if self.options:
            object.__setattr__(self, "statistic", self.statistic.of_bandit(self.options))
        return self

    @property
    def by_condition(self) -> dict[str, RateByCondition | NoiseByCondition]:
        """The keys that differ by condition, with their levels."""
        return {name: levels for name, levels in (("p_change", self.rates), ("noise", self.noises)) if levels}

    def at_level(self, condition: str, level: str) -> Self:
        """As it is at one level of a condition. Its statistic, which sets learners' units, stays."""
        task = self
        if self.rates and self.rates.by == condition:
            task = task.but(p_change=self.rates.values[level], rates=None)
        if self.noises and self.noises.by == condition:
            task = task.but(noise=self.noises.values[level], noises=None)
        return task

    @property
    def independent(self) -> bool:
        return len(self.statistic.contexts) > 1 and self.changes == "independent"


class Differences(Document):
    by: OurName = key(..., "Its name")
    values: Annotated[dict[Text, dict[str, Number]], Field(min_length=2)] = key(
        ..., "For each level, the values that differ there: `{control: {}, patient: {rate: 0.2}}`"
    )

    @property
    def names(self) -> set[str]:
        """Of the values that differ."""
        return {name for given in self.values.values() for name in given}


class Groups(Differences):
    values: Annotated[dict[Text, dict[str, ByCondition]], Field(min_length=2)] = key(  # type: ignore[assignment]
        ...,
        "For each group, the values that differ there: `{control: {}, patient: {rate: 0.2}}`. One may go by "
        "condition: `{rate: {volatile: 0.2}}`",
    )
    sizes: dict[Text, Count] = key({}, "Their relative sizes, if unequal: `{control: 2, patient: 1}`")

    @property
    def weights(self) -> list[int]:
        return [self.sizes.get(level, 1) for level in self.values]


class Simulation(Document):
    design: Caseless[Literal["periodic", "streaks", "optimised"]] = key(
        "periodic",
        "`periodic` questions; sequences selected for `streaks`, with a question on either side; or "
        "[`optimised`](designs.md) to tell the `models` apart",
    )
    measure: Text | None = key(
        None, "A parameter of the `account`, for an optimised design to measure instead"
    )
    subjects: Whole = key(..., "How many", ge=2, le=10000)
    responses: Several[Simulated] = key(
        ...,
        "Of `estimate`, `confidence`, `change_reports`, `reaction_times` (of ratings), `choice` and "
        "`stimulus_rt`",
    )
    confidence_steps: Annotated[Whole, Field(ge=2)] | None = key(
        None, "Steps of the confidence scale, if discrete"
    )
    account: Text = key("hierarchical", "A learner's name, or an [account](methods.md#simulated-subjects)")
    parameters: dict[str, Number] = key(
        {}, "Values for that learner, for its response models or for the config's `responses`"
    )
    spread: NonNegative = key(0.0, "SD, between subjects, of the logarithm of a factor on each value given")
    blocks: Count | None = key(None, "A subject; by default, as under the config's `design`")
    stimuli: Annotated[Whole, Field(ge=20, le=2000)] | None = key(None, "A block; likewise")
    question_interval: Count | None = key(
        None, "The mean number of stimuli between ratings; likewise, but 1 for a changing mean"
    )
    groups: Groups | None = key(None, "Groups, which differ in any of those values")
    conditions: Differences | None = key(None, "Conditions, which take turns by block and differ likewise")
    traits: dict[OurName, dict[str, ByCondition]] = key(
        {},
        "Covariates, each with what one SD of it adds to the logarithm of a value, in all conditions or in "
        "some: `{anxiety: {rate: {volatile: -0.3}}}`",
    )

    @property
    def factors(self) -> dict[str, Differences]:
        """The conditions and the groups, by name. A group's value comes later, and so prevails."""
        return {factor.by: factor for factor in (self.conditions, self.groups) if factor}

    def values_at(self, levels: Mapping[str, str]) -> dict[str, float]:
        """What differs from `parameters` at one level of each factor."""
        condition = levels[self.conditions.by] if self.conditions else ""
        values: dict[str, float] = {}
        for name, factor in self.factors.items():
            values |= in_condition(factor.values[levels[name]], condition)
        return values

    @property
    def _settings(self) -> list[Mapping[str, float | dict[str, float]]]:
        """What each level of a group or a condition sets, and what each trait does."""
        of_levels = [given for factor in self.factors.values() for given in factor.values.values()]
        return [*of_levels, *self.traits.values()]

    @property
    def by_condition(self) -> list[tuple[str, dict[str, float]]]:
        """Each value that a group or a trait changes in some conditions only, with its levels."""
        given = [item for each in self._settings for item in each.items()]
        return [(name, value) for name, value in given if isinstance(value, dict)]

    @property
    def differing(self) -> set[str]:
        """The names of the values that differ by group, by condition or with a trait."""
        return {name for each in self._settings for name in each}


def in_condition(settings: Mapping[str, float | dict[str, float]], level: str) -> dict[str, float]:
    by_level = {
        name: value if isinstance(value, dict) else {level: value} for name, value in settings.items()
    }
    return {name: values[level] for name, values in by_level.items() if level in values}
