"""Does a suspicious streak lower confidence in the transition that it does not show? (2019 Fig 4, S3, S4)"""

from dataclasses import replace

import numpy as np
import pandas as pd

from conflearn.analyses.comparison import fitted
from conflearn.analyses.fitting import task_optimal
from conflearn.analyses.learning_rate import apparent_learning_rate
from conflearn.analyses.streak_targets import target_streaks
from conflearn.analyses.study import Result, Study
from conflearn.observers.trace import Trace
from conflearn.stats.group import t_test
from conflearn.stats.subjects import Model, subject_means

OTHER_PRIORS = {"half_rate": 0.5, "double_rate": 2.0}
NARROW_PRIOR = (0.1, 0.9)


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
    table = pd.DataFrame(
        {"subject": study.subjects, "who": who, "quantity": quantity}
        | {kind: each.values for kind, each in means.items()}
    )
    statistics = [t_test(f"streak.{who}.{quantity}.{name}", values) for name, values in contrasts.items()]
    return Result(statistics, {f"{who}.{quantity}": table.dropna()})


def gathered(effects: list[Result], tables: dict[str, list[str]]) -> Result:
    """All the effects' statistics, with their tables stacked into those that figures draw."""
    result = Result.joined(effects)
    parts = {
        name: [result.tables[key] for key in keys if key in result.tables] for name, keys in tables.items()
    }
    return Result(
        result.statistics, {name: pd.concat(own, ignore_index=True) for name, own in parts.items() if own}
    )


def _estimate_effects(study: Study, who: str, estimate: np.ndarray) -> list[Result]:
    quantities = {
        "estimate": np.where(study.stimuli == 0, estimate, 1 - estimate),  # of a repetition
        "estimate_of_a": estimate,
        "distance": np.abs(estimate - 0.5),
    }
    return [
        streak_effect(study, who, name, target_streaks(study).change_in(values))
        for name, values in quantities.items()
    ]


def subject_streaks(study: Study) -> Result:
    streaks, effects = target_streaks(study), []
    for name in filter(study.has, ("confidence", "estimate_rt", "confidence_rt")):
        effects.append(
            streak_effect(study, "subjects", name, streaks.change_in(study.table[name].to_numpy()))
        )
    if study.has("estimate"):
        effects += _estimate_effects(study, "subjects", study.table["estimate"].to_numpy())
    result = gathered(
        effects,
        {f"streak_subjects_{name}": [f"subjects.{name}"] for name in ("confidence", "estimate", "distance")},
    )
    around = study.table.iloc[np.union1d(streaks.start - 1, streaks.end + 1)]
    for name in study.responses:
        result.statistics.append(
            t_test(
                f"streak.questions.{name}.slope", study.regress(name, [f"observer_{name}"], around).slope()
            )
        )
    return result


def model_streaks(study: Study) -> Result:
    streaks = target_streaks(study)
    effects = [streak_effect(study, "design", "length", (streaks.end - streaks.start + 1).astype(float))]
    for model in study.rivals:
        trace = study.trace(task_optimal(study, model))
        effects.append(streak_effect(study, model, "confidence", streaks.change_in(trace.confidence)))
        effects += _estimate_effects(study, model, trace.estimate)
    rates = {
        model: _learning_rate_rise(
            study, task_optimal(study, model).statistic, study.trace(task_optimal(study, model))
        )
        for model in study.rivals
    }
    rates["flat_minus_hierarchical"] = rates["flat"] - rates["hierarchical"]
    # Negated, so that the difference reads suspicious minus non-suspicious, as published.
    effects += [streak_effect(study, model, "learning_rate_fall", -rise) for model, rise in rates.items()]
    tables = {
        "streak_models": ["hierarchical.confidence", "flat.confidence"],
        "streak_three_models": ["hierarchical.confidence", "uncoupled.confidence", "flat.confidence"],
        "streak_uncoupled": ["uncoupled.confidence"],
        "streak_frequency": ["hierarchical_frequency.confidence", "flat_frequency.confidence"],
        "streak_model_estimate": ["hierarchical.estimate"],
        "streak_model_distance": ["hierarchical.distance"],
    }
    return gathered(effects, tables)


def _learning_rate_rise(study: Study, statistic: str, trace: Trace) -> np.ndarray:
    """For the transition that the streak does not show: at its next occurrence, minus at its last."""
    streaks, stimuli = target_streaks(study), study.stimuli

    def rate(t: np.ndarray) -> np.ndarray:
        still_relevant = (stimuli[t] == stimuli[t - 1]) | (statistic == "frequency")
        updated = np.where(still_relevant, trace.estimate[t], trace.irrelevant_estimate[t])
        return np.where(
            study.first[t], np.nan, apparent_learning_rate(trace.estimate[t - 1], updated, stimuli[t])
        )

    return rate((streaks.end + 2) % len(stimuli)) - rate(streaks.start)


def streaks_under_other_priors(study: Study) -> Result:
    ideal = study.rivals["hierarchical"]
    observers = {
        name: ideal.at(min(factor * ideal.options["p_change"], 0.9)) for name, factor in OTHER_PRIORS.items()
    }
    observers |= {"narrow_prior": ideal.but(prior_range=NARROW_PRIOR, grid=None)}
    changes = {
        name: target_streaks(study).change_in(study.trace(observer).confidence)
        for name, observer in observers.items()
    }
    return gathered(
        [streak_effect(study, f"hierarchical.{name}", "confidence", each) for name, each in changes.items()],
        {},
    )


def fitted_model_streaks(study: Study) -> Result:
    effects, tables = [], {}
    for response in study.responses:
        for model, observer in study.rivals.items():
            estimate, confidence = np.full((2, len(study.table)), np.nan)
            for rows, value in zip(
                study.subject_rows.values(), fitted(study, model, response, "parameter").values, strict=True
            ):
                if not np.isnan(value):
                    trace = observer.at(value).run(study.stimuli[rows], study.first[rows])
                    estimate[rows], confidence[rows] = trace.estimate, trace.confidence
            who = f"fitted_to_{response}.{model}"
            effects += [
                streak_effect(study, who, "confidence", target_streaks(study).change_in(confidence)),
                *_estimate_effects(study, who, estimate),
            ]
            tables.setdefault(f"streak_fitted_{response}_{observer.statistic}", []).append(
                f"{who}.confidence"
            )
    return gathered(effects, tables)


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
