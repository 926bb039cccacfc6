"""Do responses follow the observer?"""

from functools import partial

import pandas as pd

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.deferred import DeferredTables
from conflearn.analyses.statements import correlation, level, trend
from conflearn.analyses.words import RESPONSE, SUBJECTS
from conflearn.stats.bins import binned
from conflearn.stats.group import across_subjects, t_test
from conflearn.study import Study

TRACKING = {
    "{response}.correlation": correlation("{response}", "the observer's {response}"),
    "{response}.slope": trend("{response}", "the observer's {response}", coefficient="slope"),
    "{response}.weight": trend("{response}", "the observer's z-scored {response}"),
}
BINS = {"{response}_bins": "Subjects' {response} in bins of the observer's."}


@analysis(
    "estimates",
    needs=["estimates"],
    tests=TRACKING | {"estimate.slope_minus_one": level("the slope of estimates on the observer's", "1")},
    tables=BINS,
    response={"estimate": "estimates"},
)
def track_estimates(study: Study) -> Result:
    return track_observer(study, "estimate")


@analysis(
    "confidence", needs=["confidence", "observer confidence"], tests=TRACKING, tables=BINS, response=SUBJECTS
)
def track_confidence(study: Study) -> Result:
    return track_observer(study, "confidence")


def _modalities(study: Study) -> dict[str, str]:
    return (
        {name: name for name in sorted(study.table["modality"].dropna().unique())}
        if "modality" in study.table
        else {}
    )


def track_observer(study: Study, response: str) -> Result:
    ideal = f"observer_{response}"
    fit = study.regress(response, [ideal])
    statistics = [
        t_test(f"{response}.correlation", fit.beta()),
        t_test(f"{response}.slope", fit.slope()),
        t_test(f"{response}.weight", fit.weight()),
    ]
    if response == "estimate" and study.outcome.is_circle:  # where noise alone takes the slope below 1
        return Result(statistics, DeferredTables(estimate_bins=partial(_move_bins, study)))
    if response == "estimate":
        statistics.append(t_test("estimate.slope_minus_one", fit.slope(), against=1))
    scale = {"scale": "line"} if response == "estimate" and not study.outcome.is_probability else {}

    def bins() -> pd.DataFrame:
        return binned(study.questions, ideal, response, fit).assign(**scale)

    return Result(statistics, DeferredTables({f"{response}_bins": bins}))


def _move_bins(study: Study) -> pd.DataFrame:
    """A circle has no low and high end to bin by, so both estimates are measured from the subject's last."""
    questions = study.questions
    last = questions.groupby("subject", observed=True)["estimate"].shift().to_numpy()
    moves = {
        name: study.outcome.difference(questions[name].to_numpy(), last)
        for name in ("estimate", "observer_estimate")
    }
    rows = questions[["subject"]].assign(move=moves["estimate"], way=moves["observer_estimate"])
    return binned(rows, "way", "move", study.regress("move", ["way"], rows)).assign(scale="circle")


@analysis(
    "generative probabilities",
    needs=["estimates", "generative"],
    tests={
        "estimate.generative": trend("estimates", "the true value"),
        "estimate.observer_minus_generative": (
            level("the weight of the observer's estimate in predicting estimates", "that of the true value")
        ),
    },
)
def track_generative(study: Study) -> Result:
    joint = study.regress("estimate", ["observer_estimate", "generative"])
    return Result(
        [
            t_test("estimate.generative", study.regress("estimate", ["generative"]).weight()),
            t_test("estimate.observer_minus_generative", joint.weight(0) - joint.weight(1)),
        ]
    )


@analysis(
    "modalities",
    needs=["responses", "modalities"],
    tests={
        "modality.{modality}.{response}.{measure}": (
            trend("{response}", "the observer's {response}", "in the {modality} modality", "{measure}")
        ),
        "modality.correlation.{response}.{measure}": (
            correlation("the {measure} of {response} in one modality", "that in the other", "over subjects")
        ),
    },
    modality=_modalities,
    response=RESPONSE,
    measure={"slope": "slope", "weight": "weight"},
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
