"""Copies of the checkout, run with a small config."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import yaml

from conflearn.bundle import PACKAGE
from conflearn.pipeline.discovery import SHIPPED

ROOT = Path(__file__).resolve().parents[1]
FEW = 6
SMALL = {
    "analysis": {"permutations": 50, "gibbs_sweeps": 30},
    "fits": {"grid_points": 5, "candidates": 8, "starts": 2, "recovery_subjects": 4},
    "group_fits": {
        "chains": 2,
        "particles": 2,
        "warm_up": 20,
        "draws": 20,
        "most_draws": 20,
        "replicates": 10,
    },
    "simulations": {
        "learning_rate_runs": 20,
        "sequences": 4,
        "volatilities": [0.01, 0.05],
        "step_sizes": [1, 4],
    },
    "cohorts": {"count": 2, "per_job": 2, "with_subjects": 1, "tuning_subjects": 4},
    "power": {"cohorts": 1, "sample_sizes": [6], "noise_factors": [1], "recovery_subjects": 4}
    | {"pool": 24, "own_recovery_subjects": 4},
    "learners": {"tuning_subjects": 2, "cohorts": 1, "recovery_subjects": 3, "benchmark_jobs": 1}
    | {"recovered": ["hierarchical", "flat", "delta", "constant"]},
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


def share_caches(package):
    """A copy of the package uses the checkout's compiled kernels, and adds to them.

    numba and Python both check a file's date and size, so an edited copy gets no stale code.
    """
    for original in PACKAGE.rglob("*.py"):
        copy, cache = package / original.relative_to(PACKAGE), original.with_name("__pycache__")
        shutil.copystat(original, copy)
        cache.mkdir(exist_ok=True)
        if not copy.with_name(cache.name).exists():
            copy.with_name(cache.name).symlink_to(cache)


def copy_checkout(target, compiled=True):
    for name in ("src", "workflow", "config", "profiles", "baseline"):
        shutil.copytree(ROOT / name, target / name, ignore=shutil.ignore_patterns("__pycache__"))
    if compiled:
        share_caches(target / "src/conflearn")
    for path in [
        *ROOT.glob("data/*/dataset.yaml"),
        *ROOT.glob("data/mulders2023/*"),
        *(ROOT / name for name in ("Snakefile", "environment.yml", "pyproject.toml", "README.md")),
    ]:
        if path.parent == ROOT or path.parent.name in SHIPPED:
            (target / path.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, target / path.relative_to(ROOT))
    return target


def small_checkout(target, compiled=True):
    """With few subjects in each dataset."""
    for path in copy_checkout(target, compiled).glob("data/sim*/dataset.yaml"):
        path.write_text(re.sub(r"subjects: \d+", f"subjects: {FEW}", path.read_text()))
    people = target / "data/mulders2023/trials.csv"
    rows = pd.read_csv(people, dtype=str)
    rows[rows.subject.isin(rows.subject.unique()[:FEW])].to_csv(people, index=False)
    return target


def write_yaml(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(yaml.safe_dump(content, sort_keys=False))  # the order of groups is their turn


def add_pilot(folder, name="pilot", **keys):
    write_yaml(folder / "data" / name / "dataset.yaml", PILOT | keys)
    shutil.copy(ROOT / "docs/example/pilot.csv", folder / "data" / name)


def _environment(**variables):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return os.environ | {"PATH": path} | variables


def call(command, folder, fails=False, **variables):
    """Everything that the command printed."""
    done = subprocess.run(
        command,
        cwd=folder,
        env=_environment(**variables),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert bool(done.returncode) == fails, done.stdout[-5000:]
    return done.stdout


def snakemake(folder, *arguments, fails=False, **config):
    write_yaml(folder / "small.yaml", SMALL | config)
    return call([sys.executable, "-m", "snakemake", *arguments, "--configfile", "small.yaml"], folder, fails)


def run(folder, *arguments, fails=False, **config):
    """As a user would, with the small config. A copy of the checkout runs its own source."""
    write_yaml(folder / "small.yaml", SMALL | config)
    command = [sys.executable, "-m", "conflearn", "run", *arguments, "--configfile", "small.yaml"]
    return call(command, folder, fails, PYTHONPATH=str(folder / "src"))


def planned(folder, *targets, **config):
    """The outputs of each job that a run would do, by rule."""
    output = snakemake(folder, *targets, "--dry-run", **{"datasets": ["pilot"]} | config)
    jobs = {}
    for rule, outputs in re.findall(
        r"^rule (\w+):\n(?:    input: .*\n)?    output: (.*)", output, re.MULTILINE
    ):
        jobs.setdefault(rule, []).extend(outputs.split(", "))
    return {rule: sorted(outputs) for rule, outputs in jobs.items()}


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
