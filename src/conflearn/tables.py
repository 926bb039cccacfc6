"""Result tables: TSV with n/a for missing values, safe to open in a spreadsheet."""

import re
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path

import pandas as pd

MISSING = "n/a"
# Text that a spreadsheet would run as a formula, or that would read back as missing, gets a leading
# apostrophe. So does text that starts with one, which keeps the escape reversible.
_NEEDS_ESCAPE = re.compile(r"[=@'\t\r]|[+-](?![\d.]+(e[+-]?\d+)?$)|n/a$")
_TEXT_COLUMNS = (
    "subject",
    "block",
    "modality",
    "note",
    "left_out",
    "level",
    "reference",
    "group",
    "decided_by",
)


def write_table(table: pd.DataFrame, path: str | PathLike, digits: int | None = None) -> None:
    """Write whole or not at all. Numbers keep every digit unless `digits` is given."""
    flags = {name: table[name].astype(int) for name in table.select_dtypes(bool)}
    table = escaped(table).assign(**flags)
    partial = Path(f"{path}.partial")
    partial.parent.mkdir(parents=True, exist_ok=True)
    float_format = f"%.{digits}g" if digits else None
    table.to_csv(
        partial, sep="\t", na_rep=MISSING, index=False, float_format=float_format, lineterminator="\n"
    )
    partial.replace(path)


def escaped(table: pd.DataFrame) -> pd.DataFrame:
    return _map_text(table, lambda text: f"'{text}" if _NEEDS_ESCAPE.match(text) else text)


def read_table(path: str | PathLike, text: Iterable[str] = ()) -> pd.DataFrame:
    """Read what `write_table` wrote. Labels stay text: subject 007 is not subject 7."""
    table = pd.read_csv(
        path,
        sep="\t",
        na_values=[MISSING],
        keep_default_na=False,
        dtype=dict.fromkeys((*_TEXT_COLUMNS, *text), "str"),
        float_precision="round_trip",
        low_memory=False,
    )
    return _map_text(table, lambda text: text.removeprefix("'"))


def read_tables(paths: Iterable[str | PathLike]) -> pd.DataFrame:
    return pd.concat([read_table(path) for path in paths], ignore_index=True)


def records(table: pd.DataFrame) -> list[dict]:
    """One a row, with None for what is missing."""
    return table.astype(object).where(table.notna(), None).to_dict("records")


def table_paths(places: Iterable[str | PathLike]) -> dict[str, Path]:
    """By name: these tables, and those in these folders."""
    found = [sorted(place.glob("*.tsv")) if place.is_dir() else [place] for place in map(Path, places)]
    return {path.stem: path for paths in found for path in paths}


def _map_text(table: pd.DataFrame, change: Callable[[str], str]) -> pd.DataFrame:
    changed = {}
    for name in table.select_dtypes(["object", "str", "category"]):
        renamed = {v: change(v) for v in table[name].unique() if isinstance(v, str) and change(v) != v}
        if renamed:
            changed[name] = table[name].map(lambda value, renamed=renamed: renamed.get(value, value))
    return table.assign(**changed)
