"""An observer is a learner of one statistic, with a value for each of its settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from conflearn.datasets.names import LETTERS
from conflearn.errors import InputError, LearnerError, UndefinedError, did_you_mean
from conflearn.models import checks
from conflearn.models.bandits.trace import BanditTrace
from conflearn.models.beliefs import Beliefs, Outputs
from conflearn.models.learner import Learner, Sweep, Wanted
from conflearn.models.means.trace import MeanTrace
from conflearn.models.registry import find_learner
from conflearn.models.trace import Trace
from conflearn.statistic import Statistic, statistic_named

if TYPE_CHECKING:
    import pandas as pd


TRACES = {"symbols": Trace, "real": MeanTrace, "rewards": BanditTrace}  # by kind of outcome


class Schedule(NamedTuple):
    """A setting's value at each level of a column of the trial table."""

    setting: str
    by: str
    values: tuple[tuple[str, float], ...]


class Observer(NamedTuple):
    learner: Learner
    statistic: Statistic
    settings: tuple[tuple[str, Any], ...]  # as pairs, so that an observer can key a cache
    schedules: tuple[Schedule, ...] = ()  # in place of some of those
    ranges: tuple[tuple[str, tuple[float, float]], ...] = ()  # in place of the usual ones, for a fit

    @classmethod
    def of(cls, model: str | Learner, statistic: str | Statistic, /, **given: Any) -> "Observer":
        learned = statistic_named(statistic)
        learner, known = find_learner(model).form_for(learned.outcome), learned.outcome.known
        if clash := known.keys() & learner.parameters.keys():
            raise ValueError(
                f"the {learner.name} model has a parameter called {min(clash)!r}, which this task gives to "
                "every learner; rename the parameter"
            )
        settings = learner.defaults | known
        for name, value in given.items():
            if name not in settings:
                raise ValueError(
                    f"{name} does not apply to the {learner.name} model, which takes "
                    f"{', '.join(settings) or 'nothing'}{did_you_mean(name, settings)}"
                )
            settings[name] = (checks.checked_positive if name in known else learner.check)(name, value)
        return cls(learner, learned, tuple(settings.items()))

    @classmethod
    def from_shared(cls, model: str | Learner, statistic: Statistic, shared: Mapping[str, Any]) -> "Observer":
        """Take what applies from the config's options, which are meant for several models."""
        learner = find_learner(model).form_for(statistic.outcome)
        names = [name for name in learner.defaults if learner.configured and shared.get(name) is not None]
        return cls.of(learner, statistic, **{name: shared[name] for name in names})

    @property
    def options(self) -> dict[str, Any]:
        return dict(self.settings)

    def but(self, **changes: Any) -> "Observer":
        checked = Observer.of(self.learner, self.statistic, **changes).options
        return self.at({name: checked[name] for name in changes})

    def at(self, values: Mapping[str, Any]) -> "Observer":
        """With values that need no check, such as a search's."""
        schedules = tuple(each for each in self.schedules if each.setting not in values)
        return self._replace(settings=tuple((self.options | dict(values)).items()), schedules=schedules)

    @property
    def by_condition(self) -> list[str]:
        """The settings that have a schedule."""
        return [each.setting for each in self.schedules]

    @property
    def has_confidence(self) -> bool:
        parameters = self.learner.parameters
        lowest = {name: parameters[name].low for name in parameters if self.options[name] is None}
        outcome = self.statistic.outcome
        stimulus = np.zeros(1, dtype=np.int8) if outcome.symbols else outcome.from_shares(np.array([0.5]))
        seen = dict.fromkeys(self.learner.sees, np.zeros(1))
        return not np.isnan(self.at(lowest | seen).run(stimulus).confidence).all()

    def over(self, trials: "pd.DataFrame") -> Trace:
        """Observe whole blocks of a trial table."""
        from conflearn.datasets import layout  # `observe` has no use for pandas

        symbols = tuple(LETTERS[: self.statistic.symbols])
        return self.scheduled(trials).run(
            layout.encoded_stimuli(trials), layout.block_starts(trials), symbols
        )

    def held(self) -> "Observer":
        """With no parameter left for a fit to adjust."""
        return self._replace(learner=replace(self.learner, parameters={}, options=self.options))

    def scheduled(self, trials: "pd.DataFrame") -> "Observer":
        """With each trial's value of any setting that goes by a condition, and of all that it sees."""
        from conflearn.datasets import layout

        by_trial = {each.setting: trials[each.by].map(dict(each.values)) for each in self.schedules}
        by_trial |= {
            name: layout.seen_with_stimuli(trials, name, self.learner.name) for name in self.learner.sees
        }
        return self.at({name: values.to_numpy(dtype=float) for name, values in by_trial.items()})

    def run(
        self,
        stimuli: np.ndarray,
        first: np.ndarray | None = None,
        symbols: tuple[str, ...] = checks.SYMBOLS,
        detailed: np.ndarray | None = None,
    ) -> Trace:
        """Observe encoded stimuli, starting afresh wherever `first` is true.

        Where `detailed` is false, a learner may save time by giving the estimate alone.
        """
        if first is None:
            first = np.zeros(len(stimuli), dtype=bool)
            first[0] = True
        options = self.options
        if unset := [
            name for name in (*self.learner.parameters, *self.learner.sees) if options.get(name) is None
        ]:
            raise ValueError(f"the {self.learner.name} model needs a value for {' and '.join(unset)}")
        beliefs = self._infer(stimuli, first, options, detailed)
        return TRACES[self.statistic.outcome.kind](stimuli, first, self.statistic, beliefs, symbols)

    def _infer(
        self, stimuli: np.ndarray, first: np.ndarray, options: Mapping[str, Any], detailed: np.ndarray | None
    ) -> Beliefs:
        if self.learner.skips_detail:
            options = {**options, "detailed": detailed}
        try:
            return self.learner.infer(stimuli, first, self.statistic, **options)
        except LearnerError as error:
            values = ", ".join(f"{name}={np.mean(options[name]):.6g}" for name in self.learner.parameters)
            raise type(error)(
                f"the learner {self.learner.name}({values}) {error}", error.position
            ) from error.__cause__

    def sweep(
        self, stimuli: np.ndarray, first: np.ndarray, wanted: Wanted, cell: np.ndarray | None = None
    ) -> Sweep:
        """A function that runs many settings of the parameters, and gives only the wanted outputs.

        With each stimulus's `cell`, a learner that `switches` takes that cell's values there.
        """
        options, outcome = self.options, self.statistic.outcome
        if unset := [name for name in self.learner.sees if name not in options]:
            raise InputError(f"the learner {self.learner.name} takes `{unset[0]}`, which is not known here")
        if self.learner.sweep:
            fixed = {
                name: options[name] for name in (*self.learner.options, *outcome.known, *self.learner.sees)
            }
            cells = np.zeros(len(stimuli), dtype=int) if cell is None else cell
            return self.learner.sweep(stimuli, first, self.statistic, wanted, cells, **fixed)

        detailed = np.zeros(len(stimuli), dtype=bool)
        for name, rows in wanted:
            if name == "confidence":
                detailed[rows] = True

        def one_by_one(values: Mapping[str, np.ndarray]) -> list[np.ndarray | None]:
            columns = [each.ravel().tolist() if cell is None else each[cell].T for each in values.values()]
            settings = list(zip(*columns, strict=True)) or [()]
            shapes = dict.fromkeys(("probabilities", "rewards"), (outcome.options,))
            outputs = [np.empty((len(settings), *shapes.get(name, ()), len(rows))) for name, rows in wanted]
            for index, setting in enumerate(settings):
                parameters = dict(zip(values, setting, strict=True))
                try:
                    beliefs = self._infer(stimuli, first, options | parameters, detailed)
                except UndefinedError:
                    beliefs = Outputs(np.full((max(outcome.options, 1), len(stimuli)), np.nan), None)
                for output, (name, rows) in zip(outputs, wanted, strict=True):
                    given = beliefs.confidence(0) if name == "confidence" else beliefs.estimates
                    if name == "estimate" and given is not None:
                        given = outcome.estimate_share(given, stimuli)
                    output[index] = np.nan if given is None else given.take(rows, axis=-1)
            return [np.ascontiguousarray(output.T) for output in outputs]

        return one_by_one


