"""Does it matter that confidence is measured as log-precision? (2015, Discussion)"""

import numpy as np

from conflearn.analyses.chunk_beliefs import block_posteriors
from conflearn.analyses.study import Result, Study, once_per_design
from conflearn.observers.metrics import METRICS, confidence_metrics
from conflearn.stats.group import Statistic, t_test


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


def correlate_metrics(study: Study) -> Result:
    """With the log-precision of the same exact, coupled posterior; the two densities also as logarithms."""
    metrics = metric_columns(study)
    rows = study.table[["subject"]].assign(**metrics, log_precision=np.log(metrics["precision"]))[study.asked]
    readings = {"correlation": rows, "log_correlation": rows.assign(**np.log(rows[list(METRICS[1:3])]))}
    tests = [(name, "correlation") for name in METRICS] + [(name, "log_correlation") for name in METRICS[1:3]]
    return Result(
        [
            t_test(
                f"metric.{name}.{reading}", study.regress(name, ["log_precision"], readings[reading]).beta()
            )
            for name, reading in tests
        ]
    )


def compare_metrics(study: Study) -> Result:
    """Does confidence follow each metric less well than the log-precision of the same posterior?"""
    metrics = metric_columns(study)
    rows = study.table.assign(**metrics, log_precision=np.log(metrics["precision"]))[study.asked]
    usual, statistics = study.regress("confidence", ["log_precision"], rows), []
    for name in METRICS:
        fit = study.regress("confidence", [name], rows)
        own, reference = (t_test("", each.weight()) for each in (fit, usual))
        statistics += [
            Statistic(f"metric.{name}.t_minus_log_precision", own.t - reference.t, n=own.n, note=own.note),
            t_test(f"metric.{name}.correlation_minus_log_precision", fit.beta() - usual.beta()),
        ]
    return Result(statistics)
