"""What does each model predict for the two kinds of streak?"""

import numpy as np

from conflearn.analyses.comparison.fitted import fitted, fitted_models
from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.streaks.effect import ESTIMATES, TEST, Effects, streak_tests
from conflearn.analyses.streaks.targets import target_streaks
from conflearn.analyses.tracking.learning_rate import apparent_learning_rate
from conflearn.analyses.words import RESPONSE, model_label
from conflearn.fitting.truth import task_optimal
from conflearn.models.choice import naming_subject
from conflearn.models.observer import Observer
from conflearn.statistic import HIGHER_ORDERS, STATISTICS
from conflearn.study import Study
from conflearn.wording import model_in_words

OTHER_RATES = {"half_rate": 0.5, "double_rate": 2.0}
NARROW_PRIOR = (0.1, 0.9)
FALLS = {
    "learning_rate_fall": "the fall in the unseen transition's learning rate",
    "repetition_rate_fall": "the fall in the repetition's learning rate",
}
CONFIDENCE = {"confidence": "the change in confidence"}
# Each table's quantity, and the models that it shows.
TABLES = {
    "streak_models": ("confidence", ["hierarchical", "flat"]),
    "streak_three_models": ("confidence", ["hierarchical", "uncoupled", "flat"]),
    "streak_uncoupled": ("confidence", ["uncoupled"]),
    "streak_frequency": ("confidence", ["hierarchical_frequency", "flat_frequency"]),
    **{f"streak_model_{quantity}": (quantity, ["hierarchical"]) for quantity in ESTIMATES},
}


def tuned_models(study: Study) -> list[str]:
    """The models whose parameters are known: from the generative probabilities, or else by default."""
    return [
        name
        for name in dict.fromkeys([*study.rivals, "hierarchical", "flat"])
        if study.has("generative")
        or all(p.default is not None for p in study.models[name].learner.parameters.values())
    ]


@analysis(
    "streaks, models",
    needs=["volatility", "transitions", "streaks"],
    tests=TEST
    | streak_tests("streak.design.length", "the number of stimuli", "")
    | streak_tests(
        "streak.flat_minus_hierarchical.{fall}", "{fall}", "in the flat minus the hierarchical model"
    ),
    tables={
        name: f"For each subject's streaks, the mean {quantity} in models."
        for name, (quantity, _) in TABLES.items()
    },
    who=lambda study: (
        {name: f"the task-optimal {model_in_words(name)}" for name in tuned_models(study)}
        | {"flat.unfitted": "the flat model as configured"}
    ),
    quantity=CONFIDENCE | {"confidence_before": "the starting confidence"} | ESTIMATES | FALLS,
    fall=FALLS,
)
def model_streaks(study: Study) -> Result:
    """Streak length and confidence beforehand are tested too: either could confound the comparison."""
    streaks, effects, falls = target_streaks(study), Effects(study), {}
    observers = {name: task_optimal(study, name) for name in tuned_models(study)} | {
        "flat.unfitted": study.models["flat"]
    }
    effects.add("design", "length", (streaks.end - streaks.start + 1).astype(float))
    for name, observer in observers.items():
        trace, label = study.trace(observer), _label(study, observer)
        if not np.isnan(trace.confidence).all():
            effects.add(name, "confidence", streaks.change_in(trace.confidence), label)
            effects.add(name, "confidence_before", trace.confidence[streaks.start - 1], label)
        effects.add_estimates(name, trace.estimate, label)
        falls[name] = _learning_rate_falls(study, trace.estimate, trace.irrelevant_estimate)
    falls["flat_minus_hierarchical"] = {
        name: falls["flat"][name] - falls["hierarchical"][name] for name in FALLS
    }
    for who, own in falls.items():
        for name, fall in own.items():
            effects.add(who, name, fall)
    return effects.result(TABLES)


def _label(study: Study, observer: Observer) -> str:
    return model_label(study, observer.learner.name, observer.statistic)


def _learning_rate_falls(study: Study, estimate: np.ndarray, irrelevant: np.ndarray) -> dict[str, np.ndarray]:
    """Falls, not rises, so that a difference reads as the rise, suspicious minus non-suspicious.

    The first is for the transition that the streak does not show, from its last occurrence before to
    its next after. The other is for the repetition itself, from its first to its last.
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


@analysis(
    "streaks, other priors",
    needs=["volatility", "transitions", "streaks", "change map"],
    tests=TEST,
    who={
        "hierarchical.half_rate": "the hierarchical model with half the rate of change",
        "hierarchical.double_rate": "the hierarchical model with twice the rate of change",
        "hierarchical.narrow_prior": "the hierarchical model with a prior on 0.1 to 0.9",
    },
    quantity=CONFIDENCE,
)
def streaks_under_other_priors(study: Study) -> Result:
    ideal, effects = study.models["hierarchical"], Effects(study)
    rate, grid = ideal.options["p_change"], ideal.options["grid"]
    observers = {name: ideal.but(p_change=min(factor * rate, 0.9)) for name, factor in OTHER_RATES.items()}
    observers["narrow_prior"] = ideal.but(
        prior_range=NARROW_PRIOR, grid=grid and max(grid, 4)
    )  # 2 points inside
    for name, observer in observers.items():
        effects.add(
            f"hierarchical.{name}",
            "confidence",
            target_streaks(study).change_in(study.trace(observer).confidence),
        )
    return effects.result({})


@analysis(
    "streaks, fitted models",
    needs=["volatility", "responses", "transitions", "streaks", "fits"],
    tests=TEST,
    tables={
        "streak_fitted_{response}_{statistic}": (
            "The streak test in models of {statistic} fitted to {response}."
        )
    },
    who=lambda study: {
        f"fitted_to_{response}.{model}": f"the {model_in_words(model)} fitted to each subject's {words}"
        for response, words in RESPONSE.items()
        for model in study.rivals
    },
    quantity=CONFIDENCE | ESTIMATES | FALLS,
    response=RESPONSE,
    statistic={str(name): str(name) for name in (*STATISTICS, *HIGHER_ORDERS)},
)
def fitted_model_streaks(study: Study) -> Result:
    effects = Effects(study)
    tables: dict[str, tuple[str, list[str]]] = {}
    for response in study.responses:
        for model in filter(study.rivals.__contains__, fitted_models(study, response)):
            observer, who = study.rivals[model], f"fitted_to_{response}.{model}"
            estimate, irrelevant, confidence = _fitted_traces(study, model, response)
            if not np.isnan(confidence).all():
                effects.add(
                    who, "confidence", target_streaks(study).change_in(confidence), _label(study, observer)
                )
            effects.add_estimates(who, estimate)
            for name, fall in _learning_rate_falls(study, estimate, irrelevant).items():
                effects.add(who, name, fall)
            tables.setdefault(f"streak_fitted_{response}_{observer.statistic}", ("confidence", []))[1].append(
                who
            )
    return effects.result(tables)


def _fitted_traces(study: Study, model: str, response: str) -> np.ndarray:
    """Estimate, irrelevant estimate and confidence, at each subject's own parameters."""
    observer, traces = study.rivals[model], np.full((3, len(study.table)), np.nan)
    parameters = {name: fitted(study, model, response, name).values for name in observer.learner.parameters}
    for index in np.flatnonzero(fitted(study, model, response, "mse").kept):
        rows = study.subject_rows[study.subjects[index]]
        own = {name: each[index] for name, each in parameters.items()}
        with naming_subject(study.table, rows.start):
            trace = observer.at(own).run(study.stimuli[rows], study.first[rows])
        traces[:, rows] = trace.estimate, trace.irrelevant_estimate, trace.confidence
    return traces
