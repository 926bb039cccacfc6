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
from projects import PILOT, ROOT, add_pilot, copy_checkout, edit, run, snakemake, write_yaml

TRIALS = "results/pilot/trials.tsv"
CHECKSUM = hashlib.sha256((ROOT / "docs/example/pilot.csv").read_bytes()).hexdigest()


@pytest.fixture
def checkout(tmp_path):
    return copy_checkout(tmp_path)


@pytest.fixture
def server():
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=ROOT / "docs/example")
    ) as http:
        Thread(target=http.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


def download(checkout, url, sha256, fails):
    write_yaml(checkout / "data/pilot/dataset.yaml", PILOT | {"url": url, "sha256": sha256})
    output = run(checkout, "public", "--until", "read_trials", datasets=["pilot"], fails=fails)
    return output, sorted(path.name for path in (checkout / "data/pilot").iterdir())


def test_only_public_downloads(checkout, server):
    write_yaml(
        checkout / "data/pilot/dataset.yaml", PILOT | {"url": f"{server}/pilot.csv", "sha256": CHECKSUM}
    )
    assert "fetch_raw" not in snakemake(checkout, "--dry-run")
    assert "pilot was asked for, but is not at hand" in snakemake(checkout, fails=True, datasets=["pilot"])
    assert download(checkout, f"{server}/pilot.csv", CHECKSUM, fails=False)[1] == [
        "dataset.yaml",
        "pilot.csv",
    ]
    assert (checkout / TRIALS).exists()


@pytest.mark.parametrize(
    ("file", "message"), [("pilot.csv", "pilot.csv: wrong checksum"), ("gone.csv", "cannot be fetched")]
)
def test_a_failed_download_leaves_nothing(checkout, server, file, message):
    output, files = download(checkout, f"{server}/{file}", "f" * 64, fails=True)
    assert message in output and "Traceback" not in output
    assert files == ["dataset.yaml"]


@pytest.mark.slow
def test_a_mirror_gets_the_same_checksum_test(checkout):
    add_pilot(checkout / "mirror")
    for sha256, fails in (("f" * 64, True), (CHECKSUM, False)):
        write_yaml(checkout / "data/pilot/dataset.yaml", PILOT | {"sha256": sha256})
        assert ("wrong checksum" in snakemake(checkout, TRIALS, fails=fails, mirror="mirror/data")) == fails
        assert (checkout / "data/pilot/pilot.csv").exists() != fails


@pytest.mark.slow
def test_bad_data_end_in_a_short_message_and_no_output(checkout):
    add_pilot(checkout)
    snakemake(checkout, TRIALS)
    edit(checkout / "data/pilot/pilot.csv", "simulated-2,1,0,", "simulated-2,1,0,middle")
    output = snakemake(checkout, TRIALS, fails=True)
    assert "conflearn: data/pilot/pilot.csv, row 382, column 'tone'" in output
    assert "Traceback" not in output
    assert not list(checkout.glob("results/pilot/*")) and (checkout / "data/pilot/pilot.csv").exists()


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
def test_bad_settings_end_in_a_short_message(checkout, keys, config, message):
    add_pilot(checkout, **keys)
    output = snakemake(checkout, "results/pilot/traces.tsv", fails=True, **config)
    assert message in output and "Traceback" not in output


def test_a_file_name_may_hold_braces_and_its_rows_are_accounted_for(checkout):
    add_pilot(checkout, file="pilot {final}.csv")
    (checkout / "data/pilot/pilot.csv").rename(checkout / "data/pilot/pilot {final}.csv")
    assert "pilot: 2,280 rows read: 2,280 used as stimuli" in snakemake(checkout, TRIALS)


@pytest.mark.slow
def test_an_interrupted_run_resumes(checkout):
    add_pilot(checkout)
    target = "results/pilot/fits.tsv"
    command = [sys.executable, "-m", "snakemake", target]
    process = subprocess.Popen(
        command,
        cwd=checkout,
        start_new_session=True,
        preexec_fn=partial(
            signal.signal, signal.SIGINT, signal.SIG_DFL
        ),  # a background job inherits it ignored
        stderr=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
    )
    while process.poll() is None and not (checkout / "results/logs/fit_group/pilot").exists():
        time.sleep(0.01)
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait() != 0
    assert not (checkout / target).exists()
    read_at = (checkout / TRIALS).stat().st_mtime_ns
    snakemake(checkout, target)
    assert (checkout / target).exists() and (checkout / TRIALS).stat().st_mtime_ns == read_at
