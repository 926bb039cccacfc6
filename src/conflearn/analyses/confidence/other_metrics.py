"""Does it matter that confidence is measured as log-precision?"""

import numpy as np

from conflearn.analyses.changes.beliefs import block_posteriors
from conflearn.analyses.confidence import accuracy, factors, u_shape
from conflearn.analyses.declaration import Result, analysis, measure_allowed, repeated
from conflearn.analyses.statements import Statement, correlation, level, quantity
from conflearn.analyses.tracking import observer
from conflearn.models.changes.metrics import METRICS, confidence_metrics
from conflearn.stats.group import Measurement, prefixed, t_test
from conflearn.study import Study, once_per_design

WORDS = {name: f"the observer's {name.replace('_', ' ')}" for name in METRICS}
DENSITIES = METRICS[1:3]
# The tests that involve the observer's confidence; the others would only repeat themselves.
REPEATED = {
    observer.track_confidence: ["confidence.weight"],
    u_shape.own_u_shape: ["confidence.beyond_u_shape"],
    u_shape.subject_ideal_u_shape: [
        "confidence.ideal_u_shape.joint_confidence",
        "confidence.ideal_u_shape.joint_extremity",
    ],
    accuracy.accuracy_between_subjects: ["accuracy.between_subjects"],
    factors.subject_factors: ["confidence.beyond_factors"],
}


@once_per_design
def metric_columns(study: Study) -> dict[str, np.ndarray]:
    """Each metric on the rows of the questions, and NaN between them."""
    values = np.full((len(study.table), len(METRICS)), np.nan)
    values[study.asked] = np.concatenate(
        [
            confidence_metrics(posterior, np.flatnonzero(study.asked[block]))
            for block, posterior in block_posteriors(study)
        ]
    )
    return dict(zip(METRICS, values.T, strict=True))


def _repeated_tests(study: Study) -> dict[str, Statement]:
    tests = {test: each.statements(study)[test] for each, own in REPEATED.items() for test in own}
    declared: dict[str, Statement] = {}
    for metric, words in WORDS.items():
        declared |= repeated(f"metric.{metric}", f"with {words} as its confidence", tests)
    return declared


@analysis("other metrics", needs=["confidence", "change map", "probabilities"], tests=_repeated_tests)
def repeat_with_other_metrics(study: Study) -> Result:
    statistics, involved = [], {test for own in REPEATED.values() for test in own}
    for metric, values in metric_columns(study).items():
        rows = measure_allowed(study.with_columns(observer_confidence=values), REPEATED)
        statistics += prefixed(f"metric.{metric}", (row for row in rows if row.test in involved))
    return Result(statistics)


@analysis(
    "other metrics, observer",
    needs=["questions", "change map", "probabilities"],
    tests={
        "metric.{metric}.correlation": correlation("{metric}", "its log-precision"),
        "metric.{density}.log_correlation": correlation("the logarithm of {density}", "its log-precision"),
    },
    metric=WORDS,
    density={name: WORDS[name] for name in DENSITIES},
)
def correlate_metrics(study: Study) -> Result:
    """With the log-precision of the same exact, coupled posterior."""
    metrics = metric_columns(study)
    rows = study.table[["subject"]].assign(**metrics, log_precision=np.log(metrics["precision"]))[study.asked]
    readings = {"correlation": rows, "log_correlation": rows.assign(**np.log(rows[list(DENSITIES)]))}
    tests = [(name, "correlation") for name in METRICS] + [(name, "log_correlation") for name in DENSITIES]
    return Result(
        [
            t_test(
                f"metric.{name}.{reading}", study.regress(name, ["log_precision"], readings[reading]).beta()
            )
            for name, reading in tests
        ]
    )


@analysis(
    "other metrics against log-precision",
    needs=["confidence", "change map", "probabilities"],
    tests={
        "metric.{metric}.t_minus_log_precision": (
            quantity("the t of confidence on {metric} less that on its log-precision")
        ),
        "metric.{metric}.correlation_minus_log_precision": (
            level("the correlation of confidence with {metric}", "that with its log-precision")
        ),
    },
    metric=WORDS,
)
def compare_metrics(study: Study) -> Result:
    metrics = metric_columns(study)
    rows = study.table.assign(**metrics, log_precision=np.log(metrics["precision"]))[study.asked]
    usual, statistics = study.regress("confidence", ["log_precision"], rows), []
    for name in METRICS:
        fit = study.regress("confidence", [name], rows)
        own, reference = (t_test("", each.weight()) for each in (fit, usual))
        statistics += [
            Measurement(f"metric.{name}.t_minus_log_precision", own.t - reference.t, n=own.n, note=own.note),
            t_test(f"metric.{name}.correlation_minus_log_precision", fit.beta() - usual.beta()),
        ]
    return Result(statistics)
