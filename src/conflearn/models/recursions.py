"""Make a learner from a kernel that runs many settings of its parameters side by side.

The kernel takes `y` (1 for A and 0 for B, or a real outcome's share of its scale), `fresh` (true where it
starts again), each stimulus's `cell` (which stands for the levels of the conditions), any of OF_THE_TASK that
it names, and a [cell, setting] array for each parameter. It returns [quantity, stimulus, setting]: the
estimate and, if it has one, that estimate's variance. Each step of a recursion waits for the last, so only a
loop over settings can keep a processor's vectors full.
"""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from conflearn.compiled import kernel
from conflearn.errors import UndefinedError
from conflearn.models.beliefs import Beliefs, Outputs
from conflearn.models.copies import UNTAUGHT, Copies, copies_for
from conflearn.models.learner import Learner, Sweep, Wanted
from conflearn.models.means.beliefs import LEAST_VARIANCE, MeanBeliefs
from conflearn.outcomes.outcome import Outcome, shorter_way
from conflearn.statistic import Statistic

# Whether the scale is a circle; and as shares of it, each outcome's SD, and the task's over all conditions.
OF_THE_TASK = ("is_circle", "noise", "usual_noise")

around = njit(inline="always")(shorter_way)


def recursion(
    undefined: str = "; keep its parameters within their ranges",
    /,
    *,
    takes: tuple[str, ...] = ("symbols",),
    opens_with_noise: bool = False,
    **parameters: Any,
) -> Callable[[Callable[..., np.ndarray]], Learner]:
    """`undefined` explains a lacking estimate. `opens_with_noise` if the first variance is the outcomes'."""

    def declared(function: Callable[..., np.ndarray]) -> Learner:
        named = [name for name in inspect.signature(function).parameters if name not in parameters]
        compiled = kernel(fastmath={"contract"}, error_model="numpy")(function)
        of_task = tuple(name for name in named if name in OF_THE_TASK)
        own = _Recursion(compiled, of_task, tuple(parameters), undefined, opens_with_noise)
        return Learner(function.__name__, own.infer, parameters, sweep=own.sweep, switches=True, takes=takes)

    return declared


class _Recursion(NamedTuple):
    compiled: Callable[..., np.ndarray]
    of_task: tuple[str, ...]
    names: tuple[str, ...]
    undefined: str
    opens_with_noise: bool

    def infer(
        self, stimuli: np.ndarray, first: np.ndarray, statistic: Statistic, /, **values: float | np.ndarray
    ) -> Beliefs:
        copies, outcome = copies_for(stimuli, first, statistic), statistic.outcome
        # Each stimulus is a cell of its own, since a value may be given for each.
        given = self._given(stimuli, copies, np.arange(len(stimuli)), outcome, values)
        settings = (np.full(len(stimuli), values[name], dtype=float)[:, None] for name in self.names)
        learned = self.compiled(*given, *settings)[..., 0]
        reach = 0.5 if outcome.is_probability else np.finfo(float).max
        if not (sound := (np.abs(learned[0] - 0.5) <= reach) & np.isfinite(learned[-1])).all():
            position = int(copies.positions[~sound].min())
            index = position - np.flatnonzero(first[: position + 1])[-1]
            raise UndefinedError(f"is undefined from index {index}{self.undefined}", position)
        if not outcome.is_probability:
            opening = outcome.known["noise"] ** 2 * self.opens_with_noise
            return MeanBeliefs.of_shares(learned, outcome, values["noise"], opening)
        estimates, *variances = np.column_stack([learned, UNTAUGHT[: len(learned)]])[:, copies.latest]
        return Outputs(estimates, _confidence(variances[0]) if variances else None)

    def sweep(
        self,
        stimuli: np.ndarray,
        first: np.ndarray,
        statistic: Statistic,
        wanted: Wanted,
        cell: np.ndarray,
        /,
        **fixed: float,
    ) -> Sweep:
        copies = copies_for(stimuli, first, statistic)
        arguments = self._given(stimuli, copies, cell, statistic.outcome, fixed)
        ends = np.flatnonzero(np.roll(copies.fresh, -1))
        readers = [_reader(name, copies.latest[0, rows], ends, statistic.outcome) for name, rows in wanted]

        def run(values: Mapping[str, np.ndarray]) -> list[np.ndarray | None]:
            given = {name: np.atleast_2d(settings) for name, settings in values.items()}
            shape = next(iter(given.values())).shape if given else (cell.max() + 1, 1)
            settings = (given[name] if name in given else np.full(shape, fixed[name]) for name in self.names)
            learned = self.compiled(*arguments, *settings)
            return [read(learned) for read in readers]

        return run

    def _given(
        self,
        stimuli: np.ndarray,
        copies: Copies,
        cell: np.ndarray,
        outcome: Outcome,
        values: Mapping[str, Any],
    ) -> list[Any]:
        """The kernel's arguments before its parameters."""
        of_task: dict[str, Any] = {"is_circle": outcome.is_circle}
        if "noise" in self.of_task:
            of_task["noise"] = np.full(len(stimuli), values["noise"] / outcome.width)[copies.positions]
            of_task["usual_noise"] = outcome.known["noise"] / outcome.width
        y = outcome.to_shares(outcome.targets(stimuli[copies.positions]))
        return [y, copies.fresh, cell[copies.positions], *(of_task[name] for name in self.of_task)]


def _reader(
    name: str, latest: np.ndarray, ends: np.ndarray, outcome: Outcome
) -> Callable[[np.ndarray], np.ndarray | None]:
    quantity, untaught = int(name == "confidence"), np.flatnonzero(latest < 0)
    is_all = len(ends) and np.array_equal(latest, np.arange(ends[-1] + 1))

    def read(learned: np.ndarray) -> np.ndarray | None:
        if quantity >= len(learned):
            return None
        given = learned[quantity]
        if not is_all:
            given = given.take(latest, axis=0) if len(ends) else np.empty((len(latest), given.shape[1]))
            given[untaught] = UNTAUGHT[quantity]
            given[0] += 0 * learned[0, ends].sum(axis=0)  # so that a NaN after the last question shows
        return _confidence(given) - 2 * np.log(outcome.width) if quantity else given

    return read


def _confidence(variance: np.ndarray) -> np.ndarray:
    return -np.log(np.maximum(variance, LEAST_VARIANCE))
