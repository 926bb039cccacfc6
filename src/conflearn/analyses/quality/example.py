"""One block in full: stimuli, responses and the observer's beliefs."""

import numpy as np
import pandas as pd

from conflearn.analyses.changes.beliefs import block_posterior
from conflearn.analyses.declaration import Result, analysis
from conflearn.models.changes.metrics import midpoints
from conflearn.statistic import TRANSITIONS
from conflearn.study import Study

MAX_PLOTTED = 5000  # stimuli
SNAPSHOTS = 12


@analysis(
    "example block",
    needs=["responses or reports", "example"],
    tables={
        "example_block": "One block's trials, with the observer's trace.",
        "example_task": "That block's stimuli, true probabilities and responses.",
    },
)
def example_block(study: Study) -> Result:
    table = study.table.iloc[study.example_rows].head(MAX_PLOTTED).dropna(axis=1, how="all")
    if "confidence" in table and table["confidence"].nunique() > 1:
        rated = table.dropna(subset="confidence")
        z = (table["confidence"] - rated["confidence"].mean()) / rated["confidence"].std()
        table["matched_confidence"] = (
            rated["observer_confidence"].mean() + z * rated["observer_confidence"].std()
        )
    if not study.outcome.is_probability:
        places = (
            table.filter(["stimulus", "estimate", "generative"]) if study.outcome.is_circle else table[[]]
        )
        table = table.assign(**places % study.outcome.width, period=study.outcome.period)
    tables = {"example_block": table}
    if study.responses and {"generative_a_after_a", "observer_p_a_given_a"} <= set(table):
        tables["example_task"] = table.filter(
            regex="^(subject|block|trial|stimulus|estimate|confidence|change|reported_position|generative_a.*)$"
        )
    return Result(tables=tables)


@analysis(
    "example beliefs",
    needs=["responses or reports", "example", "change map"],
    tables={
        "example_change_map": "The probability of a change near each position, after each stimulus.",
        "example_posterior": "The joint posterior over both transition probabilities, at several trials.",
    },
)
def example_beliefs(study: Study) -> Result:
    rows = study.example_rows
    posterior = block_posterior(study, rows)
    n = len(posterior.stimuli)
    # A change of a mean shows at once, and such changes come so often that windows would overlap.
    window = study.config.detection.window if study.outcome.is_probability else 0
    change_map = pd.DataFrame(
        posterior.change_map(window).round(3),
        columns=[f"at_{k + 1}" for k in range(n)],
    )
    reports = study.table.iloc[rows].reindex(columns=["trial", "reported_position"]).reset_index(drop=True)
    expects_changes = study.models["hierarchical"].options["p_change"] > 0
    tables = {"example_change_map": pd.concat([reports, change_map], axis=1)} if expects_changes else {}
    if posterior.statistic == TRANSITIONS and n > 2:
        theta = midpoints(posterior.prior_range, 30)
        step = max(2, n // SNAPSHOTS // 10 * 10 or n // SNAPSHOTS)
        trials = range(step, n + 1, step)
        index = pd.MultiIndex.from_product(
            [trials, theta, theta], names=["trial", "p_a_given_a", "p_a_given_b"]
        )
        mass = np.concatenate([posterior.joint_density(trial - 1, theta).ravel() for trial in trials])
        tables["example_posterior"] = pd.DataFrame({"probability": mass}, index).reset_index()
    return Result(tables=tables)
