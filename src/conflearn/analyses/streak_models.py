"""What does each model predict for the two kinds of streak? (2019 Fig 4B, S3, S4, Supplement 5)"""

import numpy as np

from conflearn.analyses.comparison import fitted
from conflearn.analyses.fitting import task_optimal
from conflearn.analyses.learning_rate import apparent_learning_rate
from conflearn.analyses.streak_effect import estimate_effects, gathered, streak_effect
from conflearn.analyses.streak_targets import target_streaks
from conflearn.analyses.study import Result, Study

OTHER_PRIORS = {"half_rate": 0.5, "double_rate": 2.0}
NARROW_PRIOR = (0.1, 0.9)
TABLES = {
    "streak_models": ["hierarchical.confidence", "flat.confidence"],
    "streak_three_models": ["hierarchical.confidence", "uncoupled.confidence", "flat.confidence"],
    "streak_uncoupled": ["uncoupled.confidence"],
    "streak_frequency": ["hierarchical_frequency.confidence", "flat_frequency.confidence"],
    "streak_model_estimate": ["hierarchical.estimate"],
    "streak_model_estimate_of_a": ["hierarchical.estimate_of_a"],
    "streak_model_distance": ["hierarchical.distance"],
}


def model_streaks(study: Study) -> Result:
    """Streak length and confidence beforehand are tested too: either could confound the comparison."""
    streaks = target_streaks(study)
    observers = {model: task_optimal(study, model) for model in study.rivals} | {
        "flat.unfitted": study.rivals["flat"]
    }
    effects = [streak_effect(study, "design", "length", (streaks.end - streaks.start + 1).astype(float))]
    for model, observer in observers.items():
        trace = study.trace(observer)
        effects += [
            streak_effect(study, model, "confidence", streaks.change_in(trace.confidence)),
            streak_effect(study, model, "confidence_before", trace.confidence[streaks.start - 1]),
            *estimate_effects(study, model, trace.estimate),
        ]
    falls = {
        model: _learning_rate_falls(
            study, study.trace(observer).estimate, study.trace(observer).irrelevant_estimate
        )
        for model, observer in observers.items()
    }
    falls["flat_minus_hierarchical"] = {
        name: falls["flat"][name] - fall for name, fall in falls["hierarchical"].items()
    }
    effects += [
        streak_effect(study, model, name, fall) for model, own in falls.items() for name, fall in own.items()
    ]
    return gathered(effects, TABLES)


def _learning_rate_falls(study: Study, estimate: np.ndarray, irrelevant: np.ndarray) -> dict[str, np.ndarray]:
    """Falls, not rises, so that a difference reads as published: the rise, suspicious minus non-suspicious.

    The first is for the transition that the streak does not show, from its last occurrence before to
    its next after. The other reading is for the repetition itself, from its first to its last.
    """
    streaks, stimuli = target_streaks(study), study.stimuli

    def rate(t: np.ndarray) -> np.ndarray:
        still_relevant = (stimuli[t] == stimuli[t - 1]) | np.isnan(irrelevant[t])  # frequency has one context
        updated = np.where(still_relevant, estimate[t], irrelevant[t])
        return np.where(study.first[t], np.nan, apparent_learning_rate(estimate[t - 1], updated, stimuli[t]))

    return {
        "learning_rate_fall": rate(streaks.start) - rate((streaks.end + 2) % len(stimuli)),
        "repetition_rate_fall": rate(streaks.start + 1) - rate(streaks.end),
    }


def streaks_under_other_priors(study: Study) -> Result:
    ideal = study.rivals["hierarchical"]
    observers = {
        name: ideal.at(min(factor * ideal.options["p_change"], 0.9)) for name, factor in OTHER_PRIORS.items()
    }
    grid = ideal.options["grid"]
    observers["narrow_prior"] = ideal.but(
        prior_range=NARROW_PRIOR, grid=grid and max(grid, 4)
    )  # 2 points inside
    changes = {
        name: target_streaks(study).change_in(study.trace(observer).confidence)
        for name, observer in observers.items()
    }
    return gathered(
        [streak_effect(study, f"hierarchical.{name}", "confidence", each) for name, each in changes.items()],
        {},
    )


def fitted_model_streaks(study: Study) -> Result:
    effects = []
    tables: dict[str, list[str]] = {}
    for response in study.responses:
        for model, observer in study.rivals.items():
            estimate, irrelevant, confidence = np.full((3, len(study.table)), np.nan)
            for rows, value in zip(
                study.subject_rows.values(), fitted(study, model, response, "parameter").values, strict=True
            ):
                if not np.isnan(value):
                    trace = observer.at(value).run(study.stimuli[rows], study.first[rows])
                    estimate[rows], irrelevant[rows] = trace.estimate, trace.irrelevant_estimate
                    confidence[rows] = trace.confidence
            who = f"fitted_to_{response}.{model}"
            effects += [
                streak_effect(study, who, "confidence", target_streaks(study).change_in(confidence)),
                *estimate_effects(study, who, estimate),
                *(
                    streak_effect(study, who, name, fall)
                    for name, fall in _learning_rate_falls(study, estimate, irrelevant).items()
                ),
            ]
            tables.setdefault(f"streak_fitted_{response}_{observer.statistic}", []).append(
                f"{who}.confidence"
            )
    return gathered(effects, tables)
