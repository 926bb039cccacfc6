"""Builds from clean and the quick tests, in the last commit and in the release. It needs the git history."""

import re
import tempfile
import time
from pathlib import Path

from benchmarks.turns import Contender, seconds_in_turns
from benchmarks.workflow import DATA, MIRROR, WITH_MIRROR
from projects import PILOT, ROOT, add_pilot, call

RELEASE = "9245c35"
RUN = ["env", "-u", "OMP_NUM_THREADS", "./run"]  # as a user would
TURN = 4  # seconds


def checked_out(commit, folder):
    """With an environment of its own, whose set-up is not timed."""
    call(["git", "clone", "--quiet", "--no-checkout", str(ROOT), str(folder)], ROOT)
    call(["git", "checkout", "--quiet", commit], folder)
    call(["./run", "setup"], folder)
    return folder


def beside(work, ours, released, note=""):
    return work, f"{ours:.0f} s{note}", f"{released:.0f} s at {RELEASE}", f"{ours / released:.2f}×"


def from_clean(work, folders, *arguments, with_pilot=False):
    """With no result and no compiled kernel."""
    for folder in folders:
        call(["git", "clean", "-xdfq", "--exclude=.venv", "--exclude=*.egg-info"], folder)
        if with_pilot:
            columns = PILOT["columns"] | {"confidence": "conf.response"}
            add_pilot(folder, columns=columns, scales={"estimate": [0, 100], "confidence": [1, 7]})
    command = [*RUN, *arguments, "--cores", "2"]
    seconds = seconds_in_turns(*(Contender(command, folder, TURN) for folder in folders))
    files = [sum(path.is_file() for path in folder.glob("results/**/*")) for folder in folders]
    return beside(work, *seconds, f"; {files[0]} files against {files[1]}")


def quick_tests(folder):
    """The seconds that they take, and their number. A pause would trip their time limits."""
    start = time.perf_counter()
    # These need a build with the public datasets, which a plain one is not.
    without = "--ignore=tests/report/test_quoted_numbers.py"
    output = call([*RUN, "test", without], folder, CONFLEARN_SHARED=str(MIRROR.parent))
    return time.perf_counter() - start, re.findall(r"(\d+) passed", output)[-1]


def measure(with_tests=True):
    with tempfile.TemporaryDirectory() as scratch:
        head = call(["git", "rev-parse", "HEAD"], ROOT).strip()
        folders = checked_out(head, Path(scratch, "now")), checked_out(RELEASE, Path(scratch, "release"))
        yield from_clean("The pilot's first report", folders, "results/pilot/report.html", with_pilot=True)
        yield from_clean(f"`./run check` from clean, {DATA}", folders, "check", *WITH_MIRROR)
        yield from_clean("`./run` from clean", folders)
        if with_tests:
            seconds, counts = zip(*map(quick_tests, folders), strict=True)
            yield beside("`./run test`, after that build", *seconds, f"; {' tests against '.join(counts)}")
