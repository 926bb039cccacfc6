"""The Python that runs each job's script: a fork of the run's worker, or else one of its own."""

import json
import os
import shlex
import socket
import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp

from conflearn.bundle import BUNDLE, PACKAGE
from conflearn.pipeline.handover import ADDRESS

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# Otherwise glibc hands each freed array's memory back to the system, which must clear it for the next.
REUSE_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(32 * 2**20), "MALLOC_TRIM_THRESHOLD_": str(128 * 2**20)}
LONGEST_ADDRESS = 100  # bytes, in the path of a Unix socket


def prepare_interpreter() -> None:
    # In a checkout, scripts must import this very copy of the package, installed or not.
    if PACKAGE.parent == BUNDLE / "src":
        _prepend("PYTHONPATH", PACKAGE.parent)
    # Snakemake hands this path to the shell unquoted, so one with spaces is found through PATH instead.
    if shlex.quote(sys.executable) != sys.executable:
        _prepend("PATH", Path(sys.executable).parent)
        sys.executable = Path(sys.executable).name


def start_worker() -> "subprocess.Popen[bytes] | None":
    """It lives as long as this process does. Only on Linux is it safe to fork with these libraries loaded."""
    if sys.platform != "linux" or os.environ.get(ADDRESS) == "off":
        return None
    address = Path(mkdtemp(prefix="conflearn-"), "worker")  # a folder that no other user can enter
    if len(bytes(address)) > LONGEST_ADDRESS:
        address.parent.rmdir()
        return None
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(address))
        listener.listen()
        worker = subprocess.Popen(
            [sys.executable, "-P", "-m", "conflearn.pipeline.worker", str(listener.fileno())],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[listener.fileno()],
            env=REUSE_MEMORY | dict(os.environ) | ONE_THREAD,
        )
    _send_jobs_to(address)
    return worker


def _send_jobs_to(address: Path) -> None:
    """See startup/sitecustomize.py. The scripts of a user's own rules are left alone."""
    os.environ[ADDRESS] = json.dumps({"socket": str(address), "python": sys.prefix})
    os.environ["CONFLEARN_SCRIPTS"] = " ".join(path.name for path in BUNDLE.glob("workflow/scripts/*.py"))
    _prepend("PYTHONPATH", PACKAGE / "pipeline/startup")


def _prepend(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))
