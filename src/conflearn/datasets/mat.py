"""A MAT file as raw cells: one matrix or struct as a sheet, or a path for each column."""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.account import Account
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.matfile import load_variables
from conflearn.datasets.matpaths import Position, axes, is_container, is_struct, steps_of, vector, walk
from conflearn.datasets.raw import PLACE, ROW, Raw, without_padding
from conflearn.errors import InputError


def read_variable(path: Path, variable: str) -> pd.DataFrame:
    """A matrix, with columns named from 1, or a struct of equally long vectors, as a sheet."""
    ((_, value),) = _resolve(load_variables(path), variable, {}, f"{path}: `variable`")
    if isinstance(value, dict) or is_struct(value):
        names = value if isinstance(value, dict) else value.flat[0]
        fields = {
            name: next(walk(value, [f".{name}"], {}, False))[1] if is_struct(value) else value[name]
            for name in names
        }
    elif isinstance(value, np.ndarray) and value.ndim == 2 and value.size and not is_container(value):
        fields = {str(i + 1): column for i, column in enumerate(value.T)}
    else:
        raise InputError(f"{path}: {variable} is not a matrix or a struct; give `columns` as paths instead")
    lengths = Counter(len(own) for own in map(vector, fields.values()) if own is not None and len(own) > 1)
    length = max(lengths, key=lambda n: (lengths[n], n), default=1)
    vectors = {name: vector(item, letters=np.size(item) == length) for name, item in fields.items()}
    columns = {
        name: np.resize(own, length)
        for name, own in vectors.items()
        if own is not None and len(own) in (1, length)
    }
    return pd.DataFrame(columns, index=range(1, length + 1), dtype=object)


def read_paths(path: Path, descriptor: Descriptor, account: Account) -> Raw:
    variables = load_variables(path)
    if any(len(names) > 1 for names in descriptor.named_columns.values()):
        raise InputError(f"{descriptor.path}: in a MAT file, a label from several columns needs `variable`")
    paths = {ours: names[0] for ours, names in descriptor.named_columns.items() if names}
    if not paths.get("stimulus", "")[:1].isalpha():
        raise InputError(
            f"{path}: set `variable` to a matrix, or `columns.stimulus` to a path such as "
            f"data[subject].seq[block]; the file holds {', '.join(variables)}"
        )
    origin, blocks = f"{path}: `columns.stimulus`", []
    for position, value in _resolve(variables, paths["stimulus"], {}, origin, is_sequence=True):
        if len(stimuli := _vector(value, paths["stimulus"], origin, letters=True)):
            blocks.append(
                without_padding(_block(variables, paths, position, stimuli, descriptor, path), account)
            )
    if not blocks:
        raise InputError(f"{origin}: {paths['stimulus']} holds no stimuli")
    return Raw(pd.concat(blocks, ignore_index=True), paths)


def _resolve(
    variables: dict, path: str, position: Position, origin: str, is_sequence: bool = False
) -> list[tuple[Position, Any]]:
    try:
        return list(walk(variables, steps_of(path), position, is_sequence))
    except LookupError as error:
        raise InputError(f"{origin}: {path}: {error.args[0]}") from None


def _vector(value: Any, path: str, origin: str, letters: bool = False) -> np.ndarray:
    values = vector(value, letters)
    if values is None:
        what = f"has shape {axes(value)}" if isinstance(value, np.ndarray) else "is a struct"
        raise InputError(f"{origin}: {path} {what}; index it down to a vector")
    return values


def _block(
    variables: dict,
    paths: dict[str, str],
    position: Position,
    stimuli: np.ndarray,
    descriptor: Descriptor,
    path: Path,
) -> pd.DataFrame:
    labels, n = {name: index.at + 1 for name, index in position.items()}, len(stimuli)
    place = ", ".join([str(path), *(f"{name} {label}" for name, label in labels.items())])

    def fetch(setting: str, name: str) -> np.ndarray:
        ((_, value),) = _resolve(variables, name, position, f"{place}: `{setting}`")
        return _vector(value, name, f"{place}: `{setting}`")

    vectors = {
        ours: stimuli if ours == "stimulus" else fetch(f"columns.{ours}", name)
        for ours, name in paths.items()
    }
    for ours, name in descriptor.stored_apart.items():
        trials, origin = fetch(f"stored_apart.{ours}", name), f"{place}: `stored_apart.{ours}`"
        vectors[ours] = _spread(
            vectors.get(ours, np.ones(len(trials))), trials, n, descriptor.first_trial != 0, origin
        )
    for ours, values in vectors.items():
        is_label = ours in ("subject", "block", "modality", *descriptor.factors)
        if len(values) != n and not (is_label and len(values) == 1):
            raise InputError(
                f"{place}: {paths[ours]} has {len(values)} values for {n} stimuli; if they belong to some "
                f"trials only, name the variable with those trial numbers in `stored_apart.{ours}`"
            )
    columns = {ours: np.resize(values, n) for ours, values in vectors.items()}
    return pd.DataFrame({**labels, **columns, PLACE: place, ROW: np.arange(1, n + 1)})


def _spread(values: np.ndarray, trials: np.ndarray, n: int, from_one: bool, origin: str) -> np.ndarray:
    """Put values that were stored apart on their trials."""
    if len(values) != len(trials):
        raise InputError(f"{origin}: {len(trials)} trial numbers for {len(values)} values")
    given = pd.notna(trials)
    index = pd.to_numeric(trials[given], errors="coerce") - from_one
    bad = ~np.isin(index, np.arange(n)) | pd.Series(index).duplicated().to_numpy()
    if bad.any():
        raise InputError(
            f"{origin}: trial {cells.text(trials[given][bad][0])} is repeated, or not among the block's {n} "
            "stimuli; set `first_trial: 0` if trials count from 0"
        )
    spread = np.full(n, np.nan, dtype=object)
    spread[index.astype(int)] = values[given]
    return spread
