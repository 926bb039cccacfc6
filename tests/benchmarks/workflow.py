"""Whole runs, in fresh copies of the checkout, at the default config."""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
from projects import ROOT, call, copy_checkout, write_yaml

from conflearn.library.simulating import USUAL_PLAN, USUAL_TASK

MIRROR = Path(os.environ.get("CONFLEARN_SHARED", ROOT.parent / "shared")).resolve() / "data"
WITH_MIRROR = ["--config", f"mirror={MIRROR}"] if MIRROR.is_dir() else []
DATA = "with the public datasets" if WITH_MIRROR else "with the built-in data alone"


def seconds(folder, *arguments):
    start = time.perf_counter()
    call([sys.executable, "-m", "conflearn", "run", *arguments], folder, PYTHONPATH=str(folder / "src"))
    return time.perf_counter() - start


def tables(folder):
    return {
        path.relative_to(folder): path.read_bytes()
        for path in folder.glob("results/**/*.tsv")
        if "benchmarks" not in path.parts
    }


def measure():
    with tempfile.TemporaryDirectory() as scratch:
        two, one = (copy_checkout(Path(scratch, name), compiled=False) for name in ("two", "one"))
        on_two = seconds(two, "--cores", "2", *WITH_MIRROR)
        yield _nothing_to_do(two, Path(scratch))
        on_one = seconds(one, "--cores", "1", *WITH_MIRROR)
        same = "identical" if tables(one) == tables(two) else "DIFFERENT"
        yield (
            f"`./run` from clean, {DATA}",
            f"{on_two:.0f} s",
            f"{on_one:.0f} s on one core; {same} tables",
            f"{on_one / on_two:.2f}× faster",
        )


def measure_studies():
    """Each is run twice and timed the second time, so that its kernels are compiled."""
    with tempfile.TemporaryDirectory() as scratch:
        project = copy_checkout(Path(scratch))
        write_yaml(project / "data/planned/dataset.yaml", {"task": USUAL_TASK, "simulate": USUAL_PLAN})
        works = {"`plan`, for 4 blocks of 380 stimuli": ["plan", "--config", "datasets=planned"]}
        if WITH_MIRROR:
            works["The learners' benchmark, with every fold"] = ["benchmark_folds", *WITH_MIRROR]
        for name, arguments in works.items():
            seconds(project, "--cores", "2", *arguments)
            shutil.rmtree(project / "results")
            taken = seconds(project, "--cores", "2", *arguments)
            jobs = project.glob("results/benchmarks/**/*.tsv")
            memory = pd.concat(pd.read_csv(path, sep="\t") for path in jobs).max_rss.max()
            yield name, f"{taken:.0f} s; {memory:.0f} MB a job at most", "", ""


def measure_learners():
    """What the two targets add to a finished build."""
    with tempfile.TemporaryDirectory() as scratch:
        project = copy_checkout(Path(scratch))
        seconds(project, "--cores", "2", *WITH_MIRROR)
        taken = seconds(project, "learners", "power", "--cores", "2", *WITH_MIRROR)
    yield f"`learners` and `power`, {DATA}", f"{taken:.0f} s", "600 s, the target", f"{taken / 600:.2f}×"


def _nothing_to_do(project, empty):
    (empty / "Snakefile").write_text('rule all:\n    input: "Snakefile"\n')
    times = []
    for _ in range(9):
        start = time.perf_counter()
        call([sys.executable, "-m", "snakemake", "--cores", "2"], empty)
        times.append((time.perf_counter() - start, seconds(project)))
    bare, ours = map(min, zip(*times, strict=True))
    return (
        "`./run` with nothing to do",
        f"{ours:.2f} s",
        f"{bare:.2f} s, a one-rule Snakefile",
        f"{ours / bare:.2f}×",
    )


def measure_scale():
    source = MIRROR / "foucault2024/data_outcome-level.csv"
    if not source.exists():
        yield "Ten times the subjects", f"skipped: {source} is absent", "", ""
        return
    rows = pd.read_csv(source, dtype=str)
    descriptor = (ROOT / "data/foucault2024/dataset.yaml").read_text().splitlines()
    kept = [line for line in descriptor if not line.startswith(("url", "sha256", "source", "role"))]
    totals = []
    with tempfile.TemporaryDirectory() as scratch:
        project = copy_checkout(Path(scratch))
        for name, copies in (("warm_up", 1), ("once", 1), ("tenfold", 10)):
            (project / "data" / name).mkdir()
            (project / f"data/{name}/dataset.yaml").write_text("\n".join(kept))
            table = pd.concat(rows.assign(subject=rows.subject + f"-{copy}") for copy in range(copies))
            table.to_csv(project / "data" / name / source.name, index=False)
            totals.append(seconds(project, f"results/{name}/figures/model_comparison.png", "--cores", "1"))
        memory = max(
            pd.read_csv(path, sep="\t").max_rss.item()
            for path in project.glob("results/benchmarks/*/tenfold.tsv")
        )
    yield (
        "960 subjects, raw file to figure",
        f"{totals[2]:.0f} s; {memory:.0f} MB a job at most",
        f"{totals[1]:.0f} s for 96",
        f"{totals[2] / totals[1]:.1f}×",
    )
