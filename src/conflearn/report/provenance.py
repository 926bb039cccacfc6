"""What a run was made from: the version, the commit, the settings and the inputs."""

import platform
import subprocess
from collections.abc import Iterable
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

import conflearn
from conflearn.bundle import BUNDLE
from conflearn.config import WHAT_TO_BUILD, Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.files import checksum
from conflearn.datasets.locations import participants_file, raw_files

LIBRARIES = ("snakemake", "numpy", "scipy", "numba", "pandas", "statsmodels", "matplotlib")


def provenance(config: Config, inputs: Iterable[Path]) -> dict[str, Any]:
    return {
        "version": conflearn.__version__,
        "commit": _commit(),
        "libraries": {"Python": platform.python_version()} | {name: _version(name) for name in LIBRARIES},
        "settings": config.model_dump(mode="json", exclude=WHAT_TO_BUILD),
        "inputs": {_short(path): checksum(path) for path in inputs},
    }


def input_files(descriptors: Iterable[Descriptor]) -> list[Path]:
    return [
        path
        for each in descriptors
        for path in (each.path, *(raw_files(each) if each.file else ()), participants_file(each))
        if path and path.is_file()
    ]


def _commit() -> str | None:
    """Of conflearn's own checkout. An installed copy has none, whatever repository it lies in."""
    if not (BUNDLE / ".git").exists():
        return None
    try:
        command = [
            "git",
            "describe",
            "--always",
            "--dirty= with uncommitted edits",
            "--exclude=*",
            "--abbrev=12",
        ]
        return subprocess.run(command, cwd=BUNDLE, capture_output=True, text=True).stdout.strip() or None
    except FileNotFoundError:
        return None


def _short(path: Path) -> str:
    return (path.relative_to(BUNDLE) if path.is_relative_to(BUNDLE) else path).as_posix()


def _version(name: str) -> str:
    try:
        return version(name)
    except PackageNotFoundError:
        return "not installed"
