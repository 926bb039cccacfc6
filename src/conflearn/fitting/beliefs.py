"""A learner's beliefs at a subject's responses, for many settings of its parameters."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from conflearn.compiled import kernel
from conflearn.fitting.interpolation import interpolant
from conflearn.models.learner import Parameter
from conflearn.models.observer import Observer
from conflearn.models.switching import changes_inside_blocks
from conflearn.responses.observations import Belief

SPARSE = 4  # stimuli a response, past which even a fast learner of one parameter is interpolated


class Trials(NamedTuple):
    """What one subject's learner sees. Every array has one entry a stimulus."""

    stimuli: np.ndarray
    first: np.ndarray  # true where a block starts
    cell: np.ndarray  # whose values of the parameters hold there


class BeliefSource:
    """Runs a learner over a subject's trials, or reads it off a table where that is quicker."""

    def __init__(
        self,
        observer: Observer,
        parameters: Mapping[str, Parameter],
        trials: Trials,
        rows: np.ndarray,
        outputs: tuple[str, ...],
    ) -> None:
        """`rows` are the trials after which the belief is wanted, and `outputs` its parts."""
        self._parameters, self._outputs, self._outcome = parameters, outputs, observer.statistic.outcome
        self._cells, cell = np.unique(trials.cell, return_inverse=True)
        self._rows_of_cell = [np.flatnonzero(cell[rows] == each) for each in range(len(self._cells))]
        is_fast = observer.learner.sweep is not None
        is_slow = not is_fast or (len(parameters) == 1 and len(cell) > SPARSE * len(rows))
        # Cells that have whole blocks to themselves can be run apart, and so can share one table.
        self._in_one_run = not is_slow or changes_inside_blocks(cell, trials.first)
        wanted = [(name, rows) for name in outputs]
        self._sweep = observer.sweep(trials.stimuli, trials.first, wanted, cell if self._in_one_run else None)
        self._table, self._interpolant = None, None
        if not parameters:
            self._table = self._run(np.empty((0, 1)))
        elif any(parameter.whole for parameter in parameters.values()):
            (lone,) = parameters.values()
            self._table = self._run(lone.share_of(np.arange(round(lone.low), round(lone.high) + 1))[None])
        elif is_slow:
            axes = len(parameters) * (len(self._cells) if self._in_one_run else 1)
            self._interpolant = interpolant(self._run, axes, len(rows)) if axes == 1 or not is_fast else None

    def at(self, shares: np.ndarray) -> tuple[Belief, np.ndarray]:
        """From [parameter, cell, setting] shares of the ranges. It also says where the learner is defined.

        Elsewhere the belief is a stand-in, so that no response model meets a NaN.
        """
        if self._in_one_run:
            parts = self._parts(shares[:, self._cells].reshape(-1, shares.shape[2]))
        else:
            parts = self._parts(shares[:, self._cells[0]])
            for cell, rows in zip(self._cells[1:], self._rows_of_cell[1:], strict=True):
                for name, part in self._parts(shares[:, cell]).items():
                    parts[name][rows] = part[rows]
        if self._outcome.is_probability:
            is_defined = _keep_within_0_and_1(parts["estimate"], 0.01 if self._interpolant else 1e-9)
        else:
            is_defined = np.isfinite(parts["estimate"].sum(axis=0))
        if self._outcome.is_circle:
            parts["estimate"] -= np.floor(parts["estimate"])
        if not is_defined.all():
            for part in parts.values():
                part[..., ~is_defined] = 0.5
        return Belief(**parts), is_defined

    def _parts(self, shares: np.ndarray) -> dict[str, np.ndarray]:
        """From [parameter and cell, setting] shares."""
        if self._interpolant:
            return self._interpolant.at(np.ascontiguousarray(shares))
        if self._table is None:
            return self._run(shares)
        columns = np.zeros(shares.shape[1], dtype=int)
        for lone in self._parameters.values():
            columns = lone.at_share(shares[0]).round().astype(int) - round(lone.low)
        return {name: table.take(columns, axis=-1) for name, table in self._table.items()}

    def _run(self, shares: np.ndarray) -> dict[str, np.ndarray]:
        by_parameter = shares.reshape(len(self._parameters), -1, shares.shape[1]) if len(shares) else ()
        values = {
            name: parameter.at_share(own).round() if parameter.whole else parameter.at_share(own)
            for (name, parameter), own in zip(self._parameters.items(), by_parameter, strict=True)
        }
        outputs = zip(self._outputs, self._sweep(values), strict=True)
        return {name: output for name, output in outputs if output is not None}


@kernel()
def _keep_within_0_and_1(estimate: np.ndarray, slack: float) -> np.ndarray:
    """Clip in place. False for a setting with a NaN, or that a widened range takes beyond the slack."""
    faults = np.zeros(estimate.shape[1])
    for i in range(len(estimate)):
        for k in range(len(faults)):
            faults[k] += 0.0 if abs(estimate[i, k] - 0.5) <= 0.5 + slack else 1.0
            estimate[i, k] = min(max(estimate[i, k], 0.0), 1.0)
    return faults == 0
