"""The process from which a run's jobs are forked."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from conflearn.pipeline.handover import ADDRESS
from conflearn.pipeline.interpreter import start_worker
from conflearn.tables import read_table

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a worker")
OPENING = "import os, sys, time\n"


@pytest.fixture
def worker(monkeypatch, tmp_path):
    for variable in (ADDRESS, "CONFLEARN_SCRIPTS"):  # so that each is put back afterwards
        monkeypatch.setenv(variable, "")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    with start_worker() as process:
        yield process


def start(code, script="tmp1a2b.fit_group.py"):
    Path(script).write_text(OPENING + code)
    return subprocess.Popen(
        [sys.executable, script], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def finished(code, **named):
    job = start(code, **named)
    return job.communicate(timeout=60)[0], job.returncode


def test_a_job_runs_in_a_fork_with_its_own_output_and_state(worker, monkeypatch):
    monkeypatch.setenv("SET_LATER", "yes")
    code = "print(os.getppid(), os.environ['SET_LATER'], hasattr(os, 'mark')); os.mark = 1"
    assert finished(code) == finished(code) == (f"{worker.pid} yes False\n", 0)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("sys.exit('no good')", "no good"),
        ("1 / 0", "ZeroDivisionError"),
        ("import absent_module", "No module named 'absent_module'"),
        ("os.kill(os.getpid(), 9)", "stopped before it finished"),
    ],
)
def test_a_failed_job_says_why_and_the_next_still_runs(worker, code, message):
    output, status = finished(code)
    assert status == 1 and message in output
    assert finished("print(os.getppid())") == (f"{worker.pid}\n", 0)


def test_a_job_stops_when_it_is_cancelled(worker):
    job = start("print(os.getpid(), flush=True); time.sleep(600)")
    fork = int(job.stdout.readline())
    job.send_signal(signal.SIGKILL)
    job.communicate(timeout=60)  # its output stays open for as long as the fork lives
    deadline = time.monotonic() + 60
    while psutil.pid_exists(fork) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not psutil.pid_exists(fork)


def test_without_a_worker_a_job_runs_by_itself(worker, monkeypatch):
    alone = (f"{os.getpid()}\n", 0)
    with monkeypatch.context() as other_environment:
        other_environment.setenv(ADDRESS, os.environ[ADDRESS].replace('"python": "', '"python": "other'))
        assert finished("print(os.getppid())") == alone
    worker.communicate()
    assert finished("print(os.getppid())") == alone
    monkeypatch.setenv(ADDRESS, "off")
    assert start_worker() is None


def test_a_users_own_script_runs_by_itself_after_their_own_sitecustomize(worker):
    code, script = "print(os.getppid(), hasattr(sys, 'customised'))", "tmp1a2b.mine.py"
    assert finished(code, script=script) == (f"{os.getpid()} False\n", 0)
    Path("sitecustomize.py").write_text("import sys; sys.customised = True")
    assert finished(code, script=script) == (f"{os.getpid()} True\n", 0)


def test_a_job_records_its_own_time_and_peak_memory(worker):
    Path("results/logs").mkdir(parents=True)
    code = "from conflearn.pipeline.job import logged\nwith logged('results/logs/job.log'):\n"
    assert finished(code + "    len(b'x' * 300 * 2**20); time.sleep(0.2)") == ("", 0)
    (usage,) = read_table("results/benchmarks/job.tsv").itertuples()
    assert 300 < usage.max_rss < 400 and usage.max_uss < 100 and usage.s >= 0.2
