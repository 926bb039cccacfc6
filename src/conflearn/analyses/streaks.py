"""Does a suspicious streak lower subjects' confidence in the transition it does not show? (2019 Fig 4C)"""

import numpy as np

from conflearn.analyses.fitting import task_optimal
from conflearn.analyses.streak_effect import estimate_effects, gathered, streak_effect
from conflearn.analyses.streak_targets import target_streaks
from conflearn.analyses.study import Result, Study
from conflearn.stats.group import t_test


def subject_streaks(study: Study) -> Result:
    streaks, effects = target_streaks(study), []
    for name in filter(study.has, ("confidence", "estimate_rt", "confidence_rt")):
        effects.append(
            streak_effect(study, "subjects", name, streaks.change_in(study.table[name].to_numpy()))
        )
    if study.has("estimate"):
        effects += estimate_effects(study, "subjects", study.table["estimate"].to_numpy())
    result = gathered(
        effects,
        {
            f"streak_subjects_{name}": [f"subjects.{name}"]
            for name in ("confidence", "estimate", "estimate_of_a", "distance")
        },
    )
    around = study.table.iloc[np.union1d(streaks.start - 1, streaks.end + 1)]
    for name in study.responses:
        result.statistics.append(
            t_test(
                f"streak.questions.{name}.slope", study.regress(name, [f"observer_{name}"], around).slope()
            )
        )
    return result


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
