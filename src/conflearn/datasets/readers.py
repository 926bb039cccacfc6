"""Read a dataset's files, whatever their format, into one table of raw cells with one row a stimulus."""

import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from conflearn.datasets import cells, columns, matrices, sheets, workbooks
from conflearn.datasets.account import STIMULI, Account
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.files import bids_entities, is_pattern, path_labels, verify_checksum
from conflearn.datasets.names import COLUMNS
from conflearn.datasets.raw import PLACE, Raw
from conflearn.datasets.rows import stimulus_rows
from conflearn.errors import InputError

MAX_MEGABYTES = 1000
MAX_FILES = 20_000
RESERVED = re.compile(r"(source|question|number)$|observer_|(irrelevant_)?generative")


def read_files(descriptor: Descriptor, paths: Sequence[Path], account: Account) -> Raw:
    if not paths:
        raise InputError(f"{descriptor.path}: no file matches `file: {descriptor.file}`")
    check_size(paths)
    for path in paths if descriptor.sha256 else ():
        verify_checksum(path, str(descriptor.sha256), path)
    are_arrays = descriptor.matrix or (paths[0].suffix.lower() == ".mat" and not descriptor.variable)
    read = (
        matrices.read_groups(paths, descriptor, account)
        if descriptor.matrix
        else {path: _read_cells(descriptor, path, account) for path in paths}
    )
    stems = _file_subjects(list(read), descriptor)
    parts = {path: _labelled(raw, descriptor, path, stems[path]) for path, raw in read.items()}
    names = dict.fromkeys(name for part in parts.values() for name in part.table)
    for path, part in parts.items():
        if lacking := [name for name in names if name not in part.table]:
            raise InputError(f"{path}: missing column {lacking[0]!r}, which other files have")
    raw = Raw(
        pd.concat([part.table for part in parts.values()], ignore_index=True),
        next(iter(parts.values())).theirs,
    )
    raw = _checked(
        raw if are_arrays else stimulus_rows(raw, descriptor, account), descriptor, paths[0], account
    )
    files = {place: path for path, part in parts.items() for place in part.table[PLACE].unique()}
    return _with_files_apart(raw, raw.table[PLACE].map(files), descriptor, account) if len(parts) > 1 else raw


def frame_cells(descriptor: Descriptor, frame: pd.DataFrame, account: Account) -> Raw:
    """Rows are numbered from 1 in messages."""
    named, place = (
        [name for name in frame.index.names if name is not None and name not in frame],
        "the DataFrame",
    )
    sheet = (frame.reset_index(named) if named else frame).astype(object)
    sheet = sheet.set_axis([cells.text(str(name)) for name in sheet], axis=1).set_axis(
        range(1, len(sheet) + 1)
    )
    raw = _labelled(columns.select(sheet, descriptor, place), descriptor, Path(place), "")
    return _checked(stimulus_rows(raw, descriptor, account), descriptor, place, account)


def _checked(raw: Raw, descriptor: Descriptor, place: object, account: Account) -> Raw:
    if clashes := [name for name in descriptor.conditions if name in COLUMNS or RESERVED.match(name)]:
        raise InputError(
            f"{descriptor.path}: `conditions.{clashes[0]}` is one of the trial table's own names"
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


def _file_subjects(paths: list[Path], descriptor: Descriptor) -> dict[Path, str]:
    """Each file's subject if nothing else names one: its name or, where all have the same, its folders."""
    if len(paths) == 1 or len({path.stem for path in paths}) > 1:
        return {path: path.stem for path in paths}
    shared = set.intersection(*(set(enumerate(path.parts)) for path in paths))
    return {
        path: "_".join(part for place, part in enumerate(path.parts) if (place, part) not in shared)
        for path in paths
    }


def _labelled(raw: Raw, descriptor: Descriptor, path: Path, file_subject: str) -> Raw:
    """With a subject and a block on every row."""
    from_path = path_labels(path, descriptor.file)
    labels = {}
    for name in ("subject", "block"):
        if name in from_path and (name not in raw.table or f"{{{name}}}" in descriptor.file):
            labels[name] = from_path[name]
        elif name in raw.table:
            continue
        elif name == "subject" and is_pattern(descriptor.file):
            labels[name] = file_subject
        # Without blocks, trial numbers that start again will be reported as repeats.
        elif name in descriptor.columns or (
            name == "block"
            and (
                "trial" in raw.table
                or "ses" in bids_entities(path)
                or path.suffix.lower() == ".mat"
                and not descriptor.variable
            )
        ):
            labels[name] = "1"
        else:
            raise InputError(
                f"{path}: missing column {name!r}; set `columns.{name}` to the file's name for it, "
                f"or to null if the file holds a single {name}"
            )
    theirs = {ours: name for ours, name in raw.theirs.items() if ours not in labels}
    return Raw(raw.table.assign(**labels).astype(dict.fromkeys(labels, object)), theirs)


def _with_files_apart(raw: Raw, files: pd.Series, descriptor: Descriptor, account: Account) -> Raw:
    """Where a block's label is in two of a subject's files, BIDS entities such as `ses-` tell them apart."""
    labels = pd.DataFrame({name: cells.each(raw.table[name], cells.text) for name in ("subject", "block")})
    homes = labels.assign(file=files.to_numpy()).drop_duplicates()
    shared = homes[homes.duplicated(["subject", "block"], keep=False)]
    entities = pd.DataFrame([bids_entities(path) for path in homes["file"]], homes.index).drop(
        columns="sub", errors="ignore"
    )
    differing = (
        entities.loc[shared.index]
        .groupby([shared["subject"], shared["block"]])
        .nunique(dropna=False)
        .gt(1)
        .any()
    )
    if differing.any():
        own = entities.loc[:, differing].fillna("")
        prefixes = {
            path: "".join(f"{k}-{v}_" for k, v in row.items())
            for path, (_, row) in zip(homes["file"], own.iterrows(), strict=True)
        }
        blocks = (files.map(prefixes) + labels["block"]).where(labels["block"] != "", "")
        return Raw(raw.table.assign(block=blocks.astype(object)), raw.theirs)
    for (subject, block), own in list(shared.groupby(["subject", "block"]))[:1]:
        account.warn(
            f"Subject {subject}, block {block} goes on from {own['file'].iloc[0]} to {own['file'].iloc[1]}, "
            "and is read "
            "as one block. If these are two, tell them apart with {subject} or {block} in `file`."
        )
    if "subject" not in raw.theirs and not any(
        "subject" in path_labels(path, descriptor.file) for path in homes["file"]
    ):
        for subject, own in homes.drop_duplicates(["subject", "file"]).groupby("subject")["file"]:
            if len(own) > 1:
                account.warn(
                    f"{' and '.join(map(str, own))} have one name, and are read as one subject, {subject}."
                )
    return raw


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
    if suffix in workbooks.READERS:
        name, sheet = _pick_sheet(workbooks.read_workbook(path, expected), descriptor, path)
        place = f"{path}, sheet {name!r}"
    else:
        sheet, place = sheets.read_text(path, expected, descriptor.encoding, descriptor.separator), str(path)
    for reason, count in sheet.attrs.pop("passed_over", {}).items():
        account.pass_over(reason, count)
    raw = columns.select(sheet, descriptor, place)
    if suffix in workbooks.READERS:
        workbooks.refuse_uncomputed(raw)
    return raw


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
