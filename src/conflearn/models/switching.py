"""Parameters that differ by condition. The subject has one running belief, whose parameters switch."""

from collections.abc import Mapping, Sequence

import numpy as np

from conflearn.errors import SwitchError
from conflearn.models.learner import Learner
from conflearn.models.observer import Observer
from conflearn.wording import joined


def filled_cells(cell: np.ndarray, first: np.ndarray) -> np.ndarray:
    """A stimulus whose cell is not known (-1) takes the last known one of its block, or else the next."""
    cell = cell.copy()
    for block in np.split(cell, np.flatnonzero(first)[1:]):
        known = np.flatnonzero(block >= 0)
        latest = (known.searchsorted(np.arange(len(block)), "right") - 1).clip(0)
        block[:] = block[known[latest]] if len(known) else max(cell.max(), 0)
    return cell


def changes_inside_blocks(cell: np.ndarray, first: np.ndarray) -> bool:
    return bool(((cell[1:] != cell[:-1]) & ~first[1:]).any())


def check_can_switch(learner: Learner, conditions: Sequence[str]) -> None:
    if learner.parameters and not learner.switches:
        names = joined(f"`{name}`" for name in conditions)
        raise SwitchError(
            f"the level of {names} changes inside a block, and the learner {learner.name} cannot switch its "
            f"parameters from one trial to the next. Leave {names} out of `factors` (in a descriptor, "
            "`group_fit.factors`), make each stretch a block if learning starts afresh there, or use a "
            "built-in learner other than window"
        )


def observers_by_cell(
    observer: Observer,
    values: Mapping[str, np.ndarray],
    cell: np.ndarray,
    first: np.ndarray,
    conditions: Sequence[str],
) -> list[tuple[Observer, np.ndarray]]:
    """The observers to run over one subject's trials, each with the rows on which its beliefs hold.

    `values` has each parameter's value in each cell, and `cell` each stimulus's.
    """
    cell = filled_cells(cell, first)
    in_each = {
        each: observer.but(**{name: by_cell[each].item() for name, by_cell in values.items()})
        for each in np.unique(cell).tolist()
    }
    if not any(changes_inside_blocks(by_cell[cell], first) for by_cell in values.values()):
        return [(own, cell == each) for each, own in in_each.items()]
    check_can_switch(observer.learner, conditions)
    by_stimulus = {name: by_cell[cell].astype(float) for name, by_cell in values.items()}
    return [(observer.at(by_stimulus), np.ones(len(cell), dtype=bool))]
