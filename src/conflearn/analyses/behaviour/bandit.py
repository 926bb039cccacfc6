"""In a bandit, do choices follow the rewards, and confidence the chosen option's lead?"""

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.statements import level, trend
from conflearn.datasets.names import SCHEDULE
from conflearn.stats.bins import binned, summarise
from conflearn.stats.group import Measurement, t_test
from conflearn.stats.subjects import subject_means
from conflearn.study import Study


@analysis(
    "choices in a bandit",
    needs=["rewards"],
    tests={
        "bandit.stay": trend("the chance of repeating a choice", "its reward"),
        "bandit.agreement": level("the share of choices that went to the observer's best option", "chance"),
    },
    tables={"bandit_stay_bins": "How often a choice is repeated, in bins of its reward."},
)
def track_bandit_choices(study: Study) -> Result:
    """Each option has its own usual chance of a repeat, since a favourite may also win more."""
    table, choices = study.table, pd.Series(study.observed("choice"))
    following = choices.groupby(np.cumsum(study.first)).shift(-1)
    stay = (following == choices).astype(float).where((following + choices).notna())
    usual = stay.groupby([study.subject_codes, choices]).transform("mean")
    rows = table[["subject", "reward"]].assign(stay=stay, beyond=stay - usual).dropna()
    expected = study.trace(study.observer).expected  # type: ignore[attr-defined]
    statistics = [
        t_test("bandit.stay", study.regress("beyond", ["reward"], rows).weight()),
        _share_test("bandit.agreement", study, expected),
    ]
    fit = study.regress("stay", ["reward"], rows)
    bins = binned(rows, "reward", "stay", fit)
    if rows["reward"].nunique() == 2:  # equally filled bins would put wins in another bin for each subject
        bins = summarise(rows.assign(bin=rows["reward"]), "reward", "stay", ["bin"])
        bins["fit"] = fit.line(bins["x"].to_numpy())
    return Result(statistics, {"bandit_stay_bins": bins})


@analysis(
    "accuracy in a bandit",
    needs=["rewards", "schedule"],
    tests={"bandit.accuracy": level("the share of choices that went to the truly best option", "chance")},
)
def bandit_accuracy(study: Study) -> Result:
    return Result([_share_test("bandit.accuracy", study, study.table.filter(SCHEDULE).to_numpy())])


@analysis(
    "confidence in a choice",
    needs=["rewards", "confidence"],
    tests={
        "bandit.confidence.lead": trend("confidence", "the lead that the observer gave the chosen option")
    },
    tables={"bandit_confidence_bins": "Confidence, in bins of the chosen option's lead."},
)
def track_bandit_confidence(study: Study) -> Result:
    """Whether it follows more than the lead is left to the fits.

    A subject's own lead is not the observer's. So those who rate by theirs alone often seem, in a regression,
    to follow the observer's confidence too.
    """
    fit = study.regress("confidence", ["observer_lead"])
    bins = binned(study.questions, "observer_lead", "confidence", fit)
    return Result([t_test("bandit.confidence.lead", fit.weight())], {"bandit_confidence_bins": bins})


def _share_test(name: str, study: Study, worth: np.ndarray) -> Measurement:
    """From [trial, option] values. Options that tie for the best share its credit."""
    choices, is_best = study.observed("choice"), np.isclose(worth, worth.max(axis=1, keepdims=True))
    credit = np.sum(is_best & (choices[:, None] == np.arange(worth.shape[1])), axis=1) / is_best.sum(
        axis=1
    ).clip(1)
    credit[np.isnan(choices) | ~is_best.any(axis=1)] = np.nan
    return t_test(
        name, subject_means(study.table["subject"], credit, "no choices"), against=1 / worth.shape[1]
    )
