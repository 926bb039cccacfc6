"""The streak test itself: one value a streak, compared between the two kinds."""

from dataclasses import replace

import numpy as np
import pandas as pd

from conflearn.analyses.streak_targets import target_streaks
from conflearn.analyses.study import Result, Study
from conflearn.stats.group import t_test
from conflearn.stats.subjects import Model, subject_means


def streak_effect(study: Study, who: str, quantity: str, changes: np.ndarray) -> Result:
    """Test one value a streak, by kind. The difference is non-suspicious minus suspicious."""
    streaks = target_streaks(study)
    subject = study.table["subject"].iloc[streaks.start]
    means = {
        kind: subject_means(
            subject, np.where(streaks.suspicious == is_suspicious, changes, np.nan), f"no {kind} streak"
        )
        for kind, is_suspicious in (("suspicious", True), ("non_suspicious", False))
    }
    rows = pd.DataFrame({"subject": subject, "change": changes, "non_suspicious": ~streaks.suspicious})
    difference = replace(
        means["non_suspicious"] - means["suspicious"], model=Model(rows, "change", ["non_suspicious"])
    )
    contrasts = means | {"difference": difference}
    kept = difference.kept
    table = pd.DataFrame(
        {"subject": difference.names[kept], "who": who, "quantity": quantity}
        | {kind: each.values[kept] for kind, each in means.items()}
    )
    statistics = [t_test(f"streak.{who}.{quantity}.{name}", values) for name, values in contrasts.items()]
    return Result(statistics, {f"{who}.{quantity}": table})


def gathered(effects: list[Result], tables: dict[str, list[str]]) -> Result:
    """All the effects' statistics, with their tables stacked into those that figures draw."""
    result = Result.joined(effects)
    parts = {
        name: [result.tables[key] for key in keys if key in result.tables] for name, keys in tables.items()
    }
    return Result(
        result.statistics, {name: pd.concat(own, ignore_index=True) for name, own in parts.items() if own}
    )


def estimate_effects(study: Study, who: str, estimate: np.ndarray) -> list[Result]:
    quantities = {
        "estimate": np.where(study.stimuli == 0, estimate, 1 - estimate),  # of a repetition
        "estimate_of_a": estimate,
        "distance": np.abs(estimate - 0.5),
    }
    return [
        streak_effect(study, who, name, target_streaks(study).change_in(values))
        for name, values in quantities.items()
    ]
