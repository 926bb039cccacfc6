"""Time group fits by the public calls alone, so that any release can run this. It prints JSON."""

import json
import sys
import time
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.special import expit

sys.path.insert(0, str(Path(__file__).parents[1]))

from groups import study_of, table_of
from populations import CHOOSERS, draw_group, for_nuts

import conflearn


@conflearn.response_model(
    "choice", slope=conflearn.Parameter(0.1, 30, log=True), weight=conflearn.Parameter(-20, 20)
)
def with_rewards(estimate, advantage, slope, weight):
    return expit(slope * (2 * estimate - 1) + weight * advantage)


def reward_study(subjects=80, trials=180):
    """Two sessions and a covariate, with a response model in plain Python."""
    rng = np.random.default_rng(0)
    stimuli, _, truth = draw_group(0, CHOOSERS, subjects, trials)
    slope, weight = rng.lognormal(np.log(4), 0.4, subjects), rng.normal(3, 1, subjects)
    advantage, choices = rng.uniform(-1, 1, stimuli.shape), np.empty(stimuli.shape)
    for t in range(trials):
        if t % (trials // 2) == 0:
            belief = 0.5
        belief = belief + truth["rate"] * (1.3 if t >= trials // 2 else 1) * (stimuli[:, t] - belief)
        choices[:, t] = rng.random(subjects) < with_rewards(belief, advantage[:, t], slope, weight)
    table = table_of(stimuli, choices, "choice").assign(advantage=advantage.ravel())
    table["block"], table["age"] = (
        table.index % trials // (trials // 2),
        rng.normal(40, 10, subjects).repeat(trials),
    )
    keys = {
        "conditions": {"session": "session"},
        "covariates": {"age": "age"},
        "inputs": {"advantage": "advantage"},
    }
    table["session"] = np.where(table.block, "post", "pre")
    return study_of(table, groups={}, response_models={"choice": with_rewards}, **keys)


def dense_study():
    study = conflearn.load("foucault2024", config={"mirror": sys.argv[2]})
    return study.of_subjects(study.subjects[:24])


STUDIES = {
    "dense": (dense_study, ["delta", "hierarchical", "ritz_pid"]),
    "ratings": (lambda: conflearn.load("mulders2023"), ["hierarchical", "flat"]),
    "choices": (lambda: study_of(table_of(*for_nuts()[:2], "choice")), ["delta"]),
    "rewards": (reward_study, ["delta"]),
}

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    make, models = STUDIES[sys.argv[1]]
    study = make()
    few = study.of_subjects(study.subjects[:2])
    brief = few.config.but(group_fits={"chains": 2, "warm_up": 20, "draws": 20, "most_draws": 20})
    conflearn.fit_group(replace(few, config=brief), models, few.modelled[0], factors=[])  # loads the kernels
    started = time.process_time()
    group = conflearn.fit_group(study, models, study.modelled[0])
    seconds, rows = time.process_time() - started, group.diagnostics.query("between != 'subjects'")
    effective = rows[rows.model == models[0]].ess_bulk.min()
    print(
        json.dumps(
            {"seconds": seconds, "effective": effective, "converged": group.comparison.converged.mean()}
        )
    )
