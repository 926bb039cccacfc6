"""Is confidence higher at extreme estimates, and is there more to it?"""

from functools import partial

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.deferred import DeferredTables
from conflearn.analyses.statements import trend
from conflearn.stats.bins import BINS, bin_numbers, summarise
from conflearn.stats.group import t_test
from conflearn.stats.regression import Regression
from conflearn.study import Study


@analysis(
    "U shape",
    needs=["confidence", "estimates", "observer confidence", "probabilities"],
    tests={
        "confidence.u_shape": trend("confidence", "the extremity of the subject's own estimate"),
        "confidence.beyond_u_shape": trend(
            "confidence", "the observer's confidence", "beyond the extremity of the subject's own estimate"
        ),
    },
    tables={"u_shape": "Confidence in bins of the estimate, split by the observer's confidence."},
)
def own_u_shape(study: Study) -> Result:
    rows = study.questions.assign(extremity=(study.questions["estimate"] - 0.5) ** 2)
    alone = study.regress("confidence", ["extremity"], rows)
    joint = study.regress("confidence", ["observer_confidence", "extremity"], rows)
    statistics = [
        t_test("confidence.u_shape", alone.weight()),
        t_test("confidence.beyond_u_shape", joint.weight()),
    ]
    return Result(statistics, DeferredTables(u_shape=partial(_bins, study, rows, alone)))


def _bins(study: Study, rows: pd.DataFrame, fit: Regression) -> pd.DataFrame:
    rows = rows.loc[
        np.isfinite(fit.residuals),
        ["subject", "estimate", "confidence", "observer_confidence", "extremity"],
    ]
    rows["bin"] = bin_numbers(rows, "estimate", ["subject"], BINS)
    rows["half"] = np.where(bin_numbers(rows, "observer_confidence", ["subject", "bin"], 2), "high", "low")
    bins = summarise(rows, "estimate", "confidence", ["half", "bin"]).assign(fit=np.nan)
    for half, own in rows.groupby("half"):
        here = bins["half"] == half
        bins.loc[here, "fit"] = study.regress("confidence", ["extremity"], own).line(
            (bins["x"][here].to_numpy() - 0.5) ** 2
        )
    return bins


@analysis(
    "U shape on the observer's estimate",
    needs=["confidence", "observer confidence", "probabilities"],
    tests={
        "confidence.ideal_u_shape": trend("confidence", "the extremity of the observer's estimate"),
        "confidence.ideal_u_shape.joint_confidence": (
            trend(
                "confidence", "the observer's confidence", "beside the extremity of the observer's estimate"
            )
        ),
        "confidence.ideal_u_shape.joint_extremity": (
            trend(
                "confidence", "the extremity of the observer's estimate", "beside the observer's confidence"
            )
        ),
    },
)
def subject_ideal_u_shape(study: Study) -> Result:
    """The observer's estimate is all there is when subjects give none."""
    rows = _with_ideal_extremity(study)
    joint = study.regress("confidence", ["observer_confidence", "extremity"], rows)
    return Result(
        [
            t_test("confidence.ideal_u_shape", study.regress("confidence", ["extremity"], rows).weight()),
            t_test("confidence.ideal_u_shape.joint_confidence", joint.weight("observer_confidence")),
            t_test("confidence.ideal_u_shape.joint_extremity", joint.weight("extremity")),
        ]
    )


@analysis(
    "U shape, observer",
    needs=["questions", "observer confidence", "probabilities"],
    tests={
        "observer_confidence.ideal_u_shape": trend(
            "the observer's confidence", "the extremity of its estimate"
        )
    },
)
def observer_u_shape(study: Study) -> Result:
    fit = study.regress("observer_confidence", ["extremity"], _with_ideal_extremity(study))
    return Result([t_test("observer_confidence.ideal_u_shape", fit.weight())])


def _with_ideal_extremity(study: Study) -> pd.DataFrame:
    return study.questions.assign(extremity=(study.questions["observer_estimate"] - 0.5) ** 2)
