"""Join responses that have rows of their own, as in jsPsych, to the stimulus above them."""

import numpy as np
import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.account import RESPONSES, Account
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.layout import response_column
from conflearn.datasets.raw import PLACE, ROW, Raw, is_given, own_row
from conflearn.datasets.timing import ASKED, comes_before, first_column
from conflearn.errors import InputError


def join_responses(raw: Raw, kinds: dict[str, np.ndarray], descriptor: Descriptor, account: Account) -> Raw:
    """`kinds` marks the rows of stimuli, and those of each response that has its own."""
    table, is_stimulus = raw.table, kinds["stimulus"]
    joined, above = table[is_stimulus].reset_index(drop=True), np.cumsum(is_stimulus) - 1
    present = [name for name in ASKED if name in kinds or is_given(table, name)[is_stimulus].any()]
    theirs, is_used, is_early = dict(raw.theirs), *np.zeros((2, len(table)), dtype=bool)
    for kind in sorted(kinds.keys() - {"stimulus"}):
        if kind not in table:
            raise InputError(f"`rows.{kind}` needs `columns.{kind}`, the column that holds the response")
        rows, is_before = np.flatnonzero(kinds[kind]), comes_before(descriptor, kind, present)
        if is_before:
            opens = _opens_block(table.iloc[rows], joined, above[rows])
            _pass_inputs_down(table.iloc[rows], joined, above[rows] + 1, descriptor)
            if name := first_column(kind, descriptor):
                joined[name] = (
                    pd.Series(table[kind].to_numpy()[rows[opens]], above[rows[opens]] + 1, dtype=object)
                    .groupby(level=0)
                    .last()
                )
                theirs[name] = theirs[kind]
            is_early[rows[opens]], rows = True, rows[~opens]
        _check_places(raw, kind, rows, joined, above[rows])
        is_used[rows], owners = True, above[rows]
        for name in filter(table.__contains__, (kind, f"{kind}_rt")):
            joined[name] = pd.Series(table[name].to_numpy()[rows], owners, dtype=object)
            joined[own_row(name)] = pd.Series(table[ROW].to_numpy()[rows], owners)
        # What a response's own row lacks is on that of its trial's stimulus.
        trial = np.flatnonzero(is_stimulus)[(owners + is_before).clip(max=len(joined) - 1)]
        for name in (*descriptor.conditions, *descriptor.inputs):
            column = response_column(name, kind)
            source = np.where(is_given(table, name)[rows], rows, trial)
            joined[column] = pd.Series(table[name].to_numpy()[source], owners, dtype=object)
            joined[own_row(column)] = pd.Series(table[ROW].to_numpy()[source], owners)
            theirs[column] = theirs[name]
    account.rows[RESPONSES] += int((is_used & ~is_stimulus).sum())
    account.pass_over(
        "a response before its block's first stimulus", (is_early & ~is_used & ~is_stimulus).sum()
    )
    return Raw(joined, theirs)


def _pass_inputs_down(
    responses: pd.DataFrame, stimuli: pd.DataFrame, below: np.ndarray, descriptor: Descriptor
) -> None:
    """An input that only a prediction's row has is also that of the stimulus that it predicts."""
    for name in descriptor.inputs:
        is_given_here = is_given(responses, name) & ~_is_apart(responses, stimuli, below)
        given = (
            pd.Series(responses[name].to_numpy(), below, dtype=object)[is_given_here].groupby(level=0).last()
        )
        stimuli[name] = stimuli[name].where(is_given(stimuli, name), given)


def _check_places(raw: Raw, kind: str, rows: np.ndarray, stimuli: pd.DataFrame, above: np.ndarray) -> None:
    if len(orphans := rows[_is_apart(raw.table.iloc[rows], stimuli, above)]):
        raw.fail(
            orphans[0],
            kind,
            f"no stimulus of its block comes before this {kind}; if each is given before its trial's "
            f"stimulus, set `{kind}_timing: before`; if it is practice, filter with `where`",
        )
    if len(seconds := rows[np.diff(above, prepend=-1) == 0]):
        raw.fail(
            seconds[0], kind, f"a second {kind} for one stimulus; name the rows that count in `rows.{kind}`"
        )


def _opens_block(responses: pd.DataFrame, stimuli: pd.DataFrame, above: np.ndarray) -> np.ndarray:
    """Does each come before its block's first stimulus? One without labels is of the block below it."""
    of_block_below = ~_is_apart(responses, stimuli, above + 1)
    if stimuli.empty:
        return of_block_below
    below = stimuli.iloc[(above + 1).clip(max=len(stimuli) - 1)]
    return of_block_below & _is_apart(below, stimuli, above)


def _is_apart(rows: pd.DataFrame, stimuli: pd.DataFrame, index: np.ndarray) -> np.ndarray:
    """Is each row in another file, subject or block than the stimulus at its index?"""
    if stimuli.empty:
        return np.ones(len(index), dtype=bool)
    other = stimuli.iloc[index.clip(0, len(stimuli) - 1)]
    apart = (index < 0) | (index >= len(stimuli)) | (rows[PLACE].to_numpy() != other[PLACE].to_numpy())
    for name in ("subject", "block"):
        differs = cells.each(rows[name], cells.key) != cells.each(other[name], cells.key)
        apart |= is_given(rows, name) & differs
    return apart
