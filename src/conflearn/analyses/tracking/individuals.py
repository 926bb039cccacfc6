"""How many subjects show an effect on their own?"""

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.statements import quantity
from conflearn.stats import ALPHA
from conflearn.stats.group import Measurement
from conflearn.stats.individual import bayes_factor_for_null, subject_slopes
from conflearn.stats.subjects import PerSubject
from conflearn.study import Study

STRONG_EVIDENCE = 9


@analysis(
    "individual slopes",
    needs=["estimates", "line"],
    tests={
        "estimate.subjects_with_positive_slope": (
            quantity("the number of subjects whose estimates rose significantly with the observer's")
        ),
        "estimate.subjects_with_unit_slope": quantity(
            "the number of subjects with strong evidence for a slope of 1"
        ),
    },
    tables={"subject_slopes": "Each subject's slope of estimates on the observer's, with its test."},
)
def individual_slopes(study: Study) -> Result:
    slopes = _slopes(study, study.questions, "estimate", "observer_estimate")
    t = (slopes["slope"] - 1) / np.maximum(slopes["error"], 1e-12)
    # Clustered errors rest on as many independent units as there are blocks.
    units = slopes["df"] + (1 if study.dense else 2)
    slopes["bayes_factor_for_one"] = [
        bayes_factor_for_null(*row) for row in zip(t, units, slopes["df"], strict=True)
    ]
    statistics = [
        _count(study, "estimate.subjects_with_positive_slope", slopes, _is_positive(slopes)),
        _count(
            study,
            "estimate.subjects_with_unit_slope",
            slopes,
            slopes["bayes_factor_for_one"] > STRONG_EVIDENCE,
        ),
    ]
    return Result(statistics, {"subject_slopes": slopes})


@analysis(
    "U shape in individuals",
    needs=["confidence", "estimates", "probabilities"],
    tests={
        "confidence.subjects_with_u_shape": (
            quantity("the number of subjects whose confidence was significantly U-shaped in their estimate")
        )
    },
)
def individual_u_shapes(study: Study) -> Result:
    rows = study.questions.assign(extremity=(study.questions["estimate"] - 0.5) ** 2)
    slopes = _slopes(study, rows, "confidence", "extremity")
    return Result([_count(study, "confidence.subjects_with_u_shape", slopes, _is_positive(slopes))])


def _slopes(study: Study, rows: pd.DataFrame, response: str, regressor: str) -> pd.DataFrame:
    return subject_slopes(
        rows, response, regressor, study.config.analysis.least_trials, clustered=study.dense
    )


def _is_positive(slopes: pd.DataFrame) -> pd.Series:
    return (slopes["slope"] > 0) & (slopes["p"] < ALPHA)


def _count(study: Study, name: str, slopes: pd.DataFrame, counted: pd.Series) -> Measurement:
    tested = PerSubject(
        slopes["subject"].to_numpy(), slopes["slope"].to_numpy(), slopes["left_out"].to_numpy()
    )
    note = "a count of subjects" + ("; errors clustered by block" if study.dense else "")
    n = tested.kept.sum()
    return Measurement(name, counted.sum() if n else np.nan, n=n, left_out=tested.left_out(), note=note)
