"""Which model is closest to the truth, and to the subjects? (2019, Results and Model fit)"""

import numpy as np
import pandas as pd

from conflearn.analyses.fitting import LEAST_RESPONSES, squared_errors, task_fit, task_optimal
from conflearn.analyses.study import Result, Study
from conflearn.stats.group import Statistic, t_test
from conflearn.stats.subjects import PerSubject

UNFITTED = "too few responses"


def fit_generative(study: Study) -> Result:
    """With the readings that the Methods leave open: the prediction, and the flat posterior's mode."""
    observers = {
        "hierarchical": study.rivals["hierarchical"],
        "hierarchical.lookahead": study.rivals["hierarchical"].but(lookahead=True),
        "flat": study.rivals["flat"],
        "flat.no_prior_count": study.rivals["flat"].but(prior_count=0),
    }
    statistics = []
    for name, observer in observers.items():
        best = task_fit(study, observer)
        note = observer.parameter + ("; at a bound" if best.at_bound else "")
        statistics.append(Statistic(f"fit.generative.{name}", best.value, n=len(study.subjects), note=note))
    return Result(statistics)


def compare_task_optimal(study: Study) -> Result:
    statistics = []
    for response in study.responses:
        hierarchical, flat = (_error(study, model, response) for model in ("hierarchical", "flat"))
        statistics.append(t_test(f"mse.{response}.hierarchical_minus_flat", hierarchical - flat))
    return Result(statistics)


def _error(study: Study, model: str, response: str) -> PerSubject:
    predicted, observed = (
        getattr(study.trace(task_optimal(study, model)), response),
        study.table[response].to_numpy(),
    )
    errors = []
    for rows in study.subject_rows.values():
        given = ~np.isnan(observed[rows])
        enough = given.sum() >= LEAST_RESPONSES
        errors.append(
            squared_errors(predicted[rows][given], observed[rows][given], response == "confidence").mean()
            if enough
            else np.nan
        )
    return PerSubject.of(study.subjects, np.array(errors), UNFITTED)


def fitted(study: Study, model: str, response: str, column: str, reason: str = UNFITTED) -> PerSubject:
    """One column of fits.tsv for the study's subjects."""
    if study.fits is None:
        raise ValueError("this analysis must declare that it needs fits")
    own = study.fits[(study.fits["model"] == model) & (study.fits["response"] == response)]
    return PerSubject.of(
        study.subjects, own.set_index("subject")[column].reindex(study.subjects).to_numpy(dtype=float), reason
    )


def compare_fitted(study: Study) -> Result:
    result = Result()
    for response in study.responses:
        errors = {model: fitted(study, model, response, "mse") for model in ("hierarchical", "flat")}
        result.statistics.append(
            t_test(f"mse.{response}.fitted.hierarchical_minus_flat", errors["hierarchical"] - errors["flat"])
        )
        held_out = {
            model: fitted(study, model, response, "cv_mse", f"{UNFITTED} or blocks") for model in study.rivals
        }
        tables = []
        for model, error in held_out.items():
            parameter, at_bound = (
                fitted(study, model, response, column) for column in ("parameter", "at_bound")
            )
            excess = error - held_out["hierarchical"]
            result.statistics += [
                _median(f"fit.{response}.{model}", parameter, at_bound),
                t_test(f"cv.{response}.{model}", error),
            ]
            if model != "hierarchical":
                result.statistics.append(t_test(f"cv.{response}.{model}.minus_hierarchical", excess))
            columns = {"cv_mse": error, "excess": excess, "parameter": parameter, "at_bound": at_bound}
            labels = {
                "subject": study.subjects,
                "response": response,
                "model": model,
                "parameter_name": study.rivals[model].parameter,
            }
            tables.append(pd.DataFrame(labels | {name: each.values for name, each in columns.items()}))
        table = pd.concat(tables, ignore_index=True)
        result.tables[f"comparison_{response}"] = table.dropna(subset="excess")
        result.tables[f"parameters_{response}"] = table.dropna(subset="parameter")
    return result


def _median(name: str, parameter: PerSubject, at_bound: PerSubject) -> Statistic:
    low, median, high = pd.Series(parameter.values).quantile([0.25, 0.5, 0.75])
    note = f"median, with quartiles as the interval; {np.nansum(at_bound.values):.0f} at a bound"
    return Statistic(
        name, median, low=low, high=high, n=parameter.kept.sum(), left_out=parameter.left_out(), note=note
    )
