"""Hand a job to the run's worker, which has imported the libraries already. See worker.py."""

import json
import os
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

ADDRESS = "CONFLEARN_WORKER"  # the variable that tells jobs where the worker listens; "off" starts none
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
LONGEST_ADDRESS = 100  # bytes, in the path of a Unix socket
STREAMS = [0, 1, 2]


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
        os.environ[ADDRESS] = json.dumps({"socket": str(address), "python": sys.prefix})
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "conflearn.pipeline.worker", str(listener.fileno())],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[listener.fileno()],
            env=os.environ | ONE_THREAD,
        )


def hand_over() -> None:
    """Have the worker run this script, and exit as it does. With no worker, the script just goes on."""
    connection = _connect()
    if connection is None:
        return
    job = {"script": sys.argv[0], "folder": str(Path.cwd()), "environment": dict(os.environ)}
    socket.send_fds(connection, [b"\n"], STREAMS)
    connection.sendall(json.dumps(job).encode() + b"\n")
    status = b""
    with suppress(ConnectionError, KeyboardInterrupt):
        status = connection.recv(1)
    if not status:
        sys.exit("The job was stopped before it finished, by an interruption or for lack of memory.")
    os._exit(status[0])


def _connect() -> socket.socket | None:
    address = os.environ.pop(ADDRESS, "off")
    if address == "off":
        return None
    worker = json.loads(address)
    if worker["python"] != sys.prefix:  # the job has a conda environment of its own
        return None
    connection = socket.socket(socket.AF_UNIX)
    if connection.connect_ex(worker["socket"]):
        connection.close()
        return None
    return connection
