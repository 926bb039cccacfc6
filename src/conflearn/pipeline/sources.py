"""The source files behind a rule. Snakemake reruns a job for an edited module only if it is an input."""

import os
import re
from functools import cache
from pathlib import Path

from conflearn.bundle import BUNDLE, PACKAGE

_IMPORT = re.compile(r"^\s*from conflearn([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_DATA_FILE = re.compile(r'with_name\("([\w.]+)"\)')


def share_source_with_jobs() -> None:
    """In a checkout, scripts must import this very copy of the package, installed or not."""
    if PACKAGE.parent == BUNDLE / "src":
        paths = [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))


def script_sources(script: str) -> list[str]:
    return _closure(BUNDLE / "workflow/scripts" / f"{script}.py")[1:]


def module_sources(module: str) -> list[str]:
    return _closure(PACKAGE / f"{module.replace('.', '/')}.py")


@cache
def _closure(start: Path) -> list[str]:
    found = [start]
    for path in found:
        found += [each for each in _uses(path) if each not in found]
    here = f"{Path.cwd().resolve()}{os.sep}"
    return [str(path).removeprefix(here) for path in found]


@cache
def _uses(path: Path) -> list[Path]:
    """The package's modules that a file imports, and the data files beside it that it names."""
    if path.suffix != ".py":
        return []
    text = path.read_text(encoding="utf-8")
    candidates = [path.with_name(name) for name in _DATA_FILE.findall(text)]
    for module, names in _IMPORT.findall(text):
        base = PACKAGE.joinpath(*module.split("."))
        candidates += (
            [base / f"{name}.py" for name in re.findall(r"\w+", names)]
            if base.is_dir()
            else [base.with_suffix(".py")]
        )
    return [each for each in dict.fromkeys(candidates) if each.is_file()]
