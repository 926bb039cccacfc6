"""Do responses follow the observer? (2015 Fig 4; 2019 Fig 3B-C)"""

from conflearn.analyses.study import Result, Study
from conflearn.stats.bins import binned
from conflearn.stats.group import across_subjects, t_test


def track_observer(study: Study, response: str) -> Result:
    ideal = f"observer_{response}"
    fit = study.regress(response, [ideal])
    statistics = [
        t_test(f"{response}.correlation", fit.beta()),
        t_test(f"{response}.slope", fit.slope()),
        t_test(f"{response}.weight", fit.weight()),
    ]
    if response == "estimate":
        statistics.append(t_test("estimate.slope_minus_one", fit.slope(), against=1))
    return Result(statistics, {f"{response}_bins": binned(study.questions, ideal, response, fit)})


def track_generative(study: Study) -> Result:
    joint = study.regress("estimate", ["observer_estimate", "generative"])
    return Result(
        [
            t_test("estimate.generative", study.regress("estimate", ["generative"]).weight()),
            t_test("estimate.observer_minus_generative", joint.weight(0) - joint.weight(1)),
        ]
    )


def compare_modalities(study: Study) -> Result:
    modality, statistics = study.questions["modality"], []
    for response in study.responses:
        fits = {
            name: study.regress(response, [f"observer_{response}"], study.questions[modality == name])
            for name in sorted(modality.dropna().unique())
        }
        for measure in ("slope", "weight"):
            values = {name: getattr(fit, measure)() for name, fit in fits.items()}
            statistics += [
                t_test(f"modality.{name}.{response}.{measure}", own) for name, own in values.items()
            ]
            if len(values) == 2:
                statistics.append(
                    across_subjects(f"modality.correlation.{response}.{measure}", *values.values())
                )
    return Result(statistics)
