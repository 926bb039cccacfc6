"""The Python that runs each job's script."""

import os
import shlex
import sys
from pathlib import Path

from conflearn.bundle import BUNDLE, PACKAGE


def prepare_interpreter() -> None:
    # In a checkout, scripts must import this very copy of the package, installed or not.
    if PACKAGE.parent == BUNDLE / "src":
        _prepend("PYTHONPATH", PACKAGE.parent)
    # Snakemake hands this path to the shell unquoted, so one with spaces is found through PATH instead.
    if shlex.quote(sys.executable) != sys.executable:
        _prepend("PATH", Path(sys.executable).parent)
        sys.executable = Path(sys.executable).name


def _prepend(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))
