"""Show what a raw file holds, as comments above a draft of its descriptor."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflearn.datasets import cells, drafts, sheets
from conflearn.datasets.mat import element_count, read_variable
from conflearn.datasets.matfile import load_variables
from conflearn.datasets.readers import WORKBOOKS, check_size
from conflearn.errors import InputError


def inspect_file(path: Path, encoding: str) -> str:
    """The whole text is valid YAML, so it can be saved as dataset.yaml."""
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    check_size([path])
    suffix = path.suffix.lower()
    if suffix == ".mat":
        listing, draft = _inspect_mat(path)
    elif suffix in WORKBOOKS:
        workbook = sheets.read_workbook(path, drafts.KNOWN_NAMES)
        if not workbook:
            raise InputError(f"{path}: the workbook is empty")
        listing = [line for name, sheet in workbook.items() for line in _list_sheet(f"Sheet {name!r}", sheet)]
        largest = max(workbook, key=lambda name: workbook[name].size)
        draft = drafts.from_sheet(workbook[largest]) | ({"sheet": largest} if len(workbook) > 1 else {})
    else:
        sheet = sheets.read_text(path, drafts.KNOWN_NAMES, encoding, None)
        listing = _list_sheet(path.name, sheet)
        draft = drafts.from_sheet(sheet) | ({"encoding": encoding} if encoding != "utf-8-sig" else {})
    comments = ["# " + "".join(c if c.isprintable() else " " for c in line) for line in listing]
    return "\n".join([*comments, "", drafts.as_yaml(path, draft)])


def _list_sheet(title: str, sheet: pd.DataFrame) -> list[str]:
    lines = [f"{title}: {len(sheet):,} rows"]
    width = min(max(map(len, sheet.columns), default=0), 30)
    for name, column in sheet.items():
        if name:
            lines.append(f"  {name:<{width}}  {_examples(column)}")
    return lines


def _examples(column: pd.Series) -> str:
    given = drafts.given(column)
    distinct = given.unique()
    shown = (f"{v:.4g}" if isinstance(v, float) else cells.text(v)[:18] for v in distinct[:4])
    return f"{len(given):,} given, {len(distinct):,} distinct: {', '.join(shown)}"


def _inspect_mat(path: Path) -> tuple[list[str], dict[str, Any]]:
    leaves = [leaf for name, value in load_variables(path).items() for leaf in _leaves(name, value)]
    if not leaves:
        raise InputError(f"{path}: the file holds no variables")
    listing = [f"{path.name}: [n] is an axis of n elements, shown for its first; axes of length 1 vanish"]
    for name, value in leaves:
        shape = " × ".join(map(str, np.shape(value))) or type(value).__name__
        listing.append(f"  {name}  {shape}  {_examples(pd.Series(np.ravel(value), dtype=object))}")
    name, value = max(leaves, key=lambda leaf: np.size(leaf[1]))
    is_table = np.ndim(value) == 2 and np.shape(value)[0] > np.shape(value)[1]
    if "[" not in name and is_table and len(np.unique(value[~pd.isna(value)])) > 2:
        sheet = read_variable(path, name)
        return listing + _list_sheet(name, sheet), {"variable": name} | drafts.from_sheet(sheet)
    return listing, drafts.from_paths(leaves)


def _leaves(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Each path, through the first element of every cell or struct array."""
    count = element_count(value)
    if isinstance(value, dict):
        for field, item in value.items():
            yield from (
                _leaves(f"{name}[{count}].{field}", item[0]) if count else _leaves(f"{name}.{field}", item)
            )
    elif isinstance(value, list) and any(
        isinstance(item, dict | list) or np.size(item) > 1 for item in value
    ):
        yield from _leaves(f"{name}[{count}]", value[0])
    else:
        yield (
            name,
            np.array([i for i in value if np.size(i)], dtype=object) if isinstance(value, list) else value,
        )
