"""Pick a sheet's columns as the descriptor says."""

from difflib import get_close_matches
from itertools import product

import numpy as np
import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.layout import response_column
from conflearn.datasets.names import COLUMNS, FIRST_CHOICE, MODELLED, NAMED, OF_A_BANDIT, QUESTION
from conflearn.datasets.raw import EMPTY, PLACE, ROW, Raw, filter_column
from conflearn.errors import InputError


def expected_headers(descriptor: Descriptor) -> list[str]:
    return [
        *COLUMNS,
        *(name for names in descriptor.named_columns.values() for name in names),
        *descriptor.where,
    ]


def select(sheet: pd.DataFrame, descriptor: Descriptor, place: str) -> Raw:
    """With the columns that `where` and `rows` look at, since they are applied to all files at once."""
    theirs, table = _column_names(sheet, descriptor), {}
    for ours, names in theirs.items():
        setting = descriptor.setting(ours)
        parts = [named_column(sheet, name, setting, place) for name in names]
        table[ours] = parts[0] if len(parts) == 1 else _joined(parts)
    for setting, rule in {
        "where": descriptor.where,
        **{f"rows.{k}": v for k, v in descriptor.rows.items()},
    }.items():
        table |= {filter_column(name): named_column(sheet, name, setting, place) for name in rule}
    for response, rule in descriptor.reversed.items():
        theirs_alone = [name for name in rule if name not in descriptor.label_names]
        table |= {
            filter_column(name): named_column(sheet, name, f"reversed.{response}", place)
            for name in theirs_alone
        }
    marks = {PLACE: place, ROW: sheet.index, EMPTY: _is_empty(sheet, table["stimulus"])}
    return Raw(
        pd.DataFrame(table, dtype=object).assign(**marks).reset_index(drop=True),
        {ours: " and ".join(names) for ours, names in theirs.items()},
    )


def _column_names(sheet: pd.DataFrame, descriptor: Descriptor) -> dict[str, tuple[str, ...]]:
    named = descriptor.named_columns
    taken = _headers(sheet, [name for names in named.values() for name in names])
    free = {cells.key(header) for header in sheet.columns if header not in taken}
    # A column of blocks or subjects stays one when it is also named as a factor.
    of_columns = [ours for ours in named if descriptor.setting(ours).startswith("columns.") and ours != "run"]
    reassigned = _headers(sheet, [name for ours in of_columns for name in named[ours]])
    free |= {"subject", "block"} & {cells.key(header) for header in taken - reassigned}
    known = (*COLUMNS, QUESTION) if descriptor.simulate else COLUMNS
    if descriptor.is_bandit:
        known = tuple(name for name in OF_A_BANDIT if name not in (*NAMED, "reward"))
    elif descriptor.columns.get("choice"):
        known += (FIRST_CHOICE,)
    own = {name: (name,) for name in known if cells.key(name) in free or name == "stimulus"}
    # A trial table that is read again keeps what belongs to responses that were given on other rows.
    for (ours, theirs), response in product(
        (descriptor.inputs | descriptor.conditions).items(), (*MODELLED, "stimulus")
    ):
        if response_column(theirs, response) in sheet:
            own[response_column(ours, response)] = (response_column(theirs, response),)
    return {ours: names for ours, names in (own | named).items() if names}


def _headers(sheet: pd.DataFrame, names: list[str]) -> set[str]:
    return {match for name in names for match in cells.best_matches(name, sheet.columns)}


def named_column(sheet: pd.DataFrame, name: str, setting: str, place: str) -> pd.Series:
    found = np.flatnonzero(sheet.columns.isin(cells.best_matches(name, sheet.columns)))
    if not len(found) and name.isdecimal() and 1 <= int(name) <= sheet.shape[1]:
        return sheet.iloc[:, int(name) - 1]
    if not len(found):
        headers = [header for header in sheet.columns if header]
        hint = "".join(f" Did you mean {match!r}?" for match in get_close_matches(name, headers, n=1))
        if setting == "columns.stimulus" and any(cells.key(header) == "choice" for header in headers):
            hint += " If each choice earns a reward, name that under `columns.reward` instead."
        if len(headers) == 1:
            hint += " If that is several columns, set `separator`."
        raise InputError(
            f"{place}: missing column {name!r}; set `{setting}` to one of: "
            f"{', '.join(headers[:40])[:600]}.{hint}"
        )
    if any(not sheet.iloc[:, i].equals(sheet.iloc[:, found[0]]) for i in found[1:]):
        raise InputError(f"{place}: {len(found)} columns are named {name!r}; rename one, and set `{setting}`")
    return sheet.iloc[:, found[0]]


def _joined(parts: list[pd.Series]) -> pd.Series:
    """One label from several columns; blank if any is."""
    texts = np.array([cells.each(part, cells.text) for part in parts]).T
    return pd.Series(["_".join(row) if all(row) else "" for row in texts], parts[0].index, dtype=object)


def _is_empty(sheet: pd.DataFrame, stimulus: pd.Series) -> np.ndarray:
    empty = cells.each(stimulus, cells.text) == ""
    for index in range(sheet.shape[1]):
        empty[empty] = cells.each(sheet.iloc[empty, index].map(str, na_action="ignore"), cells.text) == ""
    return empty
