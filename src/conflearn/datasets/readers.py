"""Read a dataset's files, whatever their format, into one table of raw cells with one row a stimulus."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from conflearn.datasets import cells, columns, matrices, sheets, workbooks
from conflearn.datasets.account import STIMULI, Account, listed
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.file_labels import file_subjects, labelled, with_files_apart
from conflearn.datasets.files import bids_entities, verify_checksum
from conflearn.datasets.names import COLUMNS, EVENTS_FILE
from conflearn.datasets.raw import EMPTY, PLACE, Raw
from conflearn.datasets.repeated_files import warn_of_strays, without_copies
from conflearn.datasets.rows import stimulus_rows
from conflearn.datasets.sessions import Session, tell_of_sessions
from conflearn.errors import InputError

MAX_MEGABYTES = 1000
MAX_FILES = 20_000
RESERVED = re.compile(r"(source|question|number|events_file)$|observer_|(irrelevant_)?generative")


def kept_files(descriptor: Descriptor, paths: Sequence[Path], account: Account) -> dict[Path, Raw]:
    """Each file's cells, but for a file that repeats another."""
    if not paths:
        raise InputError(f"{descriptor.path}: no file matches `file: {descriptor.file}`")
    check_size(paths)
    for path in paths if descriptor.sha256 else ():
        verify_checksum(path, str(descriptor.sha256), path)
    if descriptor.matrix:
        read = matrices.read_groups(paths, descriptor, account)
    else:
        read = {path: _read_cells(descriptor, path, account) for path in paths}
    for path, raw in read.items():
        if raw.session and raw.session.is_simulated and not descriptor.simulated:
            raise InputError(
                f"{path}: its column `source` says that it is of a simulated subject, who must not count as "
                "a person; move it out of this folder or, if all are simulated, set `source: simulated`"
            )
    stems = file_subjects(list(read))
    parts = {path: labelled(raw, descriptor, path, stems[path]) for path, raw in read.items()}
    return without_copies(parts, descriptor, account) if len(parts) > 1 else parts


def read_files(descriptor: Descriptor, paths: Sequence[Path], account: Account) -> Raw:
    parts = kept_files(descriptor, paths, account)
    warn_of_strays(descriptor, paths, account)
    if not descriptor.renumber_subjects:  # which hides the names that these would give
        tell_of_sessions([part.session for part in parts.values() if part.session], account)
    raw = _stacked(_with_events_files(parts, descriptor))
    if EMPTY in raw.table:  # a sheet; an array has a stimulus on every row already
        raw = stimulus_rows(raw, descriptor, account)
    raw = _checked(raw, descriptor, paths[0], account)
    if len(parts) == 1:
        return raw
    files = raw.table[PLACE].map(
        {place: path for path, part in parts.items() for place in part.table[PLACE].unique()}
    )
    if not descriptor.where and (unused := parts.keys() - set(files.unique())):
        account.warn(f"No stimulus was found in {listed(sorted(map(str, unused)))}.")
    return with_files_apart(raw, files, descriptor, account)


def _with_events_files(parts: dict[Path, Raw], descriptor: Descriptor) -> dict[Path, Raw]:
    """A BIDS file's regressors take its name, unless runs are named otherwise or subjects' ids are hidden."""
    is_wanted = descriptor.columns.get("onset") and not (
        descriptor.columns.get("run") or descriptor.renumber_subjects
    )
    if not (is_wanted and all({"sub", "task"} <= bids_entities(Path(path.name)).keys() for path in parts)):
        return parts
    folder = descriptor.path.parent.absolute()
    return {
        path: Raw(
            raw.table.assign(**{EVENTS_FILE: Path(os.path.relpath(path, folder)).as_posix()}), raw.theirs
        )
        for path, raw in parts.items()
    }


def _stacked(parts: dict[Path, Raw]) -> Raw:
    names = dict.fromkeys(name for part in parts.values() for name in part.table)
    for path, part in parts.items():
        if lacking := [name for name in names if name not in part.table]:
            raise InputError(f"{path}: missing column {lacking[0]!r}, which other files have")
    table = pd.concat([part.table for part in parts.values()], ignore_index=True)
    return Raw(table, next(iter(parts.values())).theirs)


