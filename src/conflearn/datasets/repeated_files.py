"""Among a dataset's files, find those that repeat another, and those that its pattern misses."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from conflearn.datasets import cells
from conflearn.datasets.account import Account, listed
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.files import is_pattern, matching_files, path_labels
from conflearn.datasets.raw import EMPTY, PLACE, ROW, Raw

SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def without_copies(parts: dict[Path, Raw], descriptor: Descriptor, account: Account) -> dict[Path, Raw]:
    """Keeps the fuller of two files that begin alike, or that are of one person from a recruitment site."""
    alike: dict[tuple, list[Raw]] = defaultdict(list)  # by their paths' labels and their first rows
    of_person: dict[str, Path] = {}
    repeated, other_sessions = set(), set()
    for path in sorted(parts, key=lambda path: _precedence(path, parts[path])):
        raw = parts[path]
        fuller = alike[(*path_labels(path, descriptor.file).items(), *_rows(raw, 1))]
        if any(_is_start_of(raw, each) for each in fuller):
            repeated.add(path)
            account.pass_over("in a file that another repeats in full", len(raw.table))
            continue
        fuller.append(raw)
        person = raw.session.recruit_id if raw.session else ""
        if person and of_person.setdefault(person, path) != path:
            other_sessions.add(path)
            account.pass_over("from a person's other session", len(raw.table))
            account.warn(
                f"{of_person[person].name} and {path.name} are two sessions of one person. Only the former, "
                "which is the fuller or else the earlier, is used."
            )
    if repeated:
        account.note(
            f"{len(repeated)} file(s) hold nothing that a fuller or equal file lacks, and were passed over: "
            f"{listed(sorted(path.name for path in repeated))}."
        )
    return {path: raw for path, raw in parts.items() if path not in repeated and path not in other_sessions}


def _precedence(path: Path, raw: Raw) -> tuple[int, str, int]:
    """The fuller, then the earlier, and then the shorter name, since a copy's gains an ending."""
    rows = len(raw.table) - (raw.table[EMPTY].sum() if EMPTY in raw.table else 0)
    return -rows, raw.session.started if raw.session else "", len(path.name)


def _rows(raw: Raw, count: int | None = None) -> list[tuple[str, ...]]:
    """As they would be read, whatever a spreadsheet has done to their spelling."""
    table = raw.table[~raw.table[EMPTY].astype(bool)] if EMPTY in raw.table else raw.table
    table = table.iloc[:count].drop(columns=[PLACE, ROW, EMPTY], errors="ignore")
    return list(zip(*(cells.each(table[name], cells.key) for name in sorted(table)), strict=True))


def _is_start_of(part: Raw, whole: Raw) -> bool:
    """Runs that only their files' names tell apart could be alike by design, so a subject must be named."""
    rows = _rows(part)
    return "subject" in part.theirs and rows == _rows(whole, len(rows))


def missed_files(descriptor: Descriptor, paths: Sequence[Path]) -> list[Path]:
    """Those that look like a subject's, such as one that was saved again as a workbook."""
    folder, pattern = descriptor.path.parent, Path(descriptor.file)
    if descriptor.simulated_files:  # the experiment's own names
        found = matching_files(folder, "**/*subject-*")
    elif is_pattern(descriptor.file) and pattern.suffix.lower() in SHEETS:
        stems = {path.with_suffix("") for path in paths}
        others = matching_files(folder, str(pattern.with_suffix(".*")))
        shapes = {_shape(path) for path in paths}
        found = [
            path
            for path in others
            if path.suffix.lower() in SHEETS and path.with_suffix("") not in stems and _shape(path) in shapes
        ]
    else:
        found = []
    known = {*paths, folder / descriptor.participants}
    return [path for path in found if path not in known]


def _shape(path: Path) -> str:
    """Its name, whatever the numbers in it."""
    return re.sub(r"\d+", "0", path.stem.casefold())


def warn_of_strays(descriptor: Descriptor, paths: Sequence[Path], account: Account) -> None:
    if missed := missed_files(descriptor, paths):
        account.warn(
            f"{listed([path.name for path in missed], 20)}: not read, since `file: {descriptor.file}` "
            "does not match. Save a file of this study in that form, or move any other out of the folder."
        )
    plans = {path.name.partition("_subject-")[0]: path.name for path in paths if "_subject-" in path.name}
    if descriptor.simulated_files and len(plans) > 1:
        account.warn(
            f"{listed(plans.values())} are named for different plans, and are read as one study. To keep one "
            f"plan's, set `file: '**/{max(plans)}_subject-*.csv'` with that plan's name."
        )
