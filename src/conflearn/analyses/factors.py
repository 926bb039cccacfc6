"""Which factors move confidence, and do they exhaust it? (2015 Fig 6)"""

import numpy as np

from conflearn.analyses.chunk_beliefs import log_samples, observer_log_samples
from conflearn.analyses.reports import reports_by_block
from conflearn.analyses.study import Result, Study
from conflearn.observers.trace import binary_entropy
from conflearn.stats.bins import binned
from conflearn.stats.group import Statistic, t_test


def explain_by_factors(study: Study, response: str) -> Result:
    """All four factors, or as many of them as the dataset has."""
    questions = study.questions
    factors = {"revision": questions["observer_revision"], "samples": observer_log_samples(study)}
    if study.has("generative"):
        factors["entropy"] = binary_entropy(questions["generative"].to_numpy())
        if study.descriptor.task.transitions:
            factors["irrelevant_entropy"] = binary_entropy(questions["irrelevant_generative"].to_numpy())
    rows = questions.assign(**factors)
    alone = {name: study.regress(response, [name], rows) for name in factors}
    joint = study.regress(response, list(factors), rows)
    together = {name: t_test(f"{response}.joint.{name}", joint.weight(name)) for name in factors}
    single = {name: t_test(f"{response}.{name}", fit.weight()) for name, fit in alone.items()}
    if "irrelevant_entropy" in factors and np.allclose(factors["entropy"], factors["irrelevant_entropy"]):
        note = "not tested: collinear regressors: the two transitions always have the same entropy"
        single["irrelevant_entropy"] = Statistic(f"{response}.irrelevant_entropy", note=note)
        del alone["irrelevant_entropy"]
    statistics = [*single.values(), *together.values()]
    if response != "confidence":
        weakest = min(
            (row for name, row in together.items() if name != "irrelevant_entropy"),
            key=lambda row: abs(row.t),
        )
        note = weakest.note or "smallest |t|, irrelevant entropy aside"
        return Result([*statistics, Statistic(f"{response}.joint.least_t", abs(weakest.t), note=note)])

    rows["residual"] = joint.residuals
    residual = study.regress("residual", ["observer_confidence"], rows).after(joint)
    tables = {f"factor_{name}": binned(rows, name, response, fit) for name, fit in alone.items()}
    tables["factor_residual"] = binned(rows, "observer_confidence", "residual", residual)
    return Result([*statistics, t_test("confidence.beyond_factors", residual.weight())], tables)


def samples_since_reports(study: Study) -> Result:
    rows = study.questions.assign(samples=log_samples(study, reports_by_block(study)))
    return Result(
        [t_test("confidence.samples_since_report", study.regress("confidence", ["samples"], rows).weight())]
    )
