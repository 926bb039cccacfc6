"""Text files without a header, each a matrix of one column's values by trial and block."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from conflearn.datasets import cells, sheets
from conflearn.datasets.account import Account
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.files import path_labels
from conflearn.datasets.raw import PLACE, ROW, Raw, without_padding
from conflearn.errors import InputError


def read_groups(paths: Sequence[Path], descriptor: Descriptor, account: Account) -> dict[Path, Raw]:
    """Join the files whose paths differ in {column} alone. Each group goes by its stimuli's file."""
    theirs = {ours: names[0] for ours, names in descriptor.named_columns.items() if names}
    groups: dict[tuple, dict[str, Path]] = {}
    for path in paths:
        labels = path_labels(path, descriptor.file)
        if (column := labels.pop("column")) in theirs.values():
            groups.setdefault((*labels.values(), "".join(str(path).rsplit(column, 1))), {})[column] = path
    if "stimulus" not in theirs or not groups:
        raise InputError(
            f"{descriptor.path}: set `columns.stimulus` to what {{column}} is in the stimuli's file name"
        )
    read = {}
    for files in groups.values():
        if absent := [name for name in theirs.values() if name not in files]:
            raise InputError(
                f"{next(iter(files.values()))}: has no file beside it whose {{column}} is {absent[0]!r}"
            )
        own = {ours: files[name] for ours, name in theirs.items()}
        read[own["stimulus"]] = Raw(_table(own, descriptor, account), theirs)
    return read


def _table(files: dict[str, Path], descriptor: Descriptor, account: Account) -> pd.DataFrame:
    grids = {ours: _matrix(path, descriptor) for ours, path in files.items()}
    shape, blocks = grids["stimulus"].shape, []
    if misshapen := [ours for ours, grid in grids.items() if grid.shape != shape]:
        ours = misshapen[0]
        raise InputError(
            f"{files[ours]}: has {grids[ours].shape} trials and blocks, but {files['stimulus']} has {shape}"
        )
    for block in range(shape[1]):
        marks = {
            "block": block + 1,
            PLACE: f"{files['stimulus']}, block {block + 1}",
            ROW: np.arange(shape[0]) + 1,
        }
        blocks.append(
            without_padding(
                pd.DataFrame(marks | {ours: grid[:, block] for ours, grid in grids.items()}), account
            )
        )
    return pd.concat(blocks, ignore_index=True)


def _matrix(path: Path, descriptor: Descriptor) -> np.ndarray:
    """[trial, block]."""
    content = sheets.decoded(path, descriptor.encoding)
    marks = "\t;" if descriptor.decimal == "," else "\t;,"
    separator = descriptor.separator or next((mark for mark in marks if mark in content), None)
    rows = [
        line.split(separator if separator != " " else None)
        for line in content.splitlines()
        if cells.text(line)
    ]
    for number, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"{path}, row {number}: has {len(row)} values where the first has {len(rows[0])}; write NaN "
                "for a missing one"
            )
    grid = np.array(rows, dtype=object)
    return grid if descriptor.matrix == "trials_by_blocks" else grid.T
