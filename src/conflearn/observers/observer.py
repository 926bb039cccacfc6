"""An observer is a model with checked options."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from conflearn.observers import checks
from conflearn.observers.models import MODELS
from conflearn.observers.trace import Trace


class Observer(NamedTuple):
    model: str
    statistic: str
    settings: tuple[tuple[str, Any], ...]  # as pairs, so that an observer can key a cache

    @classmethod
    def of(cls, model: str, statistic: str, **given: Any) -> "Observer":
        checks.check_choice("model", model, MODELS)
        checks.check_choice("statistic", statistic, checks.STATISTICS)
        defaults = MODELS[model].defaults
        for name in given:
            if name not in defaults:
                raise ValueError(
                    f"{name} does not apply to the {model} model, which takes {', '.join(defaults)}"
                )
        return cls(
            model, statistic, tuple((defaults | {n: _checked(n, v) for n, v in given.items()}).items())
        )

    @classmethod
    def from_shared(cls, model: str, statistic: str, shared: Mapping[str, Any]) -> "Observer":
        """Take what applies from options that are meant for several models."""
        return cls.of(
            model, statistic, **{name: shared[name] for name in MODELS[model].defaults if name in shared}
        )

    @property
    def options(self) -> dict[str, Any]:
        return dict(self.settings)

    @property
    def parameter(self) -> str:
        """The name of the model's free parameter."""
        return MODELS[self.model].parameter

    def but(self, **changes: Any) -> "Observer":
        return Observer.of(self.model, self.statistic, **(self.options | changes))

    def at(self, value: float) -> "Observer":
        return self.but(**{self.parameter: value})

    def run(self, stimuli: np.ndarray, first: np.ndarray | None = None) -> Trace:
        """Observe encoded stimuli, starting afresh wherever `first` is true."""
        if first is None:
            first = np.zeros(len(stimuli), dtype=bool)
            first[0] = True
        options = self.options
        lookahead = options.pop("lookahead", False)
        transitions = self.statistic == "transitions"
        posterior = MODELS[self.model].infer(stimuli, first, transitions, **options)
        return Trace(stimuli, first, transitions, posterior, lookahead)


def _checked(name: str, value: Any) -> Any:
    if name == "prior_range":
        return checks.checked_range(value)
    if name == "p_change":
        checks.check_p_change(value)
    elif name == "grid" and value is not None:
        checks.check_count("grid", value, least=3)
    elif name == "lookahead" and not isinstance(value, bool | np.bool_):
        raise ValueError(f"lookahead must be True or False; got {value!r}")
    elif name == "leak" and not (checks.is_number(value) and value > 0):
        raise ValueError(f"leak must be above 0; got {value!r}")
    elif name == "prior_count" and not (checks.is_number(value) and 0 <= value < np.inf):
        raise ValueError(f"prior_count must be finite and at least 0; got {value!r}")
    return float(value) if name in ("p_change", "leak", "prior_count") else value


def observe(
    stimuli: Any,
    model: str = "hierarchical",
    statistic: str = "transitions",
    p_change: float | None = None,
    *,
    grid: int | None = None,
    prior_range: tuple[float, float] = checks.FULL_RANGE,
    lookahead: bool = False,
    leak: float | None = None,
    prior_count: float | None = None,
) -> Trace:
    """Run an ideal observer over one block.

    Args:
        stimuli: "A" and "B", or integers with 0 for A and 1 for B.
        model: "hierarchical" (all probabilities change together), "uncoupled" (each changes on
            its own) or "flat" (leaky counts, with no notion of change).
        statistic: learn "transitions", P(A|A) and P(A|B), or the "frequency", P(A).
        p_change: the prior probability of a change at each stimulus; 1/75 by default, or 1/150
            for each transition probability of the uncoupled model.
        grid: None for exact inference, or the number of points of the authors' grid.
        prior_range: the support of the uniform prior on each probability.
        lookahead: also allow for a change before the next stimulus.
        leak: the flat model's time constant, in stimuli; 20.3 by default.
        prior_count: the flat model's prior count of each outcome; 1 by default.

    Raises:
        ValueError: on a bad stimulus or value, or an option that does not apply to the model.
    """
    given: dict[str, Any] = {"p_change": p_change, "grid": grid, "leak": leak, "prior_count": prior_count}
    given = {name: value for name, value in given.items() if value is not None}
    if checks.checked_range(prior_range) != checks.FULL_RANGE:
        given["prior_range"] = prior_range
    if lookahead is not False:
        given["lookahead"] = lookahead
    return Observer.of(model, statistic, **given).run(checks.encode(stimuli))