def observe(
    stimuli: Any,
    model: str | Learner = "hierarchical",
    statistic: str = "transitions",
    p_change: float | None = None,
    *,
    grid: int | None = None,
    prior_range: tuple[float, float] | None = None,
    lookahead: bool = False,
    leak: float | None = None,
    prior_count: float | None = None,
    order: int | None = None,
    symbols: Sequence[str] | None = None,
    period: float | None = None,
    **parameters: Any,
) -> Trace:
    """Run a learner over one block.

    Args:
        stimuli: "A" and "B", or whole numbers with 0 for A and 1 for B; for a mean, any numbers.
        model: "hierarchical" (all probabilities change together), "uncoupled" (each changes on
            its own), "flat" (leaky counts, with no notion of change), a rival such as "delta"
            (see docs/learners.md), or a learner of your own.
        statistic: learn "transitions", P(A|A) and P(A|B); the "frequency", P(A); or a changing "mean".
        p_change: the prior probability of a change at each stimulus; 1/75 by default, or 1/150
            for each transition probability of the uncoupled model.
        grid: None for exact inference, or the number of points of a grid approximation.
        prior_range: the support of the uniform prior on each probability, 0 to 1 by default; or on a mean.
        lookahead: also allow for a change before the next stimulus.
        leak: the flat model's time constant, in stimuli; 20.3 by default, or 2 for a mean.
        prior_count: the flat model's prior count of each outcome; 1 by default.
        order: how many stimuli make the context of a transition; 1 by default.
        symbols: the names of the stimuli, such as "ABC". Whole numbers count them from 0.
        period: for a mean on a circle, in place of `prior_range`: the circle's length, such as 360.
        parameters: those of any other learner, such as the `length` of a "window". A mean also needs
            `noise`, the SD of outcomes around it. A learner that names `choice` or an input gets it here,
            with one number a stimulus.

    Raises:
        ValueError: on a bad stimulus or value, or an option that does not apply to the model.

    Example:
        >>> observe("AAB", statistic="frequency", p_change=0).estimate.round(2)
        array([0.67, 0.75, 0.6 ])
        >>> observe([350, 20, 180], statistic="mean", p_change=0.1, noise=12, period=360).estimate.round()
        array([350.,   6., 180.])
    """
    given: dict[str, Any] = {"p_change": p_change, "grid": grid, "leak": leak, "prior_count": prior_count}
    given = {name: value for name, value in given.items() if value is not None}
    if lookahead is not False:
        given["lookahead"] = lookahead
    learned, names = statistic_named(statistic), checks.SYMBOLS
    seen = {
        name: checks.checked_per_stimulus(name, parameters.pop(name), len(stimuli))
        for name in find_learner(model).sees
        if name in parameters
    }
    if not learned.outcome.symbols:
        if order is not None or symbols is not None:
            raise ValueError(f"order and symbols do not apply to a {learned}")
        outcome = checks.checked_outcome(parameters.pop("noise", None), prior_range, period)
        observer = Observer.of(model, learned.of_outcome(outcome), **given, **parameters)
        return observer.at(seen).run(checks.checked_values(stimuli, outcome))
    if prior_range is not None and checks.checked_range(prior_range) != checks.FULL_RANGE:
        given["prior_range"] = prior_range
    if period is not None:  # a learner's own parameter may have this name
        given["period"] = period
    if order is not None or symbols is not None:
        checks.check_count("order", 0 if order is None else order, least=0)
        names = names if symbols is None else checks.checked_symbols(symbols)
        learned = learned.widened(order, len(names))
    observer = Observer.of(model, learned, **given, **parameters)
    return observer.at(seen).run(checks.encode(stimuli, names), None, names)
