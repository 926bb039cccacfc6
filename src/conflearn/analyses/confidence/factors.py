"""Which factors move confidence, and do they exhaust it?"""

from functools import partial

import numpy as np
import pandas as pd

from conflearn.analyses.changes.beliefs import log_samples, observer_log_samples
from conflearn.analyses.changes.reports import reports_by_block
from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.deferred import DeferredTables
from conflearn.analyses.statements import quantity, trend
from conflearn.analyses.words import OBSERVER, SUBJECTS
from conflearn.models.trace import binary_entropy
from conflearn.statistic import TRANSITIONS
from conflearn.stats.bins import binned
from conflearn.stats.group import Measurement, noted, t_test
from conflearn.stats.regression import Regression
from conflearn.study import Study

FACTORS = {
    "revision": "the revision of the observer's estimate",
    "samples": "the number of samples since the last detected change",
    "entropy": "the entropy of the relevant transition",
    "irrelevant_entropy": "the entropy of the irrelevant transition",
}
TESTS = {
    "{response}.{factor}": trend("{response}", "{factor}"),
    "{response}.joint.{factor}": trend("{response}", "{factor}", "beside the other factors"),
}


@analysis(
    "four factors",
    needs=["confidence", "change map"],
    tests=TESTS
    | {"confidence.beyond_factors": trend("confidence", "the observer's confidence", "beyond the factors")},
    tables={
        "factor_{factor}": "Confidence in bins of {factor}.",
        "factor_residual": "What the factors leave of confidence, in bins of the observer's.",
    },
    response=SUBJECTS,
    factor=FACTORS,
)
def subject_factors(study: Study) -> Result:
    return _explain(study, "confidence")


@analysis(
    "four factors, observer",
    needs=["questions", "change map", "observer confidence"],
    tests=TESTS
    | {
        "observer_confidence.joint.least_t": quantity(
            "the weakest factor's absolute t on the observer's confidence"
        )
    },
    response=OBSERVER,
    factor=FACTORS,
)
def observer_factors(study: Study) -> Result:
    return _explain(study, "observer_confidence")


def _explain(study: Study, response: str) -> Result:
    """All four factors, or as many of them as the dataset has."""
    questions = study.questions
    factors = {"revision": questions["observer_revision"], "samples": observer_log_samples(study)}
    if study.has("generative") and study.outcome.is_probability:
        factors["entropy"] = binary_entropy(questions["generative"].to_numpy())
        if study.descriptor.task.statistic == TRANSITIONS:
            factors["irrelevant_entropy"] = binary_entropy(questions["irrelevant_generative"].to_numpy())
    rows = questions.assign(**factors)
    alone = {name: study.regress(response, [name], rows) for name in factors}
    joint = study.regress(response, list(factors), rows)
    together = {name: t_test(f"{response}.joint.{name}", joint.weight(name)) for name in factors}
    single = {name: t_test(f"{response}.{name}", fit.weight()) for name, fit in alone.items()}
    if "irrelevant_entropy" in factors and np.allclose(factors["entropy"], factors["irrelevant_entropy"]):
        note = "not tested: collinear regressors: the two transitions always have the same entropy"
        single["irrelevant_entropy"] = Measurement(f"{response}.irrelevant_entropy", note=note)
        del alone["irrelevant_entropy"]
    lacking = [FACTORS[name] for name in FACTORS if name not in factors]
    note = f"{len(factors)} of the 4 factors are used, since these data have no counterpart to "
    note = note + " or ".join(lacking) if lacking else ""
    statistics = [*single.values(), *(noted(row, note) for row in together.values())]
    if response != "confidence":
        weakest = min(
            (row for name, row in together.items() if name != "irrelevant_entropy"),
            key=lambda row: abs(row.t),
        )
        note = weakest.note or "smallest |t|, irrelevant entropy aside"
        return Result([*statistics, Measurement(f"{response}.joint.least_t", abs(weakest.t), note=note)])

    rows["residual"] = joint.residuals
    residual = study.regress("residual", ["observer_confidence"], rows).after(joint)
    tables = DeferredTables()
    for name, fit in alone.items():
        tables[f"factor_{name}"] = partial(_factor_table, study, rows, name, fit)
    tables["factor_residual"] = partial(binned, rows, "observer_confidence", "residual", residual)
    return Result([*statistics, noted(t_test("confidence.beyond_factors", residual.weight()), note)], tables)


def _factor_table(study: Study, rows: pd.DataFrame, factor: str, fit: Regression) -> pd.DataFrame:
    table = binned(rows, factor, "confidence", fit)
    if factor == "samples":  # its axis counts from the last change, if the task has any
        return table.assign(has_changes=bool(study.descriptor.task.p_change))
    return table


@analysis(
    "samples since a report",
    needs=["confidence", "report positions"],
    tests={
        "confidence.samples_since_report": (
            trend("confidence", "the number of samples since the subject's last reported change")
        )
    },
)
def samples_since_reports(study: Study) -> Result:
    rows = study.questions.assign(samples=log_samples(study, reports_by_block(study)))
    return Result(
        [t_test("confidence.samples_since_report", study.regress("confidence", ["samples"], rows).weight())]
    )
