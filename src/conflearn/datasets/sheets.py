"""Delimited text and workbooks as sheets of named cells, indexed by row number."""

import csv
import io
import sys
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile

import pandas as pd

from conflearn.datasets import cells
from conflearn.errors import InputError

SEPARATORS = ",\t;|"
HEADER_WITHIN = 50  # rows
HEADER_CHARACTERS = 1_000_000


def read_text(path: Path, expected: Collection[str], encoding: str, separator: str | None) -> pd.DataFrame:
    try:
        content = path.read_text(encoding=encoding)
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"{path}: cannot be read as {encoding} text ({error}); save it as UTF-8, or set `encoding` "
            "(cp1252 for a Windows CSV, utf-16 for Excel's Unicode text)"
        ) from None
    if "\0" in content:
        raise InputError(
            f"{path}: is not {encoding} text; save it as UTF-8, or set `encoding` (perhaps utf-16)"
        )
    if not content.strip():
        raise InputError(f"{path}: the file is empty")
    headers = {
        mark: _find_header(list(islice(_rows(content[:HEADER_CHARACTERS], mark), HEADER_WITHIN)), expected)
        for mark in separator or SEPARATORS
    }
    separator = max(headers, key=lambda mark: headers[mark][0])
    header_row = headers[separator][1]
    # Interning stores each distinct cell once. The extra line shows whether the last quote was closed.
    *rows, last = ([*map(sys.intern, row)] for row in _rows(f"{content}\nend", separator))
    if last != ["end"]:
        raise InputError(f"{path}, row {len(rows) + 1}: a quote opens here and is never closed")
    width = len(rows[header_row])
    for number, row in enumerate(rows[header_row:], start=header_row + 1):
        if len(row) > width and any(row[width:]):
            raise InputError(
                f"{path}, row {number}: has more cells than the header; a value that holds the "
                f"separator {separator!r} must be in quotes, or `separator` is wrong"
            )
    return _below_header(pd.DataFrame(rows, dtype=object).iloc[:, :width], header_row)


def _rows(content: str, separator: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), len(content)))
    return csv.reader(io.StringIO(content), delimiter=separator, skipinitialspace=True)


def read_workbook(path: Path, expected: Collection[str]) -> dict[str, pd.DataFrame]:
    """Every sheet that holds anything."""
    from openpyxl import load_workbook  # slow to import

    # pandas' own reader would turn a cell such as #DIV/0! into a missed response.
    try:
        with path.open("rb") as file:
            book = load_workbook(file, data_only=True)
        grids = {sheet.title: pd.DataFrame(sheet.values, dtype=object) for sheet in book.worksheets}
    except (BadZipFile, KeyError, ValueError, OSError) as error:
        raise InputError(f"{path}: not an xlsx workbook ({error}); save it as xlsx or CSV") from None
    return {
        name: _below_header(grid, _find_header(grid.head(HEADER_WITHIN).to_numpy().tolist(), expected)[1])
        for name, grid in grids.items()
        if grid.notna().any(axis=None)
    }


def _find_header(rows: list[list], expected: Collection[str]) -> tuple[tuple[int, int], int]:
    """The first row with the most expected names and then the most cells, with that score."""
    keys = {cells.key(name) for name in expected}
    scores = [(len(keys & set(map(cells.key, row))), sum(map(_could_be_name, row))) for row in rows]
    return max(scores), scores.index(max(scores))


def _could_be_name(cell: object) -> bool:
    return isinstance(cell, str) and any(character.isalpha() for character in cell)


def _below_header(grid: pd.DataFrame, header_row: int) -> pd.DataFrame:
    header = grid.iloc[header_row]
    sheet = grid.iloc[header_row + 1 :].set_axis([cells.text(name) for name in header], axis=1)
    sheet.index += 1
    # Files that were joined end to end repeat their header.
    named = next((i for i, name in enumerate(sheet.columns) if name), 0)
    suspects = sheet[cells.matches(sheet.iloc[:, named], sheet.columns[named])]
    repeats = [
        row for row, *values in suspects.itertuples() if list(map(cells.text, values)) == list(sheet.columns)
    ]
    return sheet.drop(index=repeats)
