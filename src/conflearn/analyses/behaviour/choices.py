"""Do choices of the next stimulus follow the observer?"""

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.statements import level, trend
from conflearn.fitting.least_squares.choices import Choices
from conflearn.stats.bins import BINS, bin_numbers, summarise
from conflearn.stats.group import Measurement, noted, t_test
from conflearn.stats.outliers import fenced
from conflearn.stats.subjects import PerSubject, subject_means
from conflearn.study import Study

MOST_WEIGHT = 20.0  # the steepest slope of the response model `lapsing`


@analysis(
    "choices",
    needs=["choices"],
    tests={
        "choice.agreement": level(
            "the share of choices that went to the stimulus that the observer expected", "one half"
        ),
        "choice.accuracy": level("the share of choices that were right", "one half"),
        "choice.slope": trend("the log odds of choosing A", "the observer's log odds", coefficient="slope"),
        "choice.bias": level("the log-odds bias toward choosing A"),
    },
    tables={"choice_bins": "The share of choices of A, in bins of the observer's estimate."},
)
def track_choices(study: Study) -> Result:
    chosen, estimate = study.observed("choice"), study.table["observer_estimate"].to_numpy()
    weights, subject = np.full((2, len(study.subjects)), np.nan), study.table["subject"]
    fitted = np.full(len(chosen), np.nan)
    for index, rows in enumerate(study.subject_rows.values()):
        choices = Choices(chosen[rows], study.first[rows])
        if choices.blocks and np.ptp(seen := estimate[rows][choices.rows]) > 0:
            weights[:, index] = slope, bias = tuple(choices.fitted(seen)[1].values())
            fitted[rows][choices.rows] = (1 + np.tanh((slope * choices.signal(seen)[:, 0] + bias) / 2)) / 2
    agrees = (1 + np.sign(estimate - 0.5) * (1 - 2 * chosen)) / 2
    is_right = np.where(np.roll(study.first, -1), np.nan, 1 - np.abs(chosen - np.roll(study.stimuli, -1)))
    statistics = [
        t_test("choice.agreement", subject_means(subject, agrees, "no choices"), against=0.5),
        t_test("choice.accuracy", subject_means(subject, is_right, "no choices"), against=0.5),
        _weight_test("choice.slope", study, weights[0]),
        _weight_test("choice.bias", study, weights[1]),
    ]
    table = pd.DataFrame({"subject": subject, "x": estimate, "a": 1 - chosen, "fit": fitted}).dropna()
    table["bin"] = bin_numbers(table, "x", ["subject"], BINS)
    bins = summarise(table, "x", "a", ["bin"]).assign(fit=summarise(table, "x", "fit", ["bin"])["mean"])
    return Result(statistics, {"choice_bins": bins})


def _weight_test(name: str, study: Study, weights: np.ndarray) -> Measurement:
    """A subject who never goes against the observer has no finite weight, and would swamp the others."""
    limited = fenced(weights, MOST_WEIGHT, least_reach=2)
    row = t_test(name, PerSubject.of(study.subjects, limited, "no choices"))
    if not len(beyond := study.subjects[np.abs(limited - weights) > 0]):
        return row
    note = (
        f"the extreme weight of subject(s) {', '.join(beyond)} is limited to {np.nanmax(np.abs(limited)):.3g}"
    )
    return noted(row, note)
