"""With parameters fitted to each subject, which model predicts them best?"""

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.statements import Statement, level, quantity
from conflearn.analyses.words import FITTED, model_label
from conflearn.datasets.names import FIT_COLUMNS
from conflearn.responses.registry import LEAST_SQUARES
from conflearn.stats.group import Measurement, t_test
from conflearn.stats.subjects import PerSubject
from conflearn.study import Study
from conflearn.wording import model_in_words, parameter_in_words

UNFITTED = "too few responses"
WITH_LINE = "mse.estimate.fitted.line.hierarchical_minus_flat"
# Of the response models' parameters, only these slopes and biases say something of the subjects.
UNTESTED = [
    model.column(name)
    for model in LEAST_SQUARES.values()
    for name in model.parameters
    if name not in ("slope", "bias")
]


def fitted_models(study: Study, response: str) -> dict[str, list[str]]:
    """Each model that was fitted to this response, or else that would be, with its parameters."""
    if study.least_squares is None:
        return {name: list(observer.learner.parameters) for name, observer in study.rivals.items()}
    fits = study.least_squares[study.least_squares["response"] == response].drop(
        columns=UNTESTED, errors="ignore"
    )
    return {str(model): parameter_columns(rows) for model, rows in fits.groupby("model", sort=False)}


def parameter_columns(fits: pd.DataFrame) -> list[str]:
    """Of one model's rows: the learner's parameters, and then the response model's."""
    return list(fits.drop(columns=list(FIT_COLUMNS), errors="ignore").dropna(axis=1, how="all"))


def fitted(study: Study, model: str, response: str, column: str, reason: str = UNFITTED) -> PerSubject:
    """One column of least_squares.tsv for the study's subjects."""
    values = _rows(study, model, response).set_index("subject")[column].reindex(study.subjects)
    values = values.where(study.table.groupby("subject", observed=False)[response].count().to_numpy() > 0)
    return PerSubject.of(study.subjects, values.to_numpy(dtype=float), reason)


def _rows(study: Study, model: str, response: str) -> pd.DataFrame:
    if study.least_squares is None:
        raise ValueError("this analysis must declare that it needs fits")
    return study.least_squares[
        (study.least_squares["model"] == model) & (study.least_squares["response"] == response)
    ]


def _reference(models: dict[str, list[str]]) -> str:
    return "hierarchical" if "hierarchical" in models else next(iter(models), "")


def _median_tests(response: str, model: str, parameters: list[str]) -> dict[str, str]:
    return {f"fit.{response}.{model}.{name}": name for name in parameters}


def _declared(study: Study) -> dict[str, Statement]:
    tests, setting = {}, "with parameters fitted to each subject"
    for response, words in FITTED.items():
        versus = (f"the hierarchical model's squared error on {words}", "the flat model's")
        tests[f"mse.{response}.fitted.hierarchical_minus_flat"] = level(*versus, setting)
        if response == "estimate":
            tests[WITH_LINE] = level(*versus, "with parameters and a line fitted to each subject")
        models = fitted_models(study, response)
        reference = _reference(models)
        for model, parameters in models.items():
            named = model_in_words(model)
            for test, name in _median_tests(response, model, parameters).items():
                tests[test] = quantity(
                    f"the median {parameter_in_words(name)} in least-squares fits of the {named} to {words}"
                )
            error = f"the squared error of the {named} on the {words} of held-out blocks"
            tests[f"cv.{response}.{model}"] = quantity(error)
            tests[f"cv.{response}.{model}.minus_{reference}"] = level(
                error, f"that of the {model_in_words(reference)}"
            )
    return tests


@analysis(
    "model comparison, fitted",
    title="the learners' squared errors, fitted by least squares",
    needs=["fits", "any stimuli"],
    tests=_declared,
    tables={
        "comparison_{response}": "Each subject's held-out error on {response} under each model.",
        "parameters_{response}": "Each subject's parameters, fitted to {response}.",
    },
    response=FITTED,
)
def compare_fitted(study: Study) -> Result:
    return Result.joined(
        _compare(study, response) for response in study.modelled if fitted_models(study, response)
    )


def _compare(study: Study, response: str) -> Result:
    models, statistics, errors, parameters = fitted_models(study, response), [], [], []
    if {"hierarchical", "flat"} <= models.keys():
        difference = fitted(study, "hierarchical", response, "mse") - fitted(study, "flat", response, "mse")
        statistics.append(t_test(f"mse.{response}.fitted.hierarchical_minus_flat", difference))
        has_line = "line_mse" in _rows(study, "flat", response) and not study.outcome.is_circle
        if response == "estimate" and has_line:
            errors_with_line = [
                fitted(study, model, response, "line_mse") for model in ("hierarchical", "flat")
            ]
            statistics.append(t_test(WITH_LINE, errors_with_line[0] - errors_with_line[1]))
    held_out = {model: fitted(study, model, response, "cv_mse", f"{UNFITTED} or blocks") for model in models}
    reference = _reference(models)
    for model, names in models.items():
        excess, at_bound = held_out[model] - held_out[reference], fitted(study, model, response, "at_bound")
        values = {name: fitted(study, model, response, name) for name in names}
        statistics += [
            _median(test, values[name], at_bound)
            for test, name in _median_tests(response, model, names).items()
        ]
        statistics.append(t_test(f"cv.{response}.{model}", held_out[model]))
        test = f"cv.{response}.{model}.minus_{reference}"
        if model != reference:
            statistics.append(t_test(test, excess))
        learner, statistic = _rows(study, model, response)[["learner", "statistic"]].iloc[0]
        labels = {
            "subject": study.subjects,
            "response": response,
            "model": model,
            "learner": learner,
            "label": model_label(study, learner, statistic),
            "own_statistic": statistic == study.descriptor.task.statistic.name,
        }
        error = {"cv_mse": held_out[model].values, "excess": excess.values}
        errors.append(pd.DataFrame(labels | error).assign(reference=reference, test=test))
        parameters += [
            pd.DataFrame(labels).assign(parameter=name, value=values[name].values, at_bound=at_bound.values)
            for name in names
        ]
    tables = {}
    if parameters:
        tables[f"parameters_{response}"] = pd.concat(parameters, ignore_index=True).dropna(subset="value")
    if len(models) > 1:
        tables[f"comparison_{response}"] = pd.concat(errors, ignore_index=True).dropna(subset="excess")
    return Result(statistics, tables)


def _median(name: str, parameter: PerSubject, at_bound: PerSubject) -> Measurement:
    low, median, high = pd.Series(parameter.values).quantile([0.25, 0.5, 0.75])
    note = f"median, with quartiles as the interval; {np.nansum(at_bound.values):.0f} at a bound"
    return Measurement(
        name, median, low=low, high=high, n=parameter.kept.sum(), left_out=parameter.left_out(), note=note
    )
