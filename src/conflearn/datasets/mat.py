"""Columns out of MAT variables, by paths such as data[subject].blocks[block].sequence."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.matfile import load_variables
from conflearn.datasets.raw import PLACE, ROW, Raw
from conflearn.errors import InputError

_STEP = re.compile(r"\.?([A-Za-z]\w*)|\[(subject|block|:|[1-9]\d*)\]")
# An index from 0 for subject and block; None where the file has only one, and so no such axis.
Position = dict[str, int | None]


def read_variable(path: Path, variable: str) -> pd.DataFrame:
    """A matrix, with columns named from 1, or a struct of equally long vectors, as a sheet."""
    value = _resolve(load_variables(path), variable, {}, f"{path}: `variable`")
    if isinstance(value, np.ndarray) and value.ndim == 2:
        value = {str(i + 1): column for i, column in enumerate(value.T)}
    vectors = {name: _vector(item) for name, item in value.items()} if isinstance(value, dict) else {}
    if not vectors:
        raise InputError(f"{path}: {variable} is not a matrix or a struct; give `columns` as paths instead")
    length = max(len(vector) for vector in vectors.values())
    columns = {
        name: v if len(v) == length else v.repeat(length)
        for name, v in vectors.items()
        if len(v) in (1, length)
    }
    return pd.DataFrame(columns, index=range(1, length + 1))


def read_paths(path: Path, descriptor: Descriptor) -> Raw:
    variables = load_variables(path)
    paths = {ours: name for ours, name in (descriptor.columns | descriptor.conditions).items() if name}
    if "stimulus" not in paths or not _STEP.match(paths["stimulus"]):
        raise InputError(
            f"{path}: set `variable` to a matrix, or `columns.stimulus` to a path such as "
            "data[subject].seq[block]; "
            f"the file holds {', '.join(variables)}"
        )
    steps = _steps(paths["stimulus"], f"{path}: `columns.stimulus`")
    try:
        positions = list(_positions(variables, steps, {}))
    except LookupError as error:
        raise InputError(f"{path}: `columns.stimulus`: {paths['stimulus']}: {error.args[0]}") from None
    blocks = [_read_block(variables, paths, position, descriptor, path) for position in positions]
    if not blocks:
        raise InputError(f"{path}: `columns.stimulus`: {paths['stimulus']} holds no stimuli")
    return Raw(pd.concat(blocks, ignore_index=True), paths)


def _read_block(
    variables: dict, paths: dict[str, str], position: Position, descriptor: Descriptor, path: Path
) -> pd.DataFrame:
    labels = {name: (index or 0) + 1 for name, index in position.items()}
    place = ", ".join([str(path), *(f"{name} {label}" for name, label in labels.items())])

    def fetch(section: str, ours: str, name: str) -> np.ndarray:
        vector = _vector(_resolve(variables, name, position, f"{place}: `{section}.{ours}`"))
        if vector.ndim > 1:
            raise InputError(
                f"{place}: `{section}.{ours}`: {name} has shape {vector.shape}; index it down to a vector"
            )
        return vector

    vectors = {ours: fetch("columns", ours, name) for ours, name in paths.items()}
    if len(vectors["stimulus"]) == 1:  # a character array, such as 'ABBA'
        vectors["stimulus"] = np.array(list(str(vectors["stimulus"][0])), dtype=object)
    n = len(vectors["stimulus"])
    for ours, name in descriptor.stored_apart.items():
        trials = fetch("stored_apart", ours, name)
        values = vectors.get(ours, np.ones(len(trials)))
        vectors[ours] = _spread(
            values, trials, n, descriptor.first_trial != 0, f"{place}: `stored_apart.{ours}`"
        )
    for ours, vector in vectors.items():
        is_label = ours in ("subject", "block", "modality", *descriptor.conditions)
        if len(vector) != n and not (is_label and len(vector) == 1):
            raise InputError(
                f"{place}: {paths[ours]} has {len(vector)} values for {n} stimuli; if they belong to some "
                f"trials only, name the variable with those trial numbers in `stored_apart.{ours}`"
            )
    columns = {ours: vector if len(vector) == n else vector.repeat(n) for ours, vector in vectors.items()}
    block = pd.DataFrame({**labels, **columns, PLACE: place, ROW: np.arange(1, n + 1)})
    # A matrix pads its shorter blocks with NaN.
    filled = (
        block[[ours for ours in ("stimulus", "estimate", "confidence") if ours in block]].notna().any(axis=1)
    )
    return block[filled[::-1].cummax()[::-1]]


def _spread(values: np.ndarray, trials: np.ndarray, n: int, from_one: bool, origin: str) -> np.ndarray:
    """Put values that were stored apart on their trials."""
    if len(values) != len(trials):
        raise InputError(f"{origin}: {len(trials)} trial numbers for {len(values)} values")
    given = pd.notna(trials)
    index = pd.to_numeric(trials[given], errors="coerce") - from_one
    bad = ~np.isin(index, np.arange(n)) | pd.Series(index).duplicated().to_numpy()
    if bad.any():
        raise InputError(
            f"{origin}: trial {trials[given][bad][0]} is repeated, or not among the block's {n} stimuli; "
            "set `first_trial: 0` if trials count from 0"
        )
    spread = np.full(n, np.nan, dtype=object)
    spread[index.astype(int)] = values[given]
    return spread


def _vector(value: Any) -> np.ndarray:
    if isinstance(value, np.ndarray):
        return np.atleast_1d(value.squeeze()) if value.size else np.array([])
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, dict | list) or np.size(item) > 1 for item in items):
        return np.empty((len(items), 0))  # nested: callers refuse anything with two axes
    return np.array([item if np.size(item) and item is not None else np.nan for item in items], dtype=object)


def _steps(path: str, origin: str) -> list[str]:
    if _STEP.sub("", path):
        raise InputError(f"{origin}: {path!r} is not a path; use .field, [subject], [block], [3] and [:]")
    return [f".{field}" if field else index for field, index in _STEP.findall(path)]


def _resolve(variables: dict, path: str, position: Position, origin: str) -> Any:
    try:
        return _follow(variables, _steps(path, origin), position)
    except LookupError as error:
        raise InputError(f"{origin}: {path}: {error.args[0]}") from None


def _follow(node: Any, steps: list[str], position: Position) -> Any:
    if not steps:
        return node
    step, rest = steps[0], steps[1:]
    if step == ":":
        items = [_follow(_item(node, i), rest, position) for i in range(element_count(node))]
        return np.array(items) if isinstance(node, np.ndarray) else items
    if isinstance(node, np.ndarray) and not node.size:  # an empty cell: a block that was never run
        return node
    if step.startswith("."):
        if not isinstance(node, dict) or step[1:] not in node:
            there = f"there is {', '.join(node)}" if isinstance(node, dict) else "this is not a struct"
            raise LookupError(f"no field {step[1:]!r}; {there}")
        return _follow(node[step[1:]], rest, position)
    if not step.isdigit() and step not in position:
        raise LookupError(f"[{step}] must be in `columns.stimulus` too")
    index = int(step) - 1 if step.isdigit() else position[step]
    return _follow(node if index is None else _item(node, index), rest, position)


def element_count(node: Any) -> int:
    if isinstance(node, dict):
        lengths = {len(field) if isinstance(field, list) else 0 for field in node.values()}
        return lengths.pop() if len(lengths) == 1 else 0
    return len(node) if isinstance(node, list) or np.ndim(node) else 0


def _item(node: Any, index: int) -> Any:
    if index >= element_count(node):
        raise LookupError(f"no element {index + 1} in an array of {element_count(node)}")
    return {name: field[index] for name, field in node.items()} if isinstance(node, dict) else node[index]


def _positions(variables: dict, steps: list[str], position: Position) -> Iterator[Position]:
    """Each subject and block for which the steps lead to a sequence."""
    open_steps = [i for i, step in enumerate(steps) if step in ("subject", "block") and step not in position]
    if not open_steps:
        sequence = _follow(variables, steps, position)
        if (len(sequence) if isinstance(sequence, str) else len(_vector(sequence))) > 1:
            yield position
        return
    step, before = steps[open_steps[0]], steps[: open_steps[0]]
    length = element_count(_follow(variables, ["1" if each == ":" else each for each in before], position))
    found = [each for i in range(length) for each in _positions(variables, steps, position | {step: i})]
    yield from found or _positions(variables, steps, position | {step: None})
