"""Is confidence more than a function of first-order estimates?"""

import pandas as pd

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.statements import trend
from conflearn.models.trace import binary_entropy
from conflearn.stats.group import Measurement, noted, t_test
from conflearn.stats.regression import Regression
from conflearn.study import Study

OBSERVER_METRICS = ["observer_estimate", "observer_entropy", "observer_surprise", "observer_prediction_error"]
WORDS = {
    "estimate": "estimate",
    "entropy": "entropy",
    "surprise": "surprise",
    "prediction_error": "prediction error",
}


def _with_metrics(study: Study) -> tuple[pd.DataFrame, list[str]]:
    """The observer's four first-order metrics, and the subject's two if there are estimates."""
    if not study.outcome.is_probability:
        errors = study.questions["observer_prediction_error"].abs()
        return study.questions.assign(observer_prediction_error=errors), OBSERVER_METRICS[2:]
    if not study.has("estimate"):
        return study.questions, OBSERVER_METRICS
    rows = study.questions.assign(entropy=binary_entropy(study.questions["estimate"].to_numpy()))
    return rows, [*OBSERVER_METRICS, "estimate", "entropy"]


def with_metrics_named(study: Study, rows: list[Measurement]) -> list[Measurement]:
    note = "of the first-order metrics, a mean has counterparts only to surprise and prediction error"
    return rows if study.outcome.is_probability else [noted(row, note) for row in rows]


def beyond_first_order(study: Study, response: str) -> Regression:
    """What the metrics leave of a response, regressed on the observer's confidence."""
    rows, metrics = _with_metrics(study)
    fit = study.regress(response, metrics, rows)
    return study.regress("residual", ["observer_confidence"], rows.assign(residual=fit.residuals)).after(fit)


@analysis(
    "first-order metrics",
    needs=["confidence"],
    tests={
        "confidence.first_order.observer_{metric}": (
            trend("confidence", "the observer's {metric}", "beside the other first-order metrics")
        ),
        "confidence.first_order.{own}": trend("confidence", "{own}", "beside the other first-order metrics"),
        "confidence.beyond_first_order": (
            trend("confidence", "the observer's confidence", "beyond the first-order metrics", "slope")
        ),
    },
    metric=WORDS,
    own={"estimate": "the subject's estimate", "entropy": "the entropy of the subject's estimate"},
)
def subject_first_order(study: Study) -> Result:
    rows, metrics = _with_metrics(study)
    fit = study.regress("confidence", metrics, rows)
    weights = [t_test(f"confidence.first_order.{name}", fit.weight(name)) for name in metrics]
    beyond = t_test("confidence.beyond_first_order", beyond_first_order(study, "confidence").slope())
    return Result(with_metrics_named(study, [*weights, beyond]))


@analysis(
    "first-order metrics, observer",
    needs=["questions", "observer confidence", "probabilities"],
    tests={
        "observer_confidence.first_order{without}.{metric}": (
            trend(
                "the observer's confidence", "its {metric}", "beside the other first-order metrics{without}"
            )
        )
    },
    metric=WORDS,
    without={"": "", ".without_error": " but prediction error", ".without_surprise": " but surprise"},
)
def observer_first_order(study: Study) -> Result:
    """Surprise and prediction error are nearly collinear, so each is also tested without the other."""
    readings = {
        "": OBSERVER_METRICS,
        ".without_error": OBSERVER_METRICS[:3],
        ".without_surprise": [*OBSERVER_METRICS[:2], OBSERVER_METRICS[3]],
    }
    statistics = []
    for reading, metrics in readings.items():
        fit = study.regress("observer_confidence", metrics)
        statistics += [
            t_test(
                f"observer_confidence.first_order{reading}.{name.removeprefix('observer_')}", fit.weight(name)
            )
            for name in metrics
        ]
    return Result(statistics)
