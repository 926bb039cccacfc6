"""Does a suspicious streak lower subjects' confidence in the transition it does not show?"""

import numpy as np

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.statements import level, trend
from conflearn.analyses.streaks.effect import ESTIMATES, TEST, Effects
from conflearn.analyses.streaks.targets import target_streaks
from conflearn.analyses.words import RESPONSE
from conflearn.fitting.truth import task_optimal
from conflearn.stats.group import t_test
from conflearn.study import Study

QUANTITIES = {
    "confidence": "the change in confidence",
    "estimate_rt": "the change in the time to give an estimate",
    "confidence_rt": "the change in the time to rate confidence",
}
SHOWN = {"confidence": QUANTITIES["confidence"]} | ESTIMATES


@analysis(
    "streaks",
    needs=["volatility", "responses", "transitions", "streaks"],
    tests=TEST
    | {
        "streak.questions.{response}.slope": (
            trend("{response}", "the observer's", "at the streaks' questions", "slope")
        )
    },
    tables={"streak_subjects_{shown}": "For each subject and kind of streak, {shown}."},
    who={"subjects": "subjects"},
    quantity=QUANTITIES | ESTIMATES,
    response=RESPONSE,
    shown=SHOWN,
)
def subject_streaks(study: Study) -> Result:
    streaks, effects = target_streaks(study), Effects(study)
    for name in filter(study.has, QUANTITIES):
        effects.add("subjects", name, streaks.change_in(study.table[name].to_numpy()), "Subjects")
    if study.has("estimate"):
        effects.add_estimates("subjects", study.table["estimate"].to_numpy(), "Subjects")
    result = effects.result({f"streak_subjects_{name}": (name, ["subjects"]) for name in SHOWN})
    around = study.table.iloc[np.union1d(streaks.start - 1, streaks.end + 1)]
    for name in study.responses:
        result.statistics.append(
            t_test(
                f"streak.questions.{name}.slope", study.regress(name, [f"observer_{name}"], around).slope()
            )
        )
    return result


@analysis(
    "streaks, graded",
    needs=["volatility", "confidence", "transitions", "streaks"],
    tests={
        "streak.graded.hierarchical": (
            trend(
                "the change in confidence over a streak",
                "the hierarchical model's",
                "beside the flat model's",
            )
        ),
        "streak.graded.flat": (
            trend(
                "the change in confidence over a streak",
                "the flat model's",
                "beside the hierarchical model's",
            )
        ),
        "streak.graded.difference": level(
            "the hierarchical model's weight in predicting the change in confidence over a streak",
            "the flat model's",
        ),
    },
)
def graded_streaks(study: Study) -> Result:
    """Each streak's change in confidence, regressed on both models' changes."""
    streaks, models = target_streaks(study), ["hierarchical", "flat"]
    changes = {
        model: streaks.change_in(study.trace(task_optimal(study, model)).confidence) for model in models
    }
    rows = (
        study.table[["subject"]]
        .iloc[streaks.start]
        .assign(change=streaks.change_in(study.table["confidence"].to_numpy()), **changes)
    )
    fit = study.regress("change", models, rows)
    weights = {
        "hierarchical": fit.weight(0),
        "flat": fit.weight(1),
        "difference": fit.weight(0) - fit.weight(1),
    }
    return Result([t_test(f"streak.graded.{name}", values) for name, values in weights.items()])
