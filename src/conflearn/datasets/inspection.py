"""Show what a raw file holds, as comments above a draft of its descriptor, and try that draft."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflearn.datasets import cells, drafts, sheets, workbooks
from conflearn.datasets.account import Account
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.files import matching_files
from conflearn.datasets.guesses import given
from conflearn.datasets.mat import read_variable
from conflearn.datasets.matfile import Unreadable, load_variables
from conflearn.datasets.matpaths import axes, is_container, is_struct, sample, vector
from conflearn.datasets.readers import check_size
from conflearn.datasets.trials import read_trials
from conflearn.documents import parse_yaml
from conflearn.errors import InputError


def inspect_file(path: Path, encoding: str) -> str:
    """The whole text is valid YAML, so it can be saved as dataset.yaml."""
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    check_size([path])
    suffix = path.suffix.lower()
    if suffix == ".mat":
        listing, draft = _inspect_mat(path)
    elif suffix in workbooks.READERS:
        workbook = workbooks.read_workbook(path, drafts.KNOWN_NAMES)
        if not workbook:
            raise InputError(f"{path}: the workbook is empty")
        listing = [line for name, sheet in workbook.items() for line in _list_sheet(f"Sheet {name!r}", sheet)]
        largest = max(workbook, key=lambda name: workbook[name].size)
        draft = drafts.from_sheet(workbook[largest])
        draft.keys |= {"sheet": largest} if len(workbook) > 1 else {}
    else:
        sheet = sheets.read_text(path, drafts.KNOWN_NAMES, encoding, None)
        listing, draft = _list_sheet(path.name, sheet), drafts.from_sheet(sheet)
        draft.keys |= {"encoding": encoding} if encoding != "utf-8-sig" else {}
    text = drafts.as_yaml(path, draft)
    outcome = [line for sentence in _tried(text, path) for line in textwrap.wrap(sentence, 108)]
    return "\n".join([*_comments(listing), "", *_comments(outcome), "", text])


def _comments(lines: list[str]) -> list[str]:
    return ["# " + "".join(c if c.isprintable() else " " for c in line) for line in lines]


def _tried(text: str, path: Path) -> list[str]:
    account = Account()
    try:
        descriptor = Descriptor.of(parse_yaml(text, "the draft"), Path("the draft"), "draft")
        files = matching_files(path.parent, descriptor.file)
        trials = read_trials(descriptor, files, account)
    except InputError as error:
        return [f"The draft below does not read the file yet: {error}"]
    counts = {
        "file": len(files),
        "subject": trials["subject"].nunique(),
        "block": (trials["trial"] == 1).sum(),
    }
    counts |= {"estimate": trials.get("estimate", pd.Series()).count()}
    counts |= {"confidence rating": trials.get("confidence", pd.Series()).count()}
    counts |= {"choice": trials["choice"].count()} if "choice" in trials else {}
    found = ", ".join(f"{count:,} {name}{'s' * bool(count != 1)}" for name, count in counts.items())
    return [
        f"The draft below reads {found}. {account.summary()}.",
        *account.notes,
        *(f"Warning: {text}" for text in account.warnings),
    ]


def _list_sheet(title: str, sheet: pd.DataFrame) -> list[str]:
    width = min(max(map(len, sheet.columns), default=0), 30)
    return [
        f"{title}: {len(sheet):,} rows",
        *(f"  {name:<{width}}  {_examples(own)}" for name, own in sheet.items() if name),
    ]


def _examples(column: pd.Series) -> str:
    present = given(column)
    distinct = present.unique()
    shown = (f"{v:.4g}" if isinstance(v, float) else cells.text(v)[:18] for v in distinct[:4])
    return f"{len(present):,} given, {len(distinct):,} distinct: {', '.join(shown)}"


def _inspect_mat(path: Path) -> tuple[list[str], drafts.Draft]:
    leaves = {
        found: leaf for name, value in load_variables(path).items() for found, leaf in _leaves(name, value)
    }
    if not leaves:
        raise InputError(f"{path}: the file holds no variables")
    listing = [
        f"{path.name}: [n] is an axis of n elements, shown for the largest; axes of length 1 are left out"
    ]
    vectors = {}
    for name, value in leaves.items():
        values = vector(value.ravel(), letters=value.size > 8) if isinstance(value, np.ndarray) else None
        if values is None:
            listing.append(
                f"  {name}  a {value if isinstance(value, Unreadable) else 'value'} that cannot be read"
            )
            continue
        shape = axes(value)
        listing.append(
            f"  {name}  {' × '.join(map(str, shape)) or 1}  {_examples(pd.Series(values, dtype=object))}"
        )
        vectors[name + "".join(f"[{length}]" for length in shape[:-1])] = values
    name, value = max(leaves.items(), key=lambda leaf: np.size(leaf[1]))
    is_table = (
        "[" not in name
        and np.ndim(value) == 2
        and 1 < value.shape[1] < value.shape[0]
        and value.dtype.kind in "iuf"
    )
    by_paths = drafts.from_paths(vectors, _is_one_of_many(path))
    has_named_columns = {"stimulus", "estimate"} <= by_paths.keys["columns"].keys()
    if is_table and not has_named_columns and len(np.unique(value[np.isfinite(value)])) > 2:
        sheet = read_variable(path, name)
        draft = drafts.from_sheet(sheet)
        return listing + _list_sheet(name, sheet), drafts.Draft(
            {"variable": name} | draft.keys, draft.undecided
        )
    return listing, by_paths


def _is_one_of_many(path: Path) -> bool:
    """As subject01.mat is, beside subject02.mat."""
    alike = [
        each for each in path.parent.iterdir() if re.split(r"\d+", each.name) == re.split(r"\d+", path.name)
    ]
    return len(alike) > 1 or bool(re.match(r"(sub|subj|subject|participant)[-_ ]?\d", path.name.casefold()))


def _leaves(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Each path, through one element of every cell or struct array."""
    if not is_container(value):
        yield name, value
        return
    name += "".join(f"[{length}]" for length in axes(value))
    if is_struct(value):
        for field in value.flat[0]:
            yield from _leaves(f"{name}.{field}", max((each[field] for each in value.flat), key=np.size))
    else:
        yield from _leaves(name, sample(value))
