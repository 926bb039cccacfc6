"""Sheets without a header, whose columns go by their numbers from 1."""

from collections import Counter
from collections.abc import Collection, Sequence

import pandas as pd

from conflearn.datasets import cells


def first_data_row(rows: Sequence[Sequence[object]], expected: Collection[str]) -> int | None:
    """Among a sheet's opening rows, past any titles; or None if it has a header."""
    names = {cells.key(name) for name in expected if not name.isdecimal()}
    texts = [[cells.text(cell) for cell in row] for row in rows]
    if any(cells.key(text) in names for row in texts for text in row):
        return None
    filled = [sum(map(bool, row)) for row in texts]
    if not any(filled):
        return None
    usual = Counter(filter(None, filled)).most_common(1)[0][0]
    start = next(index for index, count in enumerate(filled) if count >= min(usual, 2))
    return None if _is_header(texts[start], texts[start + 1 :]) else start


def _is_header(row: list[str], below: list[list[str]]) -> bool:
    """It has words above most numbers, or only words that never recur, or it counts the columns."""
    columns = [[other[index] for other in below if index < len(other)] for index in range(len(row))]
    is_word = [not (cells.is_missing(text) or cells.is_number(text)) for text in row]
    above_numbers = [word for word, column in zip(is_word, columns, strict=True) if _holds_numbers(column)]
    if sum(above_numbers) > len(above_numbers) / 2:
        return True
    is_new = [text not in column for text, column in zip(row, columns, strict=True)]
    return (all(is_word) and all(is_new)) or counts_columns(row)


def _holds_numbers(column: list[str]) -> bool:
    given = [text for text in column if not cells.is_missing(text)]
    return sum(map(cells.is_number, given)) > len(given) / 2


def counts_columns(row: Sequence[object]) -> bool:
    """As the header does that pandas gives a plain matrix."""
    counts = [[str(number) for number in range(first, first + len(row))] for first in (0, 1)]
    return len(row) > 2 and list(map(cells.text, row)) in counts


def numbered(grid: pd.DataFrame, start: int) -> pd.DataFrame:
    sheet = grid.iloc[start:].set_axis([str(number + 1) for number in range(grid.shape[1])], axis=1)
    sheet.index += 1
    sheet.attrs["passed_over"] = {"above the data": start}
    return sheet
