"""Is the streak effect weaker where changes are independent? (2019 Fig 5)"""

import pandas as pd

from conflearn.analyses.needs import lacking
from conflearn.analyses.streak_models import model_streaks
from conflearn.analyses.streaks import subject_streaks
from conflearn.analyses.study import Result, Study
from conflearn.analyses.tracking import track_observer
from conflearn.stats.group import Statistic, prefixed, two_sample_t_test

NAME = "streak.control_minus_main"


def compare_with_control(study: Study) -> Result:
    control = study.control
    reason = (
        "it is absent"
        if control is None
        else lacking(control, ("volatility", "confidence", "transitions", "streaks"))
    )
    if reason or control is None:
        return Result([Statistic(NAME, note=f"not tested, because of the control dataset: {reason}")])
    effects = {"control": subject_streaks(control), "main": subject_streaks(study)}
    differences = filter(
        None, (effect["streak.subjects.confidence.difference"].subjects for effect in effects.values())
    )
    models = model_streaks(control)
    tables = {
        "control_models": models.tables["streak_three_models"],
        "control_subjects": pd.concat(
            [each.tables["streak_subjects_confidence"].assign(who=task) for task, each in effects.items()]
        ),
        "control_tracking": pd.concat(
            [
                track_observer(control, name).tables[f"{name}_bins"].assign(response=name)
                for name in control.responses
            ]
        ),
    }
    shown = [
        models[f"streak.{model}.confidence.difference"] for model in tables["control_models"]["who"].unique()
    ]
    shown.append(effects["control"]["streak.subjects.confidence.difference"])
    return Result([two_sample_t_test(NAME, *differences), *prefixed("control", shown)], tables)
