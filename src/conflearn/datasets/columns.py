"""Pick a sheet's columns and rows as the descriptor says."""

from difflib import get_close_matches

import numpy as np
import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.names import COLUMNS, RESPONSES
from conflearn.datasets.raw import PLACE, ROW, Raw, own_row
from conflearn.errors import InputError


def expected_headers(descriptor: Descriptor) -> list[str]:
    named = [*descriptor.columns.values(), *descriptor.conditions.values(), *descriptor.where]
    return [*COLUMNS, *filter(None, named)]


def select(sheet: pd.DataFrame, descriptor: Descriptor, place: str) -> Raw:
    theirs = _column_names(sheet, descriptor)
    sheet = sheet[_passes(sheet, descriptor.where, "where", place)]
    keys = {ours: "conditions" if ours in descriptor.conditions else "columns" for ours in theirs}
    table = pd.DataFrame(
        {ours: _column(sheet, name, f"{keys[ours]}.{ours}", place) for ours, name in theirs.items()}
    )
    table = table.assign(**{PLACE: place, ROW: sheet.index}).reset_index(drop=True)
    if descriptor.rows:
        kinds = {kind: _passes(sheet, rule, f"rows.{kind}", place) for kind, rule in descriptor.rows.items()}
        return _join_response_rows(Raw(table, theirs), kinds)
    # Instruction screens and empty rows have no trial, stimulus or response.
    telling = [name for name in ("trial", "stimulus", "estimate", "confidence") if name in table]
    blank = np.all([cells.each(table[name], cells.is_missing) for name in telling], axis=0).astype(bool)
    if "trial" not in table and "block" in table:  # nothing else would reveal a lost stimulus
        blank &= cells.each(table["block"], cells.is_missing).astype(bool)
    return Raw(table[~blank], theirs)


def _column_names(sheet: pd.DataFrame, descriptor: Descriptor) -> dict[str, str]:
    named = descriptor.columns | descriptor.conditions
    free = set(map(cells.key, sheet.columns)) - {cells.key(name) for name in named.values() if name}
    own = {name: name for name in COLUMNS if cells.key(name) in free or name == "stimulus"}
    return {ours: name for ours, name in (own | named).items() if name}


def _column(sheet: pd.DataFrame, name: str, setting: str, place: str) -> pd.Series:
    found = [i for i, header in enumerate(sheet.columns) if header == name]
    found = found or [i for i, header in enumerate(sheet.columns) if cells.key(header) == cells.key(name)]
    if not found:
        headers = [header for header in sheet.columns if header]
        hint = "".join(f" Did you mean {match!r}?" for match in get_close_matches(name, headers, n=1))
        raise InputError(
            f"{place}: missing column {name!r}; set `{setting}` to one of: "
            f"{', '.join(headers[:40])[:600]}.{hint}"
        )
    if any(not sheet.iloc[:, i].equals(sheet.iloc[:, found[0]]) for i in found[1:]):
        raise InputError(f"{place}: {len(found)} columns are named {name!r}; rename one, and set `{setting}`")
    return sheet.iloc[:, found[0]]


def _passes(sheet: pd.DataFrame, rule: dict, setting: str, place: str) -> np.ndarray:
    passing = np.ones(len(sheet), dtype=bool)
    for name, wanted in rule.items():
        passing &= cells.matches(_column(sheet, name, setting, place), wanted)
    return passing


def _join_response_rows(raw: Raw, kinds: dict[str, np.ndarray]) -> Raw:
    """Move each response from its own row to that of the stimulus above it."""
    table, is_stimulus = raw.table, kinds["stimulus"]
    joined = table[is_stimulus].reset_index(drop=True)
    owner = np.cumsum(is_stimulus) - 1
    for kind in sorted(kinds.keys() - {"stimulus"}):
        if kind not in table:
            raise InputError(f"`rows.{kind}` needs `columns.{kind}`, the column that holds the response")
        rows = np.flatnonzero(kinds[kind])
        for row, again in zip(rows.tolist(), np.diff(owner[rows], prepend=-1) == 0, strict=True):
            if owner[row] < 0 or _in_other_block(table.iloc[row], joined.iloc[owner[row]]):
                raw.fail(
                    row, kind, f"no stimulus of its block comes before this {kind}; leave it out with `where`"
                )
            if again:
                raw.fail(row, kind, f"a second {kind} for one stimulus; check `rows.{kind}`")
        for name in (name for name in RESPONSES if name.startswith(kind) and name in table):
            joined[name] = pd.Series(table[name].to_numpy()[rows], index=owner[rows], dtype=object)
            joined[own_row(name)] = pd.Series(table[ROW].to_numpy()[rows], index=owner[rows])
    return Raw(joined, raw.theirs)


def _in_other_block(response: pd.Series, stimulus: pd.Series) -> bool:
    given = [name for name in ("subject", "block") if not cells.is_missing(response.get(name))]
    return any(cells.key(response[name]) != cells.key(stimulus[name]) for name in given)
