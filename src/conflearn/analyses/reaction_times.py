"""Do reaction times carry the observer's confidence? (2019, Results)"""

from conflearn.analyses.first_order import beyond_first_order
from conflearn.analyses.study import Result, Study
from conflearn.stats.group import t_test


def explain_reaction_times(study: Study) -> Result:
    statistics = []
    for name in filter(study.has, ("estimate_rt", "confidence_rt")):
        raw, residual = study.regress(name, ["observer_confidence"]), beyond_first_order(study, name)
        statistics += [
            t_test(f"{name}.slope", raw.slope()),
            t_test(f"{name}.beyond_first_order", residual.slope()),
            t_test(f"{name}.raw_minus_residual", raw.weight() - residual.weight()),
        ]
        if study.has("confidence"):
            contrast = residual.beta() - beyond_first_order(study, "confidence").beta()
            statistics.append(t_test(f"{name}.beyond_first_order.minus_confidence", contrast))
    return Result(statistics)
