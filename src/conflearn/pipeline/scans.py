"""Which events file each trial's regressors go in."""

import re
from pathlib import PurePosixPath

import pandas as pd

from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.files import bids_entities
from conflearn.datasets.names import EVENTS_FILE
from conflearn.errors import InputError

NUMBERED = re.compile(r"(?:ses-([A-Za-z0-9]+)_)?(?:run-?)?(\d+)")


def events_paths(table: pd.DataFrame, descriptor: Descriptor) -> tuple[pd.Series, str | None]:
    """Each row's path, without a suffix; and what the user should know of how the files are named."""
    if EVENTS_FILE in table:
        origins, notice = table[EVENTS_FILE], None
        stems = origins.map({origin: _as_source(origin) for origin in origins.unique()})
    else:
        by = "run" if descriptor.columns.get("run") else "block"
        origins = "subject " + table["subject"] + f", {by} " + table[by].astype(str)
        stems, notice = _from_labels(table, descriptor, by)
    for stem, sharing in origins.groupby(stems).unique().items():
        if len(sharing) > 1:
            raise InputError(
                f"{descriptor.path}: {sharing[0]} and {sharing[1]} would both be written to "
                f"{stem}_events.tsv, since BIDS allows only letters and digits in a label; rename one under "
                "`labels`"
            )
    _check_one_clock(table, stems, descriptor)
    # BIDS asks a derivative for this label, which also keeps a copy from overwriting the raw events.
    desc = descriptor.regressors.desc or "conflearn"
    return stems.str.replace(r"_desc-[A-Za-z0-9]+$", "", regex=True) + f"_desc-{desc}_events", notice


def _as_source(origin: str) -> str:
    """Its own name and its folders from the subject's on, less a suffix such as `_events`."""
    path = PurePosixPath(origin)
    start = next((i for i, part in enumerate(path.parts[:-1]) if part.startswith("sub-")), None)
    if start is None:
        entities = bids_entities(path)
        folders = [*(f"{key}-{entities[key]}" for key in ("sub", "ses") if key in entities), "func"]
    else:
        folders = list(path.parts[start:-1])
    return "/".join([*folders, re.sub(r"_[A-Za-z0-9]+$", "", path.name.partition(".")[0])])


def _from_labels(table: pd.DataFrame, descriptor: Descriptor, by: str) -> tuple[pd.Series, str | None]:
    """A label that is a number is taken for the run's. No number is made up for any other."""
    task = (
        _label(bids_entities(PurePosixPath(descriptor.file)).get("task", ""))
        or _label(descriptor.name)
        or "task"
    )
    pairs = list(zip(table["subject"], table[by].astype(str), strict=True))
    labels, stems = list(dict.fromkeys(label for _, label in pairs)), {}
    is_numbered = all(map(NUMBERED.fullmatch, labels))
    for subject, label in dict.fromkeys(pairs):
        if not (name := _label(subject.removeprefix("sub-"))) or not _label(label):
            raise InputError(
                f"{descriptor.path}: BIDS allows only letters and digits in a label, which leaves "
                f"{label if name else subject!r} none of its own; rename it under `labels`"
            )
        found = NUMBERED.fullmatch(label) if is_numbered else None
        folders = [f"sub-{name}", f"ses-{found[1]}"] if found and found[1] else [f"sub-{name}"]
        scan = f"run-{found[2]}" if found else f"acq-{_label(label)}"
        stems[subject, label] = "/".join([*folders, "func", "_".join([*folders, f"task-{task}", scan])])
    advice = "name the column of run numbers under `columns.run`"
    notice = None
    if not is_numbered:
        notice = (
            f"The labels {', '.join(labels[:4])} give no run numbers, so each events file has its {by}'s "
            f"name after `acq-`. To pair the files with scans, {advice}."
        )
    elif by == "block":
        notice = f"Each block's number is taken for its run's. If blocks are not scans, {advice}."
    return pd.Series([stems[pair] for pair in pairs], table.index), notice


def _check_one_clock(table: pd.DataFrame, stems: pd.Series, descriptor: Descriptor) -> None:
    spans = table.groupby([stems.rename("stem"), "block"])["onset"].agg(["min", "max"]).reset_index()
    spans = spans.sort_values(["stem", "min"])
    if len(overlapping := spans[spans["min"] <= spans.groupby("stem")["max"].shift()]):
        stem, block = overlapping[["stem", "block"]].iloc[0]
        raise InputError(
            f"{descriptor.path}: the onsets of block {block} overlap another block's in {stem}_events.tsv, "
            "so those are not one scan; if each block is a run, set `columns.run` to the blocks' column"
        )


def _label(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9]", "", text)
