"""A bandit's group fit, beside NumPyro's NUTS on the same simulated subjects."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from gamblers import COLUMNS, WINS, for_bandit_nuts

import conflearn
from conflearn.fitting.task import GroupTask


def scores_against(nuts, draws):
    """How far each posterior mean, and the logarithm of each SD, is from NUTS's, in Monte Carlo errors."""
    size = draws.points.shape[-1]
    population = np.concatenate([draws.states[..., :size], np.exp(draws.states[..., size:])], axis=-1)
    ours = np.concatenate([population, draws.points.reshape(*population.shape[:2], -1)], axis=-1)
    mean, sd, ess = (
        np.hstack([nuts[name][key] for name in ("mean", "spread", "subjects")])
        for key in ("mean", "sd", "ess")
    )
    error = np.sqrt(1 / np.append(draws.state_checks[1], draws.subject_checks[1]) + 1 / ess)
    return (ours.mean(axis=(0, 1)) - mean) / sd / error, np.log(ours.std(axis=(0, 1)) / sd) / error


def measure():
    """Both times include the warm-up, and ours the search and the evidence too. It has the default config."""
    work = "`delta` on 100 subjects with 200 trials of a bandit"
    python = os.environ.get("CONFLEARN_NUTS_PYTHON", sys.executable)
    done = subprocess.run([python, Path(__file__).with_name("nuts.py"), "bandit"], capture_output=True)
    if done.returncode:
        yield work, f"skipped: {done.stderr.decode().splitlines()[-1]}", "", ""
        return
    nuts = json.loads(done.stdout)
    study = conflearn.load(for_bandit_nuts(), task=WINS, columns=COLUMNS, source="simulated")
    conflearn.fit_group(study.of_subjects(["1", "2"]), "delta")  # loads the kernels
    started = time.process_time()
    posterior = GroupTask.of(study, study.response_models).fit("delta", study.models["delta"])
    seconds, ours = time.process_time() - started, posterior.draws.state_checks[1].min()
    theirs = min(nuts["mean"]["ess"] + nuts["spread"]["ess"])
    yield (
        f"{work}: effective draws of the worst group-level parameter",
        f"{ours:.0f} in {seconds:.0f} s{'' if posterior.converged else ', NOT CONVERGED'}",
        f"{theirs:.0f} in {nuts['seconds']:.0f} s, NUTS",
        f"{ours / seconds / (theirs / nuts['seconds']):.1f}× the draws a second",
    )
    for name, scores in zip(("means", "SDs"), scores_against(nuts, posterior.draws), strict=True):
        found = f"{np.sqrt(np.mean(scores**2)):.2f}; {np.abs(scores).max():.1f} at most"
        yield (
            f"Its {len(scores)} posterior {name} less NUTS's, in Monte Carlo errors",
            found,
            "1, and about 3.5",
            "",
        )
