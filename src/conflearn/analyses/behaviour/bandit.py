"""In a bandit, do choices follow the rewards, and confidence more than the chosen option's lead?"""

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.statements import level, trend
from conflearn.datasets.names import SCHEDULE
from conflearn.stats.bins import binned
from conflearn.stats.group import Measurement, t_test
from conflearn.stats.subjects import subject_means
from conflearn.study import Study

LEAD = "the lead that the observer gave the chosen option"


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
    rows = table[["subject", "reward"]].assign(stay=stay, usual=usual, beyond=stay - usual).dropna()
    expected = study.trace(study.observer).expected  # type: ignore[attr-defined]
    statistics = [
        t_test("bandit.stay", study.regress("beyond", ["reward"], rows).weight()),
        _share_test("bandit.agreement", study, expected),
    ]
    return Result(
        statistics,
        {"bandit_stay_bins": binned(rows, "reward", "stay", study.regress("stay", ["reward"], rows))},
    )


@analysis(
    "accuracy in a bandit",
    needs=["rewards", "schedule"],
    tests={"bandit.accuracy": level("the share of choices that went to the truly best option", "chance")},
)
def bandit_accuracy(study: Study) -> Result:
    return Result([_share_test("bandit.accuracy", study, study.table.filter(SCHEDULE).to_numpy())])


@analysis(
    "confidence in a choice",
    needs=["rewards", "confidence", "observer confidence"],
    tests={
        "bandit.confidence.lead": trend("confidence", LEAD),
        "bandit.confidence.beyond_lead": trend(
            "confidence", "the observer's confidence", f"allowing for {LEAD}"
        ),
    },
    tables={"bandit_confidence_bins": "Confidence, in bins of the chosen option's lead."},
)
def track_bandit_confidence(study: Study) -> Result:
    alone = study.regress("confidence", ["observer_lead"])
    beyond = study.regress("confidence", ["observer_confidence", "observer_lead"])
    return Result(
        [
            t_test("bandit.confidence.lead", alone.weight()),
            t_test("bandit.confidence.beyond_lead", beyond.weight()),
        ],
        {"bandit_confidence_bins": binned(study.questions, "observer_lead", "confidence", alone)},
    )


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
