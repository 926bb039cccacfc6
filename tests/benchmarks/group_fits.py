"""Group fits: their speed beside NUTS, how they scale, and whether their intervals cover the truth.

NUTS needs a Python that has NumPyro. CONFLEARN_NUTS_PYTHON names it, if it is not this one.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from benchmarks.release import RELEASE
from benchmarks.workflow import MIRROR, seconds
from groups import coverage, study_of, table_of
from people import TRANSITIONS, raters
from populations import CHOOSERS, RATERS, draw_group, for_nuts
from projects import ROOT, call, copy_checkout, write_yaml

import conflearn
from conflearn.fitting.task import GroupTask

SUBJECTS = 85  # with 180 choices each, as in a typical study of patients
STUDIES, NULL_STUDIES = 50, 200
WORK = {
    "dense": "`delta`, `hierarchical` and `ritz_pid` on 24 subjects of `foucault2024`",
    "ratings": "`hierarchical` and `flat` on the estimates of `mulders2023`",
    "choices": "`delta` on 40 subjects with 180 choices, in two groups",
    "rewards": "`delta` on 80 subjects with 180 choices, a condition, a covariate and a model in Python",
}


def measure_beside_release():
    """In CPU seconds, with `constant` and with every check of convergence. It needs the git history."""
    with tempfile.TemporaryDirectory() as scratch:
        call(["sh", "-c", f"git archive {RELEASE} | tar -x -C '{scratch}'"], ROOT)
        for name, work in WORK.items():
            command = [sys.executable, Path(__file__).with_name("fit_timings.py"), name, MIRROR]
            # Side by side, so that a slow spell of the machine falls on both.
            runs = [
                subprocess.Popen(
                    command,
                    cwd=folder,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | {"PYTHONPATH": f"{folder}/src"},
                )
                for folder in (ROOT, scratch)
            ]
            ours, released = (json.loads(run.communicate()[0]) for run in runs)
            said = [
                f"{each['seconds']:.0f} s, {each['effective']:.0f} effective draws, "
                f"{each['converged']:.0%} converged"
                for each in (ours, released)
            ]
            speed = ours["effective"] / ours["seconds"] / (released["effective"] / released["seconds"])
            ratios = f"{ours['seconds'] / released['seconds']:.2f}× the time; {speed:.1f}× the draws a second"
            yield work, said[0], f"{said[1]} at {RELEASE}", ratios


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
    study = study_of(table_of(*for_nuts(SUBJECTS)[:2], "choice"), {"group_fits": {"least_ess": their_ess}})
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


def _covered(kind, seed):
    parameters, trials, planted = *((RATERS, 80) if kind == "estimate" else (CHOOSERS, 160)), {"rate": 0.4}
    stimuli, responses, truth = draw_group(seed, parameters, 20, trials, planted)
    posterior = _delta_fit(study_of(table_of(stimuli, responses, kind), {"seed": seed}))
    return *coverage(posterior.subjects(), posterior.effects(), truth, planted), [posterior.converged]


def _delta_fit(study):
    return GroupTask.of(study, study.response_models).fit("delta", study.models["delta"])


def measure_coverage():
    for kind in ("estimate", "choice"):
        with ProcessPoolExecutor(2) as pool:
            found = list(pool.map(partial(_covered, kind), range(100, 100 + STUDIES)))
        subjects, effects, converged = (np.concatenate(part).mean() for part in zip(*found, strict=True))
        covered = f"{subjects:.1%} of subjects' values; {effects:.1%} of effects; {converged:.0%} converged"
        yield f"95% intervals in {STUDIES} studies of 20 subjects' {kind}s", covered, "90 to 98%", ""


def _false_effects(seed):
    is_patient = np.arange(40) >= 30
    table = table_of(*draw_group(seed, RATERS, 40, 80, widths=1 + is_patient)[:2], "estimate")
    table["group"] = np.where(is_patient, "patient", "control").repeat(80)
    # The ends of an interval need fewer draws than R-hat does.
    config = {"seed": seed, "group_fits": {"warm_up": 60, "draws": 150, "least_ess": 100, "most_rhat": 1.05}}
    effects = _delta_fit(study_of(table, config)).effects().set_index("parameter")
    return (effects.low > 0) | (effects.high < 0)


def measure_false_effects():
    with ProcessPoolExecutor(2) as pool:
        shares = pd.concat(pool.map(_false_effects, range(NULL_STUDIES)), axis=1).mean(axis=1)
    yield (
        f"False effects in {NULL_STUDIES} studies of 10 patients at twice the SD of 30 controls",
        f"{shares['rate']:.1%} on the rate; {shares.mean():.1%} on all parameters; "
        f"{shares.max():.1%} on the worst",
        "8% at most",
        "",
    )
