"""The source files behind a rule. Snakemake reruns a job for an edited module only if it is an input."""

import os
import re
from functools import cache
from pathlib import Path

from conflearn.bundle import BUNDLE, PACKAGE

_IMPORT = re.compile(r"from conflearn([\w.]*) import (\([^)]*\)|.*)")
_DATA_FILE = re.compile(r'with_name\("([\w.]+)"\)')


def script_sources(script: str) -> list[str]:
    return _closure(f"{BUNDLE}/workflow/scripts/{script}.py")[1:]


def module_sources(module: str) -> list[str]:
    return _closure(f"{PACKAGE}/{module.replace('.', '/')}.py")


@cache
def _closure(start: str) -> list[str]:
    """Paths are plain text here, since this runs at every start of the workflow."""
    found = [start]
    for path in found:
        found += [each for each in _uses(path) if each not in found]
    here = f"{Path.cwd().resolve()}{os.sep}"
    return [path.removeprefix(here) for path in found]


@cache
def _uses(path: str) -> list[str]:
    """The package's modules that a file imports, and the data files beside it that it names."""
    text = Path(path).read_text(encoding="utf-8") if path.endswith(".py") else ""
    candidates = [f"{path.rpartition('/')[0]}/{name}" for name in _DATA_FILE.findall(text)]
    for module, names in _IMPORT.findall(text):
        base = f"{PACKAGE}{module.replace('.', '/')}"
        candidates += [f"{base}.py", *(f"{base}/{name}.py" for name in re.findall(r"\w+", names))]
    return [each for each in dict.fromkeys(candidates) if each in _package_files()]


@cache
def _package_files() -> set[str]:
    return {f"{folder}/{name}" for folder, _, names in os.walk(PACKAGE) for name in names}
