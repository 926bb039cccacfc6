"""Delimited text and JSON as sheets of named cells, indexed by row number."""

import csv
import io
import json
import re
import sys
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path

import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.headerless import counts_columns, first_data_row, numbered
from conflearn.errors import InputError

NEVER_IN_NUMBERS = "\t;|"
SEPARATORS = "," + NEVER_IN_NUMBERS
NEWLINE = "\n"
HEADER_WITHIN = 50  # rows
HEADER_CHARACTERS = 1_000_000


# Formats that labs have, and that are not read: their names, by suffix.
UNREAD = {
    **{".parquet": "Parquet", ".feather": "Feather", ".sav": "SPSS", ".zsav": "SPSS", ".dta": "Stata"},
    **{".rds": "R", ".rdata": "R", ".psydat": "PsychoPy's binary", ".edat2": "E-Prime", ".edat3": "E-Prime"},
    **{".pkl": "pickle", ".npy": "NumPy", ".npz": "NumPy", ".zip": "ZIP", ".gz": "gzip"},
}


def decoded(path: Path, encoding: str) -> str:
    if kind := UNREAD.get(path.suffix.lower()):
        raise InputError(
            f"{path}: {kind} files are not read; save it as CSV, or pass a DataFrame to conflearn.load"
        )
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
    return content


def read_text(path: Path, expected: Collection[str], encoding: str, separator: str | None) -> pd.DataFrame:
    content = decoded(path, encoding)
    if path.suffix.lower() in (".json", ".jsonl") or re.match(r'\s*\[?\s*\{\s*"', content):
        return _read_json(path, content)

    separator = _separator(content[:HEADER_CHARACTERS], expected, separator)
    # Interning stores each distinct cell once. The extra line shows whether the last quote was closed.
    *rows, last = ([*map(sys.intern, row)] for row in _rows(f"{content.rstrip(NEWLINE)}\nend", separator))
    if last != ["end"]:
        raise InputError(f"{path}, row {len(rows) + 1}: a quote opens here and is never closed")
    if (start := first_data_row(rows[:HEADER_WITHIN], expected)) is not None:
        return _without_header(path, rows, start)
    header_row = find_header(rows[:HEADER_WITHIN], expected)[1]
    if _has_row_names(rows[header_row], rows[header_row + 1 :]):
        rows[header_row].insert(0, "")
    width = len(rows[header_row])
    for number, row in enumerate(rows[header_row:], start=header_row + 1):
        if len(row) > width and any(row[width:]):
            raise InputError(
                f"{path}, row {number}: has more cells than the header; a value that holds the "
                f"separator {separator!r} must be in quotes, or `separator` is wrong"
            )
    return below_header(pd.DataFrame(rows, dtype=object).iloc[:, :width], header_row)


def _separator(opening: str, expected: Collection[str], given: str | None) -> str:
    """The one that gives the best header or, lacking one, that splits most rows. Names may hold spaces."""
    rows = {mark: list(islice(_rows(opening, mark), HEADER_WITHIN)) for mark in f"{SEPARATORS} {given or ''}"}
    splits = {mark: sum(len(row) > 1 for row in own) > sum(map(any, own)) / 2 for mark, own in rows.items()}
    if given and (splits[given] or not any(splits[mark] for mark in SEPARATORS)):
        return given
    likeliest = next(filter(splits.get, NEVER_IN_NUMBERS + ", "), ",")
    scores = {mark: find_header(own, expected)[0] for mark, own in rows.items()}
    if not any(matches for matches, _ in scores.values()) and first_data_row(rows[likeliest], ()) is not None:
        return likeliest
    marks = SEPARATORS if max(scores[mark][1] for mark in SEPARATORS) > 1 else f"{SEPARATORS} "
    return max(marks, key=scores.__getitem__)


def _without_header(path: Path, rows: list[list[str]], start: int) -> pd.DataFrame:
    """No name shows which cell a row lacks, or has too many."""
    width = Counter(len(row) for row in rows[start:] if any(row)).most_common(1)[0][0]
    for number, row in enumerate(rows[start:], start=start + 1):
        if any(row[width:]) or (any(row) and len(row) < width):
            raise InputError(
                f"{path}, row {number}: has {len(row)} cell(s), where the other rows have {width}"
            )
    return numbered(pd.DataFrame(rows, dtype=object).iloc[:, :width], start)


def _has_row_names(header: list[str], rows: list[list[str]]) -> bool:
    """R's write.table starts each row with a name of its own, which the header lacks."""
    if any(row and len(row) != len(header) + 1 for row in rows):
        return False
    filled = [row for row in rows if row]
    return any(row[-1] for row in filled) and len({row[0] for row in filled}) == len(filled) > 1


def _read_json(path: Path, content: str) -> pd.DataFrame:
    """Objects, one a row: in an array, under the key `trials`, or one document after another."""
    decoder, position, records = json.JSONDecoder(), 0, []
    try:
        while found := re.compile(r"\S").search(content, position):
            document, position = decoder.raw_decode(content, found.start())
            document = document.get("trials", [document]) if isinstance(document, dict) else document
            records += document if isinstance(document, list) else [document]
    except ValueError as error:
        raise InputError(f"{path}: not valid JSON ({error})") from None
    if not records or not all(isinstance(record, dict) for record in records):
        raise InputError(f"{path}: a JSON file must hold an array of objects, one for each row")
    rows = [{cells.text(name): as_cell(value) for name, value in record.items()} for record in records]
    return pd.DataFrame(rows, range(1, len(rows) + 1), dtype=object)


def as_cell(value: object) -> object:
    """A nested value as the text that a CSV export would hold."""
    return json.dumps(value, default=str) if isinstance(value, dict | list | tuple) else value


def _rows(content: str, separator: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), len(content)))
    return csv.reader(io.StringIO(content), delimiter=separator, skipinitialspace=True)


def find_header(rows: list[list], expected: Collection[str]) -> tuple[tuple[int, int], int]:
    """The first row with the most expected names and then the most cells, with that score."""
    keys = {cells.key(name) for name in expected if not name.isdecimal()}
    scores = [(len(keys & set(map(cells.key, row))), sum(map(_could_be_name, row))) for row in rows]
    if counts_columns(rows[0]) and not max(scores)[0]:
        return (0, len(rows[0])), 0
    return max(scores), scores.index(max(scores))


def _could_be_name(cell: object) -> bool:
    return isinstance(cell, str) and any(character.isalpha() for character in cell)


def below_header(grid: pd.DataFrame, header_row: int) -> pd.DataFrame:
    header = grid.iloc[header_row]
    sheet = grid.iloc[header_row + 1 :].set_axis([cells.text(name) for name in header], axis=1)
    sheet.index += 1
    # Files that were joined end to end repeat their header.
    named = next((i for i, name in enumerate(sheet.columns) if name), 0)
    suspects = sheet[cells.each(sheet.iloc[:, named], cells.text) == sheet.columns[named]]
    repeats = [
        row for row, *values in suspects.itertuples() if list(map(cells.text, values)) == list(sheet.columns)
    ]
    sheet = sheet.drop(index=repeats)
    sheet.attrs["passed_over"] = {"above the header": header_row, "a repeated header": len(repeats)}
    return sheet
