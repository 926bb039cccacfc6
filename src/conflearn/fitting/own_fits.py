"""Each subject's own values: the most probable ones under a wide prior, whatever the other subjects did."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit

from conflearn.datasets.layout import free_name
from conflearn.datasets.names import FIT_COLUMNS
from conflearn.errors import DesignError, LeftOutWarning, SwitchError, TooFewError
from conflearn.fitting.building import NothingToFit
from conflearn.fitting.choosing import response_sets
from conflearn.fitting.conditions import conditions_inside_blocks
from conflearn.fitting.design import Terms
from conflearn.fitting.fits_table import Fits, Row, as_fits, fit_labels
from conflearn.fitting.likelihood import Likelihood, Part
from conflearn.fitting.posterior import own_units
from conflearn.fitting.task import GroupTask
from conflearn.models.observer import Observer
from conflearn.responses.model import ResponseModel
from conflearn.responses.observations import Responses
from conflearn.study import Study

METHOD = "maximum a posteriori"
AT_BOUND = 0.02  # as a share of a range; the prior keeps a value from its very end


def own_fits(
    study: Study,
    observers: Mapping[str, Observer],
    models: Mapping[str, ResponseModel],
    by: Sequence[str] = (),
    brief: bool = False,
) -> Fits:
    """The values of `fit`, by its first step alone, and so without the evidence.

    There is a row for each combination of the levels of the conditions `by`.
    """
    rows: list[Row] = []
    for part, levels, inside in parts_of(study, by):
        for kinds in response_sets(study, models):
            try:
                task = GroupTask.workable(part, kinds, inside)
            except TooFewError:
                continue
            except DesignError as error:
                warnings.warn(f"No learner is fitted by condition: {error}.", LeftOutWarning, stacklevel=2)
                continue
            for name, observer in observers.items():
                try:
                    found = rows_of_everyone(task, name, observer, task.search(name, observer, brief), inside)
                    rows += [{"levels": levels} | row for row in found]
                except NothingToFit:
                    pass
                except SwitchError as error:
                    warnings.warn(f"A fit by condition is left out: {error}.", LeftOutWarning, stacklevel=2)
                task.study.cache.clear()
    return with_level_columns(rows, study, observers, models, by)


def parts_of(study: Study, by: Sequence[str]) -> Iterator[tuple[Study, dict[str, str], Sequence[str]]]:
    """The studies to fit, each with its levels, and with the conditions that its fit must tell apart.

    Levels that have whole blocks to themselves are fitted apart. Others share one running belief.
    """
    if not by or conditions_inside_blocks(study, by):
        yield study, {}, by
        return
    for levels in study.table[list(by)].dropna().drop_duplicates().to_dict("records"):
        yield study.within(levels), {name: str(level) for name, level in levels.items()}, ()


def with_level_columns(
    rows: list[Row],
    study: Study,
    observers: Mapping[str, Observer],
    models: Mapping[str, ResponseModel],
    by: Sequence[str],
) -> Fits:
    """Each row's `levels` become columns, under names that no parameter has."""
    levels = [row.pop("levels") for row in rows]
    taken = {*FIT_COLUMNS, *(key for row in rows for key in row)}
    rows = [
        row | {free_name(name, taken): own[name] for name in by}
        for row, own in zip(rows, levels, strict=True)
    ]
    return as_fits(rows, study, observers, models.values())


def rows_of_everyone(
    task: GroupTask, name: str, observer: Observer, optima: np.ndarray, by: Sequence[str] = ()
) -> list[Row]:
    """Of the task's subjects at these optima, and of those whom it leaves out; for usable responses."""
    rows, usable = own_rows(task, name, observer, optima, by), (task.everyone or task.study).usable()
    others = usable.of_subjects(usable.subjects.difference(task.design.subjects, sort=False))
    if others.table[list(task.response_models)].notna().any(axis=None):
        left_out = GroupTask.of_responders(
            replace(others, whole=usable), task.response_models, task.design.conditions
        )
        rows += own_rows(left_out, name, observer, left_out.search(name, observer), by)
    kept = {kind: usable.responses_of(kind) for kind in task.response_models}
    return [row for row in rows if row["subject"] in kept[row["response"]]]


def own_rows(
    task: GroupTask, name: str, observer: Observer, optima: np.ndarray, by: Sequence[str] = ()
) -> list[Row]:
    likelihood, within, rows = task.likelihood(observer), task.design.within, []
    for parts, point in zip(likelihood.parts, optima, strict=True):
        shares, values = likelihood.settings(point[None])
        by_term = point.reshape(task.design.terms, -1)
        for part in parts:
            arguments = part.responses, part.belief(shares)[0], part.response_values(values)
            logs, errors = np.log(part.model.likelihood(*arguments)), part.model.squared_error(*arguments)
            for labels, weights, counted in _levels(within, by, part.responses):
                row = _row(likelihood, part, weights @ by_term, logs[counted], errors[counted])
                rows.append(
                    row | fit_labels(name, observer, part.model) | {"fitted_to": task.response} | labels
                )
    return rows


def _levels(
    within: Terms, by: Sequence[str], responses: Responses
) -> Iterator[tuple[Row, np.ndarray, np.ndarray]]:
    """For each row of results: its levels, its weights on the subject's terms, and its responses."""
    if not by or responses.cell is None:
        yield {}, within.overall.weights, responses.counted
        return
    for cells in within.table.groupby(list(by)).indices.values():
        if (counted := responses.counted & np.isin(responses.cell, cells)).any():
            yield (
                {"levels": within.table.iloc[cells[0]].to_dict()},
                within.matrix[cells].mean(axis=0),
                counted,
            )


def _row(
    likelihood: Likelihood, part: Part, unbounded: np.ndarray, logs: np.ndarray, errors: np.ndarray
) -> Row:
    names, values = list(likelihood.parameters), own_units(likelihood.parameters, unbounded)
    # A lapse rate at its bound of 0 is no cause for doubt.
    watched = [
        *range(part.learned),
        *(place for name, place in part.fitted.items() if name == part.model.weight),
    ]
    return {names[place]: values[place] for place in (*range(part.learned), *part.fitted.values())} | {
        "subject": part.responses.subject,
        "method": METHOD,
        "n": len(logs),
        "mse": errors.mean() * part.responses.unit**2,
        "at_bound": bool(np.any(np.abs(expit(unbounded[watched]) - 0.5) > 0.5 - AT_BOUND)),
        "log_likelihood": logs.sum(),
        "bic": (part.learned + len(part.fitted)) * np.log(len(logs)) - 2 * logs.sum(),
    }
