"""Read a dataset's files, whatever their format, into one table of raw cells."""

import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from conflearn.datasets import cells, columns, sheets
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.files import is_pattern, path_labels, verify_checksum
from conflearn.datasets.names import COLUMNS
from conflearn.datasets.raw import Raw
from conflearn.errors import InputError

MAX_MEGABYTES = 1000
MAX_FILES = 20_000
RESERVED = re.compile(r"(source|question|number)$|observer_|(irrelevant_)?generative")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")  # the last two, so that they get advice to save as xlsx


def read_files(descriptor: Descriptor, paths: Sequence[Path]) -> Raw:
    if not paths:
        raise InputError(f"{descriptor.path}: no file matches `file: {descriptor.file}`")
    check_size(paths)
    parts = [_read_file(descriptor, path) for path in paths]
    names = dict.fromkeys(name for part in parts for name in part.table)
    for path, part in zip(paths, parts, strict=True):
        if lacking := [name for name in names if name not in part.table]:
            raise InputError(f"{path}: missing column {lacking[0]!r}, which other files have")
    return _checked(
        Raw(pd.concat([part.table for part in parts], ignore_index=True), parts[0].theirs),
        descriptor,
        paths[0],
    )


def frame_cells(descriptor: Descriptor, frame: pd.DataFrame) -> Raw:
    """Rows are numbered from 1 in messages."""
    named = [name for name in frame.index.names if name is not None and name not in frame]
    sheet = (frame.reset_index(named) if named else frame).astype(object)
    sheet = sheet.set_axis([cells.text(str(name)) for name in sheet], axis=1).set_axis(
        range(1, len(sheet) + 1)
    )
    place = "the DataFrame"
    return _checked(
        _labelled(columns.select(sheet, descriptor, place), descriptor, Path(place)), descriptor, place
    )


def _checked(raw: Raw, descriptor: Descriptor, place: object) -> Raw:
    if clashes := [name for name in descriptor.conditions if name in COLUMNS or RESERVED.match(name)]:
        raise InputError(
            f"{descriptor.path}: `conditions.{clashes[0]}` is one of the trial table's own names"
        )
    if raw.table.empty:
        filters = "; check `where` and `rows`" if descriptor.where or descriptor.rows else ""
        raise InputError(f"{place}: no row holds a stimulus{filters}")
    return raw


def check_size(paths: Sequence[Path]) -> None:
    megabytes = sum(path.stat().st_size for path in paths) / 1e6
    if len(paths) > MAX_FILES or megabytes > MAX_MEGABYTES:
        raise InputError(
            f"{paths[0]}: {len(paths):,} file(s) of {megabytes:,.0f} MB pass the limit of "
            f"{MAX_FILES:,} files and {MAX_MEGABYTES:,} MB; split the dataset"
        )


def _read_file(descriptor: Descriptor, path: Path) -> Raw:
    if descriptor.sha256:
        verify_checksum(path, descriptor.sha256, path)
    return _labelled(_read_cells(descriptor, path), descriptor, path)


def _labelled(raw: Raw, descriptor: Descriptor, path: Path) -> Raw:
    """With a subject and a block on every row."""
    from_path = path_labels(path, descriptor.file)
    labels = {
        name: label
        for name, label in from_path.items()
        if name not in raw.table or f"{{{name}}}" in descriptor.file
    }
    for name in ("subject", "block"):
        if name in raw.table or name in labels:
            continue
        if name == "subject" and is_pattern(descriptor.file):
            labels[name] = path.stem
        # Without blocks, trial numbers that start again will be reported as repeats.
        elif name in descriptor.columns or (
            name == "block"
            and ("trial" in raw.table or path.suffix.lower() == ".mat" and not descriptor.variable)
        ):
            labels[name] = "1"
        else:
            raise InputError(
                f"{path}: missing column {name!r}; set `columns.{name}` to the file's name for it, "
                f"or to null if the file holds a single {name}"
            )
    return Raw(raw.table.assign(**labels), raw.theirs)


def _read_cells(descriptor: Descriptor, path: Path) -> Raw:
    suffix, expected = path.suffix.lower(), columns.expected_headers(descriptor)
    if descriptor.stored_apart and (suffix != ".mat" or descriptor.variable):
        raise InputError(f"{descriptor.path}: `stored_apart` is for MAT files whose `columns` are paths")
    if suffix == ".mat":
        from conflearn.datasets import mat  # pymatreader and h5py are slow to import

        if descriptor.variable:
            return columns.select(mat.read_variable(path, descriptor.variable), descriptor, str(path))
        if descriptor.where or descriptor.rows:
            raise InputError(f"{descriptor.path}: in a MAT file, `where` and `rows` need `variable`")
        return mat.read_paths(path, descriptor)
    if suffix in WORKBOOKS:
        name, sheet = _pick_sheet(sheets.read_workbook(path, expected), descriptor, path)
        return columns.select(sheet, descriptor, f"{path}, sheet {name!r}")
    sheet = sheets.read_text(path, expected, descriptor.encoding, descriptor.separator)
    return columns.select(sheet, descriptor, str(path))


def _pick_sheet(
    workbook: dict[str, pd.DataFrame], descriptor: Descriptor, path: Path
) -> tuple[str, pd.DataFrame]:
    if descriptor.sheet:
        names = [name for name in workbook if cells.key(name) == cells.key(descriptor.sheet)]
    else:
        stimulus = cells.key(descriptor.columns.get("stimulus") or "stimulus")
        names = [
            name for name, sheet in workbook.items() if stimulus in map(cells.key, sheet.columns)
        ] or list(workbook)
    if len(names) != 1:
        raise InputError(f"{path}: set `sheet` to the one that holds the data; it has: {', '.join(workbook)}")
    return names[0], workbook[names[0]]
