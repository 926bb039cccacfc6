"""Subjects and blocks that a file's path gives, where its columns do not."""

from pathlib import Path

import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.account import Account
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.files import bids_entities, is_pattern, path_labels
from conflearn.datasets.raw import Raw
from conflearn.errors import InputError


def file_subjects(paths: list[Path]) -> dict[Path, str]:
    """Each file's subject if nothing else names one: its name or, where all have the same, its folders."""
    if len(paths) == 1 or len({path.stem for path in paths}) > 1:
        return {path: path.stem for path in paths}
    shared = set.intersection(*(set(enumerate(path.parts)) for path in paths))
    return {
        path: "_".join(part for place, part in enumerate(path.parts) if (place, part) not in shared)
        for path in paths
    }


def labelled(raw: Raw, descriptor: Descriptor, path: Path, file_subject: str) -> Raw:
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
    return Raw(raw.table.assign(**labels).astype(dict.fromkeys(labels, object)), theirs, raw.session)


def with_files_apart(raw: Raw, files: pd.Series, descriptor: Descriptor, account: Account) -> Raw:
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
    continued = [] if descriptor.split_subject_runs else list(shared.groupby(["subject", "block"]))
    for (subject, block), own in continued[:1]:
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
