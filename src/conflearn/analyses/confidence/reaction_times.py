"""Do reaction times carry the observer's confidence?"""

from conflearn.analyses.confidence.first_order import beyond_first_order, with_metrics_named
from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.statements import level, trend
from conflearn.stats.group import t_test
from conflearn.study import Study


@analysis(
    "reaction times",
    needs=["responses", "reaction times", "observer confidence"],
    tests={
        "{time}.slope": trend("{time}", "the observer's confidence", coefficient="slope"),
        "{time}.beyond_first_order": (
            trend("{time}", "the observer's confidence", "beyond the first-order metrics", "slope")
        ),
        "{time}.raw_minus_residual": (
            level(
                "the weight of the observer's confidence in predicting {time}",
                "that weight beyond the first-order metrics",
            )
        ),
        "{time}.beyond_first_order.minus_confidence": (
            level(
                "the weight of the observer's confidence in predicting {time}",
                "its weight in predicting confidence",
                "beyond the first-order metrics",
            )
        ),
    },
    time={"estimate_rt": "the time to give an estimate", "confidence_rt": "the time to rate confidence"},
)
def explain_reaction_times(study: Study) -> Result:
    statistics = []
    for name in filter(study.has, ("estimate_rt", "confidence_rt")):
        raw, residual = study.regress(name, ["observer_confidence"]), beyond_first_order(study, name)
        beyond = [
            t_test(f"{name}.beyond_first_order", residual.slope()),
            t_test(f"{name}.raw_minus_residual", raw.weight() - residual.weight()),
        ]
        if study.has("confidence"):
            contrast = residual.beta() - beyond_first_order(study, "confidence").beta()
            beyond.append(t_test(f"{name}.beyond_first_order.minus_confidence", contrast))
        statistics += [t_test(f"{name}.slope", raw.slope()), *with_metrics_named(study, beyond)]
    return Result(statistics)
