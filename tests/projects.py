"""Copies of the checkout, run with a small config."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[1]
FEW = 6
SMALL = {
    "analysis": {"permutations": 50, "gibbs_sweeps": 30},
    "fits": {"grid_points": 5, "candidates": 8, "starts": 2, "recovery_subjects": 4},
    "simulations": {
        "learning_rate_runs": 20,
        "sequences": 4,
        "volatilities": [0.01, 0.05],
        "step_sizes": [1, 4],
    },
    "cohorts": {"count": 2, "per_job": 2, "with_subjects": 1, "tuning_subjects": 4},
    "power": {"cohorts": 1, "sample_sizes": [6], "noise_factors": [1], "recovery_subjects": 4}
    | {"pool": 24, "own_recovery_subjects": 4},
    "learners": {"tuning_subjects": 2, "cohorts": 1, "recovery_subjects": 3, "benchmark_jobs": 1},
}
PILOT = {
    "title": "<b>Pilot</b> & $x^$",
    "file": "pilot.csv",
    "task": {"statistic": "transitions", "p_change": 0.013},
    "columns": {
        "subject": "participant",
        "block": "session",
        "stimulus": "tone",
        "estimate": "slider.response",
    },
    "stimulus_a": "high",
    "scales": {"estimate": [0, 100]},
    "source": "simulated",
}


def copy_checkout(target):
    """With numba's cache, which stays valid while modification times do."""
    for name in ("src", "workflow", "config", "profiles", "baseline"):
        shutil.copytree(ROOT / name, target / name)
    for path in [
        *ROOT.glob("data/*/dataset.yaml"),
        *ROOT.glob("data/mulders2023/*"),
        *(ROOT / name for name in ("Snakefile", "environment.yml", "pyproject.toml", "README.md")),
    ]:
        if (
            path.parent == ROOT or path.parent.name in (ROOT / "pyproject.toml").read_text()
        ):  # built in, not a user's own
            (target / path.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, target / path.relative_to(ROOT))
    return target


def small_checkout(target):
    """With few subjects in each simulated dataset."""
    for path in copy_checkout(target).glob("data/sim*/dataset.yaml"):
        path.write_text(re.sub(r"subjects: \d+", f"subjects: {FEW}", path.read_text()))
    return target


def write_yaml(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(yaml.safe_dump(content))


def add_pilot(folder, name="pilot", **keys):
    write_yaml(folder / "data" / name / "dataset.yaml", PILOT | keys)
    shutil.copy(ROOT / "docs/example/pilot.csv", folder / "data" / name)


def call(command, folder, fails=False, **environment):
    """Everything that the command printed."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"PATH": path} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert bool(done.returncode) == fails, done.stdout[-5000:]
    return done.stdout


def snakemake(folder, *arguments, fails=False, **config):
    write_yaml(folder / "small.yaml", SMALL | config)
    return call([sys.executable, "-m", "snakemake", *arguments, "--configfile", "small.yaml"], folder, fails)


def run(folder, *arguments, fails=False):
    """As a user would, with the small config."""
    write_yaml(folder / "small.yaml", SMALL)
    return call(
        [sys.executable, "-m", "conflearn", "run", *arguments, "--configfile", "small.yaml"], folder, fails
    )


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
