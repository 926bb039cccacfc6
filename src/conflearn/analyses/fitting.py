"""Fit each model's one parameter, to the generative probabilities or to a subject's responses."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from conflearn.analyses.study import Study, once_per_design
from conflearn.datasets.layout import generative_after
from conflearn.observers.observer import Observer
from conflearn.settings import Config
from conflearn.stats.search import Minimum, minimise, refine

LEAST_RESPONSES = 5
TRUTH_GRID_POINTS = 6  # the error against the truth has a single, smooth minimum
FIT_COLUMNS = [
    "subject",
    "model",
    "response",
    "parameter",
    "mse",
    "parameter_name",
    "at_bound",
    "cv_mse",
    "n",
]


def fit_to_truth(
    observer: Observer, stimuli: np.ndarray, first: np.ndarray, upcoming: np.ndarray, config: Config
) -> Minimum:
    """Least squares on `upcoming`, the true probability that the next stimulus is A."""
    known = np.flatnonzero(~np.isnan(upcoming))
    truth = upcoming[known]

    def loss(value: float) -> float:
        return float(np.mean((observer.at(value).run(stimuli, first).estimate[known] - truth) ** 2))

    return minimise(loss, config["fits"][f"{observer.parameter}_range"], TRUTH_GRID_POINTS)


@once_per_design
def task_fit(study: Study, observer: Observer) -> Minimum:
    upcoming = np.roll(generative_after(study.table, np.roll(study.stimuli, 1)), -1)
    upcoming[np.roll(study.first, -1)] = np.nan
    return fit_to_truth(observer, study.stimuli, study.first, upcoming, study.config)


def task_optimal(study: Study, model: str) -> Observer:
    """The rival that best predicts the generative probabilities; without them, the configured one."""
    observer = study.rivals[model]
    return observer.at(task_fit(study, observer).value) if study.has("generative") else observer


def fit_subjects(
    study: Study, subjects: Iterator[str] | None = None, models: list[str] | None = None
) -> pd.DataFrame:
    rows = []
    responses = {name: study.table[name].to_numpy(dtype=float) for name in study.responses}
    for subject in study.subjects if subjects is None else subjects:
        own = study.subject_rows[subject]
        given = {
            name: values[own]
            for name, values in responses.items()
            if np.isfinite(values[own]).sum() >= LEAST_RESPONSES
        }
        for model in models or study.rivals:
            fits = _fit_subject(
                study.rivals[model], study.stimuli[own], study.first[own], given, study.config
            )
            rows += [(subject, model, *fit) for fit in fits]
    return pd.DataFrame(rows, columns=FIT_COLUMNS)


def _fit_subject(
    observer: Observer, stimuli: np.ndarray, first: np.ndarray, given: dict[str, np.ndarray], config: Config
) -> Iterator[tuple]:
    low, high = config["fits"][f"{observer.parameter}_range"]
    grid = np.geomspace(low, high, config["fits"]["grid_points"])
    asked = {name: np.flatnonzero(~np.isnan(values)) for name, values in given.items()}

    def predict(value: float, names: list[str]) -> dict[str, np.ndarray]:
        trace = observer.at(value).run(stimuli, first)
        return {name: getattr(trace, name)[asked[name]] for name in names}

    on_grid = [predict(value, list(given)) for value in grid]  # both responses share these traces
    for name, rows in asked.items():
        observed, predicted = given[name][rows], np.array([each[name] for each in on_grid])
        rescale = name == "confidence"

        def loss(value: float, name: str = name, observed: np.ndarray = observed) -> float:
            return float(squared_errors(predict(value, [name])[name], observed, name == "confidence").mean())

        best = refine(loss, grid, squared_errors(predicted, observed, rescale).mean(axis=1))
        held_out = _cross_validate(predicted, observed, np.cumsum(first)[rows], rescale)
        yield name, best.value, best.loss, observer.parameter, best.at_bound, held_out, len(rows)


def squared_errors(
    predicted: np.ndarray, observed: np.ndarray, rescale: bool, train: np.ndarray | slice = slice(None)
) -> np.ndarray:
    """Confidence has a scale of its own, so it is compared after a line fitted on the `train` trials."""
    if not rescale:
        return (observed - predicted) ** 2
    x, y = predicted - predicted[..., train].mean(axis=-1, keepdims=True), observed - observed[train].mean()
    slope = (x[..., train] * y[train]).sum(axis=-1, keepdims=True) / np.maximum(
        (x[..., train] ** 2).sum(axis=-1, keepdims=True), 1e-20
    )
    return (y - slope * x) ** 2


def _cross_validate(predicted: np.ndarray, observed: np.ndarray, block: np.ndarray, rescale: bool) -> float:
    """Each block's error at the grid point that is best on the other blocks."""
    folds = np.unique(block)
    if len(folds) < 2:
        return np.nan
    total, errors = 0.0, squared_errors(predicted, observed, rescale)
    for fold in folds:
        train = block != fold
        if rescale:
            errors = squared_errors(predicted, observed, rescale, train)
        total += errors[np.argmin(errors @ train), ~train].sum()
    return total / len(observed)
