"""Is confidence higher at extreme estimates, and is there more to it? (2015 Fig 5A, control experiment)"""

import numpy as np

from conflearn.analyses.study import Result, Study
from conflearn.stats.bins import BINS, bin_numbers, summarise
from conflearn.stats.group import t_test


def own_u_shape(study: Study) -> Result:
    rows = study.questions.assign(extremity=(study.questions["estimate"] - 0.5) ** 2)
    alone = study.regress("confidence", ["extremity"], rows)
    joint = study.regress("confidence", ["observer_confidence", "extremity"], rows)
    statistics = [
        t_test("confidence.u_shape", alone.weight()),
        t_test("confidence.beyond_u_shape", joint.weight()),
    ]

    rows = rows.loc[
        np.isfinite(alone.residuals),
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
    return Result(statistics, {"u_shape": bins})


def ideal_u_shape(study: Study, response: str) -> Result:
    """Against the observer's estimate, which is all there is when subjects give none."""
    rows = study.questions.assign(extremity=(study.questions["observer_estimate"] - 0.5) ** 2)
    statistics = [t_test(f"{response}.ideal_u_shape", study.regress(response, ["extremity"], rows).weight())]
    if response == "confidence":
        joint = study.regress(response, ["observer_confidence", "extremity"], rows)
        statistics += [
            t_test("confidence.ideal_u_shape.joint_confidence", joint.weight("observer_confidence")),
            t_test("confidence.ideal_u_shape.joint_extremity", joint.weight("extremity")),
        ]
    return Result(statistics)