def frame_cells(descriptor: Descriptor, frame: pd.DataFrame, account: Account) -> Raw:
    """Rows are numbered from 1 in messages."""
    named = [name for name in frame.index.names if name is not None and name not in frame]
    place = "the DataFrame"
    sheet = (frame.reset_index(named) if named else frame).apply(
        lambda column: column.map(sheets.as_cell) if column.dtype == object else column
    )
    sheet = sheet.astype(object)
    sheet = sheet.set_axis([cells.text(str(name)) for name in sheet], axis=1).set_axis(
        range(1, len(sheet) + 1)
    )
    raw = labelled(columns.select(sheet, descriptor, place), descriptor, Path(place), "")
    return _checked(stimulus_rows(raw, descriptor, account), descriptor, place, account)


def _checked(raw: Raw, descriptor: Descriptor, place: object, account: Account) -> Raw:
    for name in descriptor.factors:
        if (name in COLUMNS or RESERVED.match(name)) and descriptor.setting(name) != "conditions.modality":
            raise InputError(
                f"{descriptor.path}: `{descriptor.setting(name)}` is one of the trial table's own names"
            )
    if raw.table.empty:
        filters = "; check `where` and `rows`" if descriptor.where or descriptor.rows else ""
        raise InputError(f"{place}: no row holds a stimulus{filters}")
    account.rows[STIMULI] += len(raw.table)
    return raw


def check_size(paths: Sequence[Path]) -> None:
    megabytes = sum(path.stat().st_size for path in paths) / 1e6
    if len(paths) > MAX_FILES or megabytes > MAX_MEGABYTES:
        raise InputError(
            f"{paths[0]}: {len(paths):,} file(s) of {megabytes:,.0f} MB pass the limit of "
            f"{MAX_FILES:,} files and {MAX_MEGABYTES:,} MB; split the dataset"
        )


def _read_cells(descriptor: Descriptor, path: Path, account: Account) -> Raw:
    suffix, expected = path.suffix.lower(), columns.expected_headers(descriptor)
    if descriptor.stored_apart and (suffix != ".mat" or descriptor.variable):
        raise InputError(f"{descriptor.path}: `stored_apart` is for MAT files whose `columns` are paths")
    if suffix == ".mat":
        from conflearn.datasets import mat  # scipy.io and h5py are slow to import

        if descriptor.variable:
            return columns.select(mat.read_variable(path, descriptor.variable), descriptor, str(path))
        if descriptor.where or descriptor.rows:
            raise InputError(f"{descriptor.path}: in a MAT file, `where` and `rows` need `variable`")
        return mat.read_paths(path, descriptor, account)
    sheet, place = read_sheet(descriptor, path, expected)
    for reason, count in sheet.attrs.pop("passed_over", {}).items():
        account.pass_over(reason, count)
    raw = columns.select(sheet, descriptor, place)
    if suffix in workbooks.READERS:
        workbooks.refuse_uncomputed(raw)
    return replace(raw, session=Session.of(sheet))


def read_sheet(descriptor: Descriptor, path: Path, expected: Sequence[str]) -> tuple[pd.DataFrame, str]:
    """Its cells, and what messages call it."""
    if path.suffix.lower() in workbooks.READERS:
        name, sheet = _pick_sheet(workbooks.read_workbook(path, expected), descriptor, path)
        return sheet, f"{path}, sheet {name!r}"
    return sheets.read_text(path, expected, descriptor.encoding, descriptor.separator), str(path)


def _pick_sheet(
    workbook: dict[str, pd.DataFrame], descriptor: Descriptor, path: Path
) -> tuple[str, pd.DataFrame]:
    if descriptor.sheet:
        names = cells.best_matches(descriptor.sheet, workbook)
    else:
        (stimulus,) = descriptor.named_columns.get("stimulus") or ("stimulus",)
        names = [
            name for name, sheet in workbook.items() if cells.best_matches(stimulus, sheet.columns)
        ] or list(workbook)
    if len(names) != 1:
        raise InputError(f"{path}: set `sheet` to the one that holds the data; it has: {', '.join(workbook)}")
    return names[0], workbook[names[0]]
