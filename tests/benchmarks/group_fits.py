"""Group fits: their speed beside NUTS, how they scale, and whether their intervals cover the truth.

NUTS needs a Python that has NumPyro. CONFLEARN_NUTS_PYTHON names it, if it is not this one.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from benchmarks.workflow import seconds
from conflearn.library.group_tasks import GroupTask
from groups import coverage, study_of, table_of
from people import TRANSITIONS, raters
from populations import CHOOSERS, RATERS, draw_group, for_nuts
from projects import copy_checkout, write_yaml

import conflearn

SUBJECTS = 85  # with 180 choices each, as in a typical study of patients
STUDIES = 50


def measure_nuts():
    """Both times include the warm-up. Ours runs until it has as many effective draws as NUTS got."""
    work = f"Effective draws a CPU second, worst group-level parameter, {SUBJECTS} choosers"
    python = os.environ.get("CONFLEARN_NUTS_PYTHON", sys.executable)
    done = subprocess.run([python, Path(__file__).with_name("nuts.py"), str(SUBJECTS)], capture_output=True)
    if done.returncode:
        yield work, f"skipped: {done.stderr.decode().splitlines()[-1]}", "", ""
        return
    nuts = json.loads(done.stdout)
    their_ess = min(min(nuts[name]["ess"]) for name in ("mean", "effect", "spread"))
    study = study_of(
        table_of(*for_nuts(SUBJECTS)[:2], "choice"), {"group_fits": {"least_ess": 2 * their_ess}}
    )
    task = GroupTask.of(study, study.response_models)
    conflearn.fit_group(study.of_subjects(["1", "2"]), "delta", factors=[])  # loads the kernels
    started = time.process_time()
    ess = task.fit("delta", study.models["delta"]).draws.state_checks[1].min()
    ours, theirs = ess / (time.process_time() - started), their_ess / nuts["seconds"]
    yield work, f"{ours:.0f}", f"{theirs:.1f}, NumPyro's NUTS", f"{ours / theirs:.1f}×"


def measure_scale():
    """From the trial table to the tables of the group fit, on two cores."""
    taken = {}
    with tempfile.TemporaryDirectory() as scratch:
        project = copy_checkout(Path(scratch))
        for subjects in (4, 100, 1000):  # the first loads the kernels
            name = f"of{subjects}"
            keys = {"file": "trials.csv", "source": "simulated", "task": TRANSITIONS}
            write_yaml(
                project / f"data/{name}/dataset.yaml", keys | {"models": ["hierarchical", "flat", "delta"]}
            )
            raters(0, "hierarchical", subjects).to_csv(project / f"data/{name}/trials.csv", index=False)
            seconds(project, f"results/{name}/traces.tsv", "--cores", "2")
            taken[subjects] = seconds(project, f"results/{name}/group_fit/comparison.tsv", "--cores", "2")
        jobs = project.glob("results/benchmarks/*group*/**/*.tsv")
        memory = pd.concat(pd.read_csv(path, sep="\t") for path in jobs).max_rss.max()
    yield (
        "A group fit of 100 subjects with 100 ratings, and three learners",
        f"{taken[100]:.0f} s",
        "60 s, the target",
        f"{taken[100] / 60:.2f}×",
    )
    yield (
        "The same, of 1,000 subjects",
        f"{taken[1000]:.0f} s; {memory:.0f} MB a job at most",
        f"{taken[100]:.0f} s for 100",
        f"{taken[1000] / taken[100]:.1f}×",
    )


def measure_coverage():
    for kind, parameters, trials in (("estimate", RATERS, 80), ("choice", CHOOSERS, 160)):
        subjects, effects, planted = [], [], {"rate": 0.4}
        for seed in range(100, 100 + STUDIES):
            stimuli, responses, truth = draw_group(seed, parameters, 20, trials, planted)
            group = conflearn.fit_group(study_of(table_of(stimuli, responses, kind), {"seed": seed}), "delta")
            of_subjects, of_effects = coverage(group, truth, planted)
            subjects, effects = subjects + of_subjects, effects + of_effects
        covered = f"{np.mean(subjects):.1%} of subjects' values; {np.mean(effects):.1%} of effects"
        yield f"95% intervals in {STUDIES} studies of 20 subjects' {kind}s", covered, "90 to 98%", ""
