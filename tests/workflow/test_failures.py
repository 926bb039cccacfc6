"""Downloads, bad input and interruptions."""

import hashlib
import os
import signal
import subprocess
import sys
import time
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest
from projects import PILOT, ROOT, add_pilot, copy_checkout, edit, snakemake, write_yaml

from conflearn.cli import snakemake_arguments

TRIALS = "results/pilot/trials.tsv"
CHECKSUM = hashlib.sha256((ROOT / "docs/example/pilot.csv").read_bytes()).hexdigest()


@pytest.fixture
def project(tmp_path):
    return copy_checkout(tmp_path)


@pytest.fixture
def server():
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=ROOT / "docs/example")
    ) as http:
        Thread(target=http.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


def download(project, url, sha256, fails):
    write_yaml(project / "data/pilot/dataset.yaml", PILOT | {"url": url, "sha256": sha256})
    output = snakemake(project, "public", "--until", "read_trials", datasets=["pilot"], fails=fails)
    return output, sorted(path.name for path in (project / "data/pilot").iterdir())


def test_only_public_downloads(project, server):
    write_yaml(
        project / "data/pilot/dataset.yaml", PILOT | {"url": f"{server}/pilot.csv", "sha256": CHECKSUM}
    )
    assert "fetch_raw" not in snakemake(project, "--dry-run")
    assert "pilot was asked for, but is not at hand" in snakemake(project, fails=True, datasets=["pilot"])
    assert download(project, f"{server}/pilot.csv", CHECKSUM, fails=False)[1] == ["dataset.yaml", "pilot.csv"]
    assert (project / TRIALS).exists()


@pytest.mark.parametrize(
    ("file", "message"), [("pilot.csv", "pilot.csv: wrong checksum"), ("gone.csv", "cannot be fetched")]
)
def test_a_failed_download_leaves_nothing(project, server, file, message):
    output, files = download(project, f"{server}/{file}", "f" * 64, fails=True)
    assert message in output and "Traceback" not in output
    assert files == ["dataset.yaml"]


def test_a_mirror_gets_the_same_checksum_test(project):
    add_pilot(project / "mirror")
    for sha256, fails in (("f" * 64, True), (CHECKSUM, False)):
        write_yaml(project / "data/pilot/dataset.yaml", PILOT | {"sha256": sha256})
        assert ("wrong checksum" in snakemake(project, TRIALS, fails=fails, mirror="mirror/data")) == fails
        assert (project / "data/pilot/pilot.csv").exists() != fails


def test_bad_data_end_in_a_short_message_and_no_output(project):
    add_pilot(project)
    snakemake(project, TRIALS)
    edit(project / "data/pilot/pilot.csv", "simulated-2,1,0,", "simulated-2,1,0,middle")
    output = snakemake(project, TRIALS, fails=True)
    assert "conflearn: data/pilot/pilot.csv, row 382, column 'tone'" in "\n".join(output.splitlines()[-6:])
    assert "Traceback" not in output
    assert not list(project.glob("results/pilot/*")) and (project / "data/pilot/pilot.csv").exists()


@pytest.mark.parametrize(
    ("keys", "config", "message"),
    [
        ({"stimulus": "x"}, {}, "dataset.yaml: unknown key 'stimulus'"),
        ({"control": "nobody"}, {}, "`control: nobody` is not a dataset"),
        ({"source": "human", "control": "sim2015"}, {}, "must both be human or both be simulated"),
        ({"observer": {"leak": 3}}, {}, "leak does not apply to the hierarchical model"),
        ({"file": "gone.csv"}, {"datasets": ["pilot"]}, "pilot was asked for, but no file matches"),
        ({}, {"sed": 1}, "config: unknown key 'sed'"),
        ({}, {"mirror": "nowhere"}, "is not a folder"),
    ],
)
def test_bad_settings_end_in_a_short_message(project, keys, config, message):
    add_pilot(project, **keys)
    output = snakemake(project, "results/pilot/traces.tsv", fails=True, **config)
    assert message in output and "Traceback" not in output


def test_a_file_name_may_hold_braces_and_its_rows_are_accounted_for(project):
    add_pilot(project, file="pilot {final}.csv")
    (project / "data/pilot/pilot.csv").rename(project / "data/pilot/pilot {final}.csv")
    assert "pilot: 2,280 rows read: 2,280 used as stimuli" in snakemake(project, TRIALS)


@pytest.mark.parametrize("flags", [["--profile", "slurm"], ["--profile=slurm"]])
def test_the_slurm_profile_is_found_in_either_spelling(flags):
    assert snakemake_arguments(flags)[-2:] == ["--profile", str(ROOT / "profiles/slurm")]


def test_a_miscoding_warns_on_the_terminal(project):
    add_pilot(project, stimulus_a="low")
    assert "warning for data/pilot/dataset.yaml: Estimates correlate negatively" in snakemake(
        project, "results/pilot/statistics.tsv"
    )


def test_an_interrupted_run_resumes(project):
    add_pilot(project)
    target = "results/pilot/fits.tsv"
    command = [sys.executable, "-m", "snakemake", target]
    process = subprocess.Popen(
        command,
        cwd=project,
        start_new_session=True,
        preexec_fn=partial(
            signal.signal, signal.SIGINT, signal.SIG_DFL
        ),  # a background job inherits it ignored
        stderr=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
    )
    while process.poll() is None and not (project / "results/logs/fit_group/pilot").exists():
        time.sleep(0.01)
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait() != 0
    assert not (project / target).exists()
    read_at = (project / TRIALS).stat().st_mtime_ns
    snakemake(project, target)
    assert (project / target).exists() and (project / TRIALS).stat().st_mtime_ns == read_at
