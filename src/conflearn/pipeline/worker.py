"""One process a run, which imports each library once and forks a copy of itself for each job.

Importing NumPy, pandas, numba and matplotlib takes about two seconds, which is longer than most jobs' work.
Each job still has a process of its own, so none can alter another, and its results are the same without this.
"""

import ast
import gc
import json
import os
import runpy
import select
import shutil
import signal
import socket
import sys
import traceback
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import Any, NoReturn

from conflearn.pipeline.handover import ADDRESS, STREAMS

# What a module imports only once it is used, and would otherwise be imported by each job.
IMPORTS_LATER = {
    "conflearn.analyses.running": ["statsmodels.regression.linear_model"],
    "conflearn.fitting.convergence": ["arviz_stats.base"],
    "conflearn.planning.recovery": ["scipy.stats.qmc"],
    "conflearn.plots.render": ["matplotlib.backends.backend_pdf", "PIL.PngImagePlugin"],
}
COLLECT_AFTER = 20_000  # new objects; Python's usual 700 spends a tenth of numba's compilation on garbage


def serve(listener: socket.socket) -> None:
    """Until Snakemake ends, which closes this process's input."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # finished jobs need not be waited for
    gc.disable()  # all that is imported here is kept
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        connection, _ = listener.accept()
        with connection, suppress(ConnectionError, json.JSONDecodeError):  # the job was cancelled
            _fork_job(connection, listener)
    shutil.rmtree(Path(listener.getsockname()).parent)


def _fork_job(connection: socket.socket, listener: socket.socket) -> None:
    streams = socket.recv_fds(connection, 1, len(STREAMS))[1]
    try:
        with connection.makefile("rb") as request:
            job = json.loads(request.readline())
        with suppress(Exception):  # the job meets the same fault, and reports it
            _import_for(Path(job["folder"], job["script"]))
        gc.freeze()
        if os.fork() == 0:
            listener.close()
            _run(job, streams, connection)
    finally:
        for stream in streams:
            os.close(stream)


def _import_for(script: Path) -> None:
    tree = ast.parse(script.read_bytes())
    tree.body = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
    exec(compile(tree, script, "exec"), {})
    for module, later in IMPORTS_LATER.items():
        if module in sys.modules:
            for name in later:
                import_module(name)
    if "numba" in sys.modules:
        _start_numba()


@cache
def _start_numba() -> None:
    """It loads most of itself at its first call."""
    from numba import njit

    njit(lambda: 0)()


def _run(job: dict[str, Any], streams: list[int], connection: socket.socket) -> NoReturn:
    """Stand in for the job's own process, which waits for the exit status."""
    status = 1
    try:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        gc.set_threshold(COLLECT_AFTER)
        gc.enable()
        for stream, number in zip(streams, STREAMS, strict=True):
            os.dup2(stream, number)
        os.chdir(job["folder"])
        os.environ.update(job["environment"] | {ADDRESS: "off"})
        Thread(target=_stop_when_cancelled, args=(connection,), daemon=True).start()
        runpy.run_path(job["script"], run_name="__main__")
        status = 0
    except SystemExit as stop:
        if isinstance(stop.code, str):
            print(stop.code, file=sys.stderr)
        status = 1 if stop.code else 0
    except Exception:
        traceback.print_exc()
    finally:
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
            connection.sendall(bytes([status]))
        os._exit(status)


def _stop_when_cancelled(connection: socket.socket) -> None:
    with suppress(ConnectionError):
        connection.recv(1)  # nothing more is sent, so this returns only when the waiting process is gone
    os._exit(1)


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])))
    os._exit(0)  # tidying the libraries away takes a while, and serves nothing
