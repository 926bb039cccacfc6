"""Are estimates and confidence accurate together, as if from one inference?"""

from dataclasses import replace

import numpy as np
import pandas as pd

from conflearn.analyses.confidence.nulls import method, null_draws
from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.statements import correlation, level
from conflearn.stats.group import across_subjects, chance, permutation_test, t_test
from conflearn.stats.shuffles import accuracy_correlations
from conflearn.study import RESPONSES, Study

VARIABLES = ["estimate", "confidence", "observer_estimate", "observer_confidence"]

ERRORS = "the correlation between the errors of estimates and of confidence"


@analysis(
    "accuracy between subjects",
    needs=["confidence", "estimates", "observer confidence"],
    tests={
        "accuracy.between_subjects": (
            correlation("the accuracy of estimates", "that of confidence", "over subjects")
        ),
        "accuracy.between_subjects.slopes": (
            correlation("the slope of estimates on the observer's", "that of confidence", "over subjects")
        ),
    },
    tables={"accuracy_between": "Each subject's two correlations with the observer."},
)
def accuracy_between_subjects(study: Study) -> Result:
    estimate, confidence = (study.regress(name, [f"observer_{name}"]) for name in RESPONSES)
    table = pd.DataFrame(
        {
            "subject": study.subjects,
            "estimate": estimate.beta().values,
            "confidence": confidence.beta().values,
        }
    ).dropna()
    spread = table["estimate"].nunique() > 1
    table["fit"] = (
        np.polyval(np.polyfit(table["estimate"], table["confidence"], 1), table["estimate"])
        if spread
        else np.nan
    )
    statistics = [
        across_subjects("accuracy.between_subjects", estimate.beta(), confidence.beta()),
        across_subjects("accuracy.between_subjects.slopes", estimate.slope(), confidence.slope()),
    ]
    return Result(statistics, {"accuracy_between": table})


@analysis(
    "accuracy within subjects",
    needs=["confidence", "estimates", "observer confidence"],
    tests={
        "accuracy.within_subjects": (
            correlation("the errors of estimates", "those of confidence", "from question to question")
        ),
        "accuracy.within_subjects.above_zero": level(ERRORS, is_r=True),
        "accuracy.within_subjects.shuffled_{how}": (level(ERRORS, "its mean with responses shuffled {how}")),
        "accuracy.within_subjects.shuffled_{how}.excess": (
            level(ERRORS, "its mean with responses shuffled {how}")
        ),
    },
    tables={"accuracy_within": "Each subject's correlation of the two errors, observed and shuffled."},
    how={"pairs": "in pairs", "full": "apart"},
)
def accuracy_within_subjects(study: Study) -> Result:
    rows = study.questions[["subject", *VARIABLES]].dropna()
    rows["estimate_error"] = study.distance("estimate", "observer_estimate", rows)
    mapping = study.regress("confidence", ["observer_confidence"], rows)
    rows["confidence_error"] = np.abs(mapping.residuals)
    observed = study.regress("confidence_error", ["estimate_error"], rows).after(mapping).beta()
    statistics = [
        t_test("accuracy.within_subjects", observed),
        t_test("accuracy.within_subjects.above_zero", observed, one_tailed=True),
    ]
    table = pd.DataFrame({"subject": study.subjects, "observed": observed.values})
    for label, keep_pairs in (("pairs", True), ("full", False)):
        name = f"accuracy.within_subjects.shuffled_{label}"

        def kernel(
            data: np.ndarray, draws: int, circular: bool, rng: np.random.Generator, pairs: bool = keep_pairs
        ) -> np.ndarray:
            return accuracy_correlations(
                data[:2], data[2:], pairs, draws, circular, rng, study.outcome.period
            )

        null = null_draws(study, name, rows, VARIABLES, observed, kernel)
        table[label] = usual = chance(observed, null)
        excess = replace(observed, values=observed.values - usual, model=None)
        statistics += permutation_test(name, excess, null - usual[:, None], +1, method(study))
    return Result(statistics, {"accuracy_within": table.dropna()})
