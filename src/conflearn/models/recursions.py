"""Make a learner from a kernel that runs many settings of its parameters side by side.

The kernel takes `y` (1 for A, 0 for B), `fresh` (true where it starts again), each stimulus's `cell` (which
stands for the levels of the conditions), and a [cell, setting] array for each parameter. It returns
[quantity, stimulus, setting]: the estimate and, if it has one, that estimate's variance. Each step of a
recursion waits for the last, so only a loop over settings can keep a processor's vectors full.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from conflearn.compiled import kernel
from conflearn.errors import UndefinedError
from conflearn.models.beliefs import Outputs
from conflearn.models.copies import UNTAUGHT, copies_for
from conflearn.models.learner import Learner, Parameter, Sweep, Wanted
from conflearn.statistic import Statistic

LEAST_VARIANCE = 1e-12  # keeps a confidence finite where an estimate rounds to 0 or 1


def recursion(
    undefined: str = "; keep its parameters within their ranges", /, **parameters: Parameter
) -> Callable[[Callable[..., np.ndarray]], Learner]:
    """`undefined` explains an estimate that is not a probability."""

    def declared(function: Callable[..., np.ndarray]) -> Learner:
        compiled = kernel(fastmath={"contract"}, error_model="numpy")(function)
        own = _Recursion(compiled, tuple(parameters), undefined)
        return Learner(function.__name__, own.infer, parameters, sweep=own.sweep, switches=True)

    return declared


class _Recursion(NamedTuple):
    compiled: Callable[..., np.ndarray]
    names: tuple[str, ...]
    undefined: str

    def infer(
        self, stimuli: np.ndarray, first: np.ndarray, statistic: Statistic, /, **values: float | np.ndarray
    ) -> Outputs:
        copies = copies_for(stimuli, first, statistic)
        # Each stimulus is a cell of its own, since a value may be given for each.
        settings = (np.full(len(stimuli), values[name], dtype=float)[:, None] for name in self.names)
        y = 1.0 - stimuli[copies.positions]
        learned = self.compiled(y, copies.fresh, copies.positions, *settings)[..., 0]
        if not (sound := (np.abs(learned[0] - 0.5) <= 0.5) & np.isfinite(learned[-1])).all():
            position = int(copies.positions[~sound].min())
            index = position - np.flatnonzero(first[: position + 1])[-1]
            raise UndefinedError(f"is undefined from index {index}{self.undefined}", position)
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
        y, ends = 1.0 - stimuli[copies.positions], np.flatnonzero(np.roll(copies.fresh, -1))
        sorted_cell = cell[copies.positions]
        readers = [_reader(name, copies.latest[0, rows], ends) for name, rows in wanted]

        def run(values: Mapping[str, np.ndarray]) -> list[np.ndarray | None]:
            given = {name: np.atleast_2d(settings) for name, settings in values.items()}
            shape = next(iter(given.values())).shape if given else (cell.max() + 1, 1)
            settings = (given[name] if name in given else np.full(shape, fixed[name]) for name in self.names)
            learned = self.compiled(y, copies.fresh, sorted_cell, *settings)
            return [read(learned) for read in readers]

        return run


def _reader(name: str, latest: np.ndarray, ends: np.ndarray) -> Callable[[np.ndarray], np.ndarray | None]:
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
        return _confidence(given) if quantity else given

    return read


def _confidence(variance: np.ndarray) -> np.ndarray:
    return -np.log(np.maximum(variance, LEAST_VARIANCE))
