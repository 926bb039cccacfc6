"""How confident are subjects, and do they act on it?"""

import numpy as np

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.predictions import errors_and_updates
from conflearn.analyses.statements import quantity, trend
from conflearn.stats.group import t_test
from conflearn.stats.subjects import subject_means
from conflearn.study import Study


@analysis(
    "level of confidence",
    needs=["confidence"],
    tests={"confidence.mean": quantity("mean confidence, as a share of its scale")},
)
def mean_confidence(study: Study) -> Result:
    means = subject_means(study.table["subject"], study.observed("confidence"), "no confidence ratings")
    return Result([t_test("confidence.mean", means)])


@analysis(
    "action and confidence",
    needs=["confidence", "estimates", "consecutive estimates", "frequency"],
    tests={
        "confidence.coupling": trend("the size of an estimate's update", "the size of a change in confidence")
    },
)
def couple_updates(study: Study) -> Result:
    """With both z-scored, so that it is a correlation."""
    confidence = study.observed("confidence")
    rows = study.table[["subject"]].assign(
        update=np.abs(errors_and_updates(study)[1]),
        change=np.where(study.first, np.nan, np.abs(confidence - np.roll(confidence, 1))),
    )
    return Result([t_test("confidence.coupling", study.regress("update", ["change"], rows).beta())])
