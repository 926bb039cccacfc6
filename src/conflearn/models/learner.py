"""The one protocol that every model meets, so that search, analyses and simulation know none of them."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from conflearn.errors import InputError, did_you_mean
from conflearn.models.checks import checked_number, is_number
from conflearn.outcomes.outcome import Outcome
from conflearn.outcomes.rewards import Rewards

if TYPE_CHECKING:
    from conflearn.models.beliefs import Beliefs


CHOICE = "choice"  # the name by which a learner asks for the subject's choices
Wanted = Sequence[tuple[str, np.ndarray]]  # each part of a response model's Belief, with its rows
# From a [setting] or [cell, setting] array for each parameter to each wanted output as [question, setting].
# An estimate is a share of its scale. An output is NaN where the learner is undefined, and None if it
# gives no such thing.
Sweep = Callable[[Mapping[str, np.ndarray]], list[np.ndarray | None]]


@dataclass(frozen=True)
class Parameter:
    """A number that a fit adjusts between `low` and `high`.

    Args:
        low, high: the range that a fit searches.
        log: search it on a logarithmic scale, as suits a rate that may be 0.001 or 0.1.
        default: the value to use when none is given.
        meaning: what a report says that it is, such as "the weight of the reward on offer".

    Example:
        >>> Parameter(0.001, 0.9, log=True)
        Parameter(low=0.001, high=0.9, log=True, default=None)
    """

    low: float
    high: float
    log: bool = False
    default: float | None = None
    whole: bool = field(default=False, repr=False)  # a lone parameter whose every whole value is tried
    # The least and the most that it can ever be. A response model's fit lets a learner's reach its ceiling.
    floor: float | None = field(default=None, repr=False)
    ceiling: float | None = field(default=None, repr=False)
    meaning: str = field(default="", repr=False, compare=False)

    def __post_init__(self) -> None:
        if not (is_number(self.low) and is_number(self.high) and -math.inf < self.low < self.high < math.inf):
            raise ValueError(
                f"a parameter needs finite ends with low < high; got {self.low!r} and {self.high!r}"
            )
        if self.log and self.low <= 0:
            raise ValueError(f"a parameter with log=True needs low > 0; got {self.low!r}")

    def __str__(self) -> str:
        scale = " (log)" if self.log else ""
        return f"from {self.low:g} to {self.high:g}{scale}"

    @property
    def limits(self) -> tuple[float, float]:
        """The least and the most that it can ever be."""
        least = 0 if self.log else -math.inf if self.floor is None else self.floor
        return least, math.inf if self.ceiling is None else self.ceiling

    def allows(self, value: object) -> bool:
        least, most = self.limits
        return is_number(value) and math.isfinite(value) and least <= value <= most  # type: ignore[arg-type,operator]

    @property
    def allowed(self) -> str:
        least, most = self.limits
        if most < math.inf:
            return f"from {least:g} to {most:g}"
        return f"at least {least:g}" if least > -math.inf else "a finite number"

    def at_share(self, shares: np.ndarray) -> np.ndarray:
        """The values that lie these shares of the way from `low` to `high`."""
        if self.log:
            return self.low * (self.high / self.low) ** shares
        return self.low + (self.high - self.low) * shares

    def share_of(self, values: np.ndarray) -> np.ndarray:
        """The reverse, with values outside the range taken to its ends."""
        values = np.minimum(np.maximum(values, self.low), self.high)
        if self.log:
            return np.log(values / self.low) / np.log(self.high / self.low)
        return (values - self.low) / (self.high - self.low)


LEARNING_RATE = Parameter(
    1e-4, 0.9, log=True, ceiling=1, meaning="the share of each error by which the estimate moves"
)


# People move most of the way to a real outcome or a reward, so there a rate is no matter of magnitudes.
LINEAR_RATE = Parameter(0, 1, floor=0, ceiling=1, meaning=LEARNING_RATE.meaning)


def with_ranges(
    parameters: Mapping[str, Parameter], ranges: Mapping[str, tuple[float, float]]
) -> dict[str, Parameter]:
    """The parameters that `ranges` names, each with its new ends."""
    changed = {}
    for name, (low, high) in ranges.items():
        if name not in parameters:
            known = ", ".join(parameters) or "none"
            raise ValueError(
                f"{name!r} is not among its parameters ({known}){did_you_mean(name, parameters)}"
            )
        usual = parameters[name]
        if not (usual.allows(low) and usual.allows(high)):
            raise ValueError(f"{name} must be {usual.allowed}; got [{low:g}, {high:g}]")
        changed[name] = replace(usual, low=low, high=high)
    return changed


@dataclass(frozen=True, eq=False, repr=False)
class Learner:
    """A model of learning. The decorator `conflearn.learner` makes one from a function of one block.

    `infer(stimuli, first, statistic, **values)` takes blocks laid end to end, with `first` true where one
    starts, and a value for each parameter and option.

    Example:
        >>> from conflearn.models.registry import find_learner
        >>> find_learner("flat")
        <Learner flat: leak from 1 to 1000 (log)>
    """

    name: str
    infer: Callable[..., "Beliefs"]
    parameters: Mapping[str, Parameter]
    # Settings that no fit adjusts, with their defaults.
    options: Mapping[str, Any] = field(default_factory=dict)
    check: Callable[[str, Any], Any] = checked_number
    configured: bool = False  # do the config's `observer` options apply to it?
    function: Callable[..., Any] | None = None  # the user's own, if it was made from one
    sweep: Callable[..., Sweep] | None = None  # makes one that is faster than a call of `infer` a setting
    # Does `infer` also take `detailed`, which is false on the rows where the estimate alone is wanted?
    skips_detail: bool = False
    is_variant: bool = False  # was it made from another, by `fixing`?
    switches: bool = False  # does `infer` also take, for any parameter, an array with one value a stimulus?
    sees: tuple[str, ...] = ()  # CHOICE, and inputs: `infer` takes each, with one value a stimulus
    expects_changes: bool = (
        False  # at `p_change`, to anywhere in the range, whether or not it sees an outcome
    )
    takes: tuple[str, ...] = ("symbols",)  # the kinds of outcome that `infer` is for
    other_forms: tuple["Learner", ...] = ()  # the same learner, for other kinds

    def __post_init__(self) -> None:
        if any(
            each.whole and not (each.log and len(self.parameters) == 1) for each in self.parameters.values()
        ):
            raise ValueError(f"{self.name}: whole=True needs log=True, and is for a learner's only parameter")

    def also(self, form: "Learner") -> "Learner":
        """Add a form for another kind of outcome, as the learner's module is loaded."""
        object.__setattr__(self, "other_forms", (*self.other_forms, replace(form, name=self.name)))
        return self

    def form_for(self, outcome: Outcome) -> "Learner":
        for form in (self, *self.other_forms):
            if outcome.kind in form.takes:
                return form
        if isinstance(outcome, Rewards) and any(
            outcome.of_option.kind in form.takes for form in (self, *self.other_forms)
        ):
            from conflearn.models.bandits.per_option import per_option  # which builds on this module

            return per_option(self.form_for(outcome.of_option))
        raise InputError(f"the {self.name} model does not learn {outcome.in_words}")

    def check_ranges(self, ranges: Mapping[str, tuple[float, float]]) -> None:
        with_ranges(self.parameters, ranges)
        for name, ends in ranges.items():
            for end in ends:
                self.check(name, end)

    def __repr__(self) -> str:
        ranges = [f"{name} {parameter}" for name, parameter in self.parameters.items()]
        return f"<Learner {self.name}: {', '.join(ranges) or 'no parameters'}>"

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        """The function that it was made from, so that one learner can build on another."""
        if self.function is None:
            raise TypeError(f"run the {self.name} model with conflearn.observe")
        return self.function(*arguments, **named)

    @property
    def defaults(self) -> dict[str, Any]:
        return {name: each.default for name, each in self.parameters.items()} | dict(self.options)

    def fixing(self, name: str, **values: float) -> "Learner":
        """A learner of this name, in which no fit adjusts these parameters.

        Example:
            >>> from conflearn.models.registry import find_learner
            >>> find_learner("reduced_bayes").fixing("nassar", likelihood_weight=1)
            <Learner nassar: p_change from 0.0001 to 0.9 (log)>
        """
        if unknown := values.keys() - self.parameters.keys():
            raise ValueError(f"the {self.name} model has no parameter {min(unknown)!r}")
        free = {key: each for key, each in self.parameters.items() if key not in values}
        fixed = {key: self.check(key, value) for key, value in values.items()}
        return replace(
            self,
            name=name,
            parameters=free,
            options={**self.options, **fixed},
            configured=False,
            is_variant=True,
            other_forms=tuple(
                form.fixing(name, **values)
                for form in self.other_forms
                if values.keys() <= form.parameters.keys()
            ),
        )
