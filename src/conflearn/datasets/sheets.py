"""Delimited text and workbooks as sheets of named cells, indexed by row number."""

import csv
import io
from collections.abc import Collection
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile

import pandas as pd

from conflearn.datasets import cells
from conflearn.errors import InputError

SEPARATORS = ",\t;|"
HEADER_WITHIN = 50  # rows
SPARE_COLUMNS = 8  # read past the header's end, to tell trailing separators from shifted rows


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
    try:
        tops = {
            mark: list(
                islice(csv.reader(io.StringIO(content), delimiter=mark, skipinitialspace=True), HEADER_WITHIN)
            )
            for mark in separator or SEPARATORS
        }
        headers = {mark: _find_header(rows, expected) for mark, rows in tops.items() if rows}
        if not headers:
            raise InputError(f"{path}: the file is empty")
        separator = max(headers, key=lambda mark: headers[mark][0])
        header_row = headers[separator][1]
        grid = pd.read_csv(
            io.BytesIO(content.encode()),
            sep=separator,
            header=None,
            names=range(max(map(len, tops[separator])) + SPARE_COLUMNS),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except (csv.Error, pd.errors.ParserError) as error:
        raise InputError(
            f"{path}: not a table ({str(error).strip()}); check its quotes and `separator`"
        ) from None
    width = len(tops[separator][header_row])
    overflow = grid.iloc[header_row:, width:].ne("").any(axis=1)
    if overflow.any():
        raise InputError(
            f"{path}, row {overflow.idxmax() + 1}: has more cells than the header; a value that holds the "
            f"separator {separator!r} must be in quotes, or `separator` is wrong"
        )
    return _below_header(grid.iloc[:, :width], header_row)


def read_workbook(path: Path, expected: Collection[str]) -> dict[str, pd.DataFrame]:
    """Every sheet that holds anything."""
    try:
        grids = pd.read_excel(
            path, sheet_name=None, header=None, dtype=object, na_filter=False, engine="openpyxl"
        )
    except (BadZipFile, KeyError, ValueError, OSError) as error:
        raise InputError(f"{path}: not an xlsx workbook ({error}); save it as xlsx or CSV") from None
    return {
        name: _below_header(grid, _find_header(grid.head(HEADER_WITHIN).to_numpy().tolist(), expected)[1])
        for name, grid in grids.items()
        if not grid.empty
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
