"""With parameters tuned to the task, is the hierarchical or the flat model closer to the subjects?"""

import numpy as np

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.statements import level, quantity
from conflearn.analyses.words import RESPONSE
from conflearn.fitting.least_squares.fits import LOSSES
from conflearn.fitting.least_squares.losses import ScaledEstimates
from conflearn.fitting.truth import task_fit, task_optimal
from conflearn.responses.tables import as_shares
from conflearn.stats.group import Measurement, t_test
from conflearn.stats.subjects import PerSubject
from conflearn.study import Study
from conflearn.wording import parameter_in_words

TUNED = "with parameters tuned to the task"
VARIANTS = (("hierarchical", "lookahead", "lookahead", True), ("flat", "no_prior_count", "prior_count", 0))


@analysis(
    "fit to the generative probabilities",
    needs=["volatility", "generative"],
    tests={"fit.generative.{model}": quantity("the parameter with which {model} best predicts the truth")},
    model={
        "hierarchical": "the hierarchical model",
        "hierarchical.lookahead": "the hierarchical model with lookahead",
        "flat": "the flat model",
        "flat.no_prior_count": "the flat model without a prior count",
    },
)
def fit_generative(study: Study) -> Result:
    observers = {}
    for model, variant, option, setting in VARIANTS:
        observers[model] = study.models[model]
        if option in observers[model].options:
            observers[f"{model}.{variant}"] = observers[model].but(**{option: setting})
    statistics = []
    for name, observer in observers.items():
        best, (parameter,) = task_fit(study, observer), observer.learner.parameters
        value = best.observer.options[parameter]
        note = f"it is the {parameter_in_words(parameter)}{', and is at a bound' * best.at_bound}"
        statistics.append(Measurement(f"fit.generative.{name}", value, n=len(study.subjects), note=note))
    return Result(statistics)


@analysis(
    "model comparison",
    title="the hierarchical against the flat model, both tuned to the task",
    needs=["volatility", "responses"],
    tests={
        "mse.{response}.hierarchical_minus_flat": (
            level("the hierarchical model's squared error on {response}", "the flat model's", TUNED)
        ),
        "mse.estimate.line.hierarchical_minus_flat": level(
            "the hierarchical model's squared error on estimates",
            "the flat model's",
            f"{TUNED} and a line for each subject",
        ),
    },
    response=RESPONSE,
)
def compare_task_optimal(study: Study) -> Result:
    statistics = []
    for response in study.responses:
        hierarchical, flat = (_error(study, model, response) for model in ("hierarchical", "flat"))
        statistics.append(t_test(f"mse.{response}.hierarchical_minus_flat", hierarchical - flat))
    if study.has("estimate") and not study.outcome.is_circle:
        hierarchical, flat = (
            _error(study, model, "estimate", with_line=True) for model in ("hierarchical", "flat")
        )
        statistics.append(t_test("mse.estimate.line.hierarchical_minus_flat", hierarchical - flat))
    return Result(statistics)


def _error(study: Study, model: str, response: str, with_line: bool = False) -> PerSubject:
    loss = ScaledEstimates if with_line else LOSSES[response]
    outcome = study.outcome
    predicted = as_shares(getattr(study.trace(task_optimal(study, model)), response), response, outcome)
    errors = np.full(len(study.subjects), np.nan)
    observed = as_shares(study.observed(response), response, outcome)
    for index, rows in enumerate(study.subject_rows.values()):
        ratings = loss(observed[rows], study.first[rows], outcome=outcome)
        if ratings.blocks:
            errors[index] = np.mean(ratings.residuals(predicted[rows][ratings.rows]) ** 2)
    return PerSubject.of(
        study.subjects, errors * (outcome.width**2 if response == "estimate" else 1), "too few responses"
    )
