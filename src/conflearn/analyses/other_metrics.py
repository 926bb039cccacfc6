"""Does it matter that confidence is measured as log-precision? (2015, Discussion)"""

import numpy as np

from conflearn.analyses.chunk_beliefs import block_posteriors
from conflearn.analyses.study import Result, Study, once_per_design
from conflearn.observers.metrics import METRICS, confidence_metrics
from conflearn.stats.group import t_test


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
