"""Do reaction times carry the observer's confidence?"""

from conflearn.analyses.confidence.first_order import beyond_first_order
from conflearn.analyses.declaration import Result, analysis
from conflearn.stats.group import t_test
from conflearn.study import Study


@analysis(
    "reaction times",
    needs=["responses", "reaction times", "observer confidence"],
    tests={
        "{time}.slope": "{time} varies with the observer's confidence.",
        "{time}.beyond_first_order": (
            "What first-order metrics leave of {time} varies with the observer's confidence."
        ),
        "{time}.raw_minus_residual": (
            "First-order metrics alter the weight of the observer's confidence on {time}."
        ),
        "{time}.beyond_first_order.minus_confidence": (
            "Beyond first-order metrics, the observer's confidence weighs differently on {time} than on "
            "confidence."
        ),
    },
    time={"estimate_rt": "the time to give an estimate", "confidence_rt": "the time to rate confidence"},
)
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
