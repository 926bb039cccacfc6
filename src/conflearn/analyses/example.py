"""One block in full: stimuli, responses and the observer's beliefs. (2015 Figs 1 and 2)"""

import numpy as np
import pandas as pd

from conflearn.analyses.chunk_beliefs import block_posterior
from conflearn.analyses.study import Result, Study
from conflearn.observers.metrics import midpoints

MAX_PLOTTED = 5000  # stimuli
SNAPSHOTS = 12


def example_rows(study: Study) -> slice:
    """Empty if the study lacks the subject or block that the config names."""
    subject, block = study.config["example"]["subject"], study.config["example"]["block"]
    own = [rows for rows in study.blocks if study.subject_codes[rows.start] == subject - 1]
    return own[block - 1] if block <= len(own) else slice(0)


def example_block(study: Study) -> Result:
    table = study.table.iloc[example_rows(study)].head(MAX_PLOTTED).dropna(axis=1, how="all")
    if "confidence" in table and table["confidence"].nunique() > 1:
        rated = table.dropna(subset="confidence")
        z = (table["confidence"] - rated["confidence"].mean()) / rated["confidence"].std()
        table["matched_confidence"] = (
            rated["observer_confidence"].mean() + z * rated["observer_confidence"].std()
        )
    tables = {"example_block": table}
    if study.responses and {"generative_a_after_a", "observer_p_a_given_a"} <= set(table):
        tables["example_task"] = table.filter(
            regex="^(subject|block|trial|stimulus|estimate|confidence|change|reported_position|generative_a.*)$"
        )
    return Result(tables=tables)


def example_beliefs(study: Study) -> Result:
    rows = example_rows(study)
    posterior = block_posterior(study, rows)
    n = len(posterior.stimuli)
    change_map = pd.DataFrame(
        posterior.change_map(study.config["detection"]["window"]).round(3),
        columns=[f"at_{k + 1}" for k in range(n)],
    )
    reports = study.table.iloc[rows].reindex(columns=["trial", "reported_position"]).reset_index(drop=True)
    expects_changes = study.rivals["hierarchical"].options["p_change"] > 0
    tables = {"example_change_map": pd.concat([reports, change_map], axis=1)} if expects_changes else {}
    if posterior.transitions and n > 2:
        theta, step = (
            midpoints(posterior.prior_range, 30),
            max(2, n // SNAPSHOTS // 10 * 10 or n // SNAPSHOTS),
        )
        trials = range(step, n + 1, step)
        index = pd.MultiIndex.from_product(
            [trials, theta, theta], names=["trial", "p_a_given_a", "p_a_given_b"]
        )
        mass = np.concatenate([posterior.joint_density(trial - 1, theta).ravel() for trial in trials])
        tables["example_posterior"] = pd.DataFrame({"probability": mass}, index).reset_index()
    return Result(tables=tables)
