"""Spreadsheets as sheets of named cells, indexed by row number."""

from collections.abc import Collection, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import pandas as pd

from conflearn.datasets.headerless import first_data_row, numbered
from conflearn.datasets.raw import Raw
from conflearn.datasets.sheets import HEADER_WITHIN, below_header, find_header
from conflearn.errors import InputError

UNCOMPUTED = "=…"  # stands for a formula with no stored value
Grid = dict[int, list[Any]]  # rows by their index from 0; empty ones may be left out


def _xlsx(path: Path) -> Iterator[tuple[str, Grid]]:
    """Other readers turn an error such as #DIV/0!, or a formula that was never computed, into a blank."""
    from openpyxl import load_workbook  # slow to import

    def opened(data_only: bool) -> Any:
        return closing(load_workbook(path, read_only=True, data_only=data_only))

    with opened(True) as values, opened(False) as formulas:
        for stored, written in zip(values.worksheets, formulas.worksheets, strict=True):
            stored.reset_dimensions()  # else every row is padded to the farthest formatted cell
            written.reset_dimensions()
            grid = {}
            for index, (row, sources) in enumerate(zip(stored.rows, written.rows, strict=True)):
                contents = [
                    UNCOMPUTED
                    if cell.value is None and cell.data_type == "n" and source.data_type == "f"
                    else cell.value
                    for cell, source in zip(row, sources, strict=True)
                ]
                while contents and contents[-1] is None:
                    contents.pop()
                if contents:
                    grid[index] = contents
            yield stored.title, grid


def _xls(path: Path) -> Iterator[tuple[str, Grid]]:
    import xlrd

    def content(cell: Any) -> Any:
        return xlrd.error_text_from_code[cell.value] if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    for sheet in xlrd.open_workbook(path, ragged_rows=True).sheets():
        yield (
            sheet.name,
            {index: list(map(content, row)) for index, row in enumerate(sheet.get_rows()) if row},
        )


def _ods(path: Path) -> Iterator[tuple[str, Grid]]:
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_path(path)
    for name in book.sheet_names:
        yield name, dict(enumerate(book.get_sheet_by_name(name).to_python(skip_empty_area=False)))


READERS = {".xlsx": _xlsx, ".xlsm": _xlsx, ".xls": _xls, ".ods": _ods}


def read_workbook(path: Path, expected: Collection[str]) -> dict[str, pd.DataFrame]:
    """Every sheet that holds anything."""
    try:
        grids = dict(READERS[path.suffix.lower()](path))
    except Exception as error:  # each library has errors of its own for a damaged file
        raise InputError(
            f"{path}: not a readable {path.suffix} workbook ({error}); if it is text, rename it to end in "
            ".csv"
        ) from None
    return {name: _sheet(grid, expected) for name, grid in grids.items() if grid}


def _sheet(grid: Grid, expected: Collection[str]) -> pd.DataFrame:
    rows = list(grid.values())
    table, start = (
        pd.DataFrame(rows, list(grid), dtype=object),
        first_data_row(rows[:HEADER_WITHIN], expected),
    )
    if start is not None:
        return numbered(table, start)
    return below_header(table, find_header(rows[:HEADER_WITHIN], expected)[1])


def refuse_uncomputed(raw: Raw) -> None:
    """Only in the columns that are used."""
    for name in raw.table:
        for position in (raw.table[name] == UNCOMPUTED).to_numpy().nonzero()[0][:1]:
            raw.fail(
                position, name, "holds a formula with no stored value; open the workbook, and save it again"
            )
