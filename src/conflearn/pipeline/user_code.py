"""Follow a user's own code, so that an edit to it reruns the jobs that ran it.

No reading of a file can tell what it will import or open. So each job notes the files that it really used,
as a compiler does for `make`, and the number of times that they have changed is one of its parameters.
"""

import json
import os
import re
import sys
import sysconfig
import traceback
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from conflearn.bundle import PACKAGE

RECORDS = Path(".snakemake/conflearn")
NOT_THE_USERS = (PACKAGE, Path(sysconfig.get_path("stdlib")).resolve(), Path("/proc"), Path("/sys"))
INSTALLED = {"site-packages", "dist-packages"}


def has_user_code() -> bool:
    return bool(_project_files() or offered())


def _project_files() -> list[Path]:
    return sorted(path for folder in ("models", "analyses") for path in Path(folder).glob("[!.]*.py"))


def files_naming(names: Collection[str]) -> list[Path]:
    """The project's files that may define any of these names. None is run."""
    found = []
    for path in _project_files() if names else ():
        source = path.read_text(encoding="utf-8", errors="replace")
        words = set(re.findall(r"\w+", source))
        if "import *" in source or not words.isdisjoint(names):
            found.append(path)
    return found


@cache
def offered() -> list[EntryPoint]:
    """The learners, response models and analyses of installed packages."""
    points = entry_points()
    groups = sorted(group for group in points.groups if group.startswith("conflearn."))
    return [point for group in groups for point in points.select(group=group)]


def edits_behind(job: str) -> int:
    """How often the user's files behind this job have changed between its runs."""
    if not _record_of(job).is_file():
        return 0
    record = json.loads(_record_of(job).read_text(encoding="utf-8"))
    return record["edits"] + any(_digest(Path(name)) != digest for name, digest in record["files"].items())


@contextmanager
def following_user_code(job: str, edits: int) -> Iterator[None]:
    """Note each file of the user's that is run, and each that such code reads (Python's PEP 578)."""
    files: dict[str, str | None] = {}

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "exec":
            name = arguments[0].co_filename
        elif event == "open" and files and arguments[1] == "r" and isinstance(arguments[0], str | Path):
            callers = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(None))
            name = None if files.keys().isdisjoint(callers) else os.fspath(arguments[0])
        else:
            return
        if name and name not in files and _is_the_users(Path(name).resolve()):
            files[name] = None  # reading it for its digest comes back here
            files[name] = _digest(Path(name))

    sys.addaudithook(note)
    yield
    if files or _record_of(job).exists():
        # Relative paths keep the record true of a project that is moved.
        record = {"edits": edits, "files": {os.path.relpath(name): digest for name, digest in files.items()}}
        _record_of(job).parent.mkdir(parents=True, exist_ok=True)
        _record_of(job).write_text(json.dumps(record), encoding="utf-8")


def _is_the_users(path: Path) -> bool:
    """An installed library is not, unless it offers a model or an analysis."""
    if not path.is_file() or path.suffix == ".pyc" or "__pycache__" in path.parts:
        return False
    if INSTALLED.isdisjoint(path.parts) or path.is_relative_to(PACKAGE):
        return not any(map(path.is_relative_to, NOT_THE_USERS))
    return any(point.module.partition(".")[0] in (*path.parts, path.stem) for point in offered())


def _record_of(job: str) -> Path:
    return RECORDS / f"{job}.json"


def _digest(path: Path) -> str | None:
    return sha256(path.read_bytes()).hexdigest() if path.is_file() else None
