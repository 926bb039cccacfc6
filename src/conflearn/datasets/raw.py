"""Cells under our column names, each able to say where it came from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.account import Account
from conflearn.datasets.sessions import Session
from conflearn.errors import InputError

PLACE, ROW, EMPTY = "_place", "_row", "_empty"
_FILTER = "_filter_"


def filter_column(name: str) -> str:
    """Where a file's column is kept for `where` or `rows`."""
    return f"{_FILTER}{name}"


def is_given(table: pd.DataFrame, name: str) -> np.ndarray:
    if name not in table:
        return np.zeros(len(table), dtype=bool)
    return ~cells.each(table[name], cells.is_missing).astype(bool)


def without_padding(block: pd.DataFrame, account: Account) -> pd.DataFrame:
    """A matrix pads its shorter blocks with NaN."""
    given = [
        ~cells.each(block[name], cells.is_missing).astype(bool)
        for name in ("stimulus", "estimate", "confidence")
        if name in block
    ]
    length = int(np.max(np.flatnonzero(np.any(given, axis=0)), initial=-1)) + 1
    account.pass_over("padding after a block's last stimulus", len(block) - length)
    return block[:length]


def own_row(name: str) -> str:
    """The column that holds a response's row number, when that is not its stimulus's row."""
    return f"{ROW}_{name}"


@dataclass(frozen=True)
class Raw:
    table: pd.DataFrame
    theirs: dict[str, str]  # the file's name for each column
    session: Session | None = None  # of one file from the experiment page

    def fail(self, position: int, name: str, cause: str) -> NoReturn:
        row = self.table.iloc[position]
        number = row[own_row(name)] if pd.notna(row.get(own_row(name))) else row[ROW]
        raise InputError(
            f"{row[PLACE]}, row {int(number)}, column "
            f"{self.theirs.get(name, name.removeprefix(_FILTER))!r}: {cause}"
        )

    def refuse(self, bad: np.ndarray, name: str, cause: str) -> None:
        """Stop at the first bad cell, if there is one."""
        if bad.any():
            position = int(np.argmax(bad))
            self.fail(position, name, f"{cells.text(self.table[name].iloc[position])!r} {cause}")

    def parse(self, name: str, convert: Callable[[Any], Any]) -> np.ndarray:
        def or_fail(value: Any) -> Any:
            try:
                return convert(value)
            except ValueError as error:
                self.refuse(cells.each(self.table[name], cells.text) == cells.text(value), name, str(error))
                raise

        return cells.each(self.table[name], or_fail)
