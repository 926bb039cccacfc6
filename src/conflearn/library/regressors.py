"""A learner's trial-by-trial quantities, as regressors for fMRI and EEG."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from conflearn.datasets.names import EVENTS_FILE
from conflearn.errors import InputError
from conflearn.fitting.building import NothingToFit
from conflearn.fitting.choosing import response_sets
from conflearn.fitting.design import Design
from conflearn.fitting.posterior import Posterior, own_units
from conflearn.fitting.task import GroupTask
from conflearn.fitting.truth import suited_to_task
from conflearn.library.group_fit import GroupFit
from conflearn.models.choice import naming_subject
from conflearn.models.learner import Learner
from conflearn.models.observer import TRACES, Observer
from conflearn.models.switching import observers_by_cell
from conflearn.responses.model import ResponseModel
from conflearn.study import Study


class Quantity(NamedTuple):
    known: str  # "before" or "after" its row's stimulus
    meaning: str
    units: str = ""


DRAWS = 20  # of a posterior
UNITS = {"surprise": "nats", "entropy": "bits"}
BEFORE = ("confidence", "entropy")  # those that are also given as they stood before the stimulus


def quantities_of(kind: str) -> dict[str, Quantity]:
    """For a kind of outcome."""
    meanings, before = TRACES[kind].meanings, TRACES[kind].known_before
    after = {
        name: Quantity("before" if name in before else "after", meaning, UNITS.get(name, ""))
        for name, meaning in meanings.items()
    }
    words = "The {} from just before this stimulus (for a run's first, the subject's mean)"
    return after | {
        f"prior_{name}": Quantity("before", words.format(name), after[name].units)
        for name in BEFORE
        if name in after and name not in before
    }


QUANTITIES = list(dict.fromkeys(name for kind in TRACES for name in quantities_of(kind)))


def regressors(
    study: Study | GroupFit,
    model: str | Learner | None = None,
    parameters: str | Mapping[str, float] | None = None,
    response: str | None = None,
) -> pd.DataFrame:
    """One row a stimulus, with its onset if the study has one, as in results/<name>/regressors.

    `prior_confidence` and `prior_entropy` are known before the row's stimulus, and the other quantities only
    after it. A block's first stimulus follows no prediction, so it takes its subject's mean of those two,
    and on a circle also of `prediction_error` and `update`. A bandit has its own (docs/bandits.md).

    Args:
        study: from `load` or `simulate`. Its descriptor's `regressors` gives the defaults of the others.
            A group fit gives regressors from its posterior, by default under its leading learner.
        model: a learner; by default, the study's observer.
        parameters: "task" for those that suit the task, "fitted" for each subject's own, "posterior" for
            a mean over each subject's posterior in a group fit, or values by name.
        response: what they are fitted to; by default, the study's first.

    Example:
        >>> import conflearn
        >>> regressors(conflearn.simulate(subjects=2), "delta", {"rate": 0.1})["update"][1].round(3).item()
        0.05
    """
    if isinstance(study, GroupFit):
        if parameters not in (None, "posterior"):
            raise InputError("a group fit gives its own parameters; pass its `study` to use others")
        posterior = study.chosen(model, response)[0]
        return _labelled(study.study, _from_posterior(study.study, posterior))
    asked = study.descriptor.regressors
    model, parameters = model or asked.model, asked.parameters if parameters is None else parameters
    observer = study.observer if model is None else study.models[model]
    name = model if isinstance(model, str) else observer.learner.name
    if parameters in ("posterior", "fitted"):
        task = GroupTask.workable(study, _fitted_with(study, response or asked.response))
        try:
            if parameters == "fitted":
                return _labelled(study, _from_own_fits(study, task, name, observer))
            return _labelled(study, _from_posterior(study, task.fit(name, observer)))
        except NothingToFit as reason:
            raise InputError(f"the learner {name} cannot be fitted to {task.response}: {reason}") from None
    if parameters != "task" and not isinstance(parameters, Mapping):
        raise InputError(
            f'parameters must be "task", "fitted", "posterior", or values by name; got {parameters!r}'
        )
    shared = observer.but(**parameters) if isinstance(parameters, Mapping) else _tuned(study, observer)
    tables = []
    for rows in study.subject_rows.values():
        with naming_subject(study.table, rows.start):
            tables.append(_quantities(study.table.iloc[rows], shared).assign(model=_described(shared)))
    return _labelled(study, tables)


def _labelled(study: Study, tables: list[pd.DataFrame]) -> pd.DataFrame:
    timing = [name for name in ("onset", "duration", "run", EVENTS_FILE) if study.has(name)]
    shown = ["choice", "reward"] if study.outcome.is_bandit else ["stimulus"]
    keys = study.trials[["subject", "block", "trial", *timing, *shown, *study.descriptor.conditions]]
    values = pd.concat(tables).dropna(axis=1, how="all")
    return keys.drop(columns=values.columns, errors="ignore").join(values).assign(source=study.descriptor.tag)


def _quantities(trials: pd.DataFrame, observer: Observer) -> pd.DataFrame:
    trace = observer.over(trials)
    table = pd.DataFrame({name: getattr(trace, name) for name in trace.meanings}, trials.index)
    before = (
        table.filter([name for name in BEFORE if name not in trace.known_before])
        .shift()
        .mask(trials["trial"] == 1, axis=0)
    )
    table = table.join(before.add_prefix("prior_"))
    return table.fillna(table.mean())


def _described(observer: Observer, by_condition: bool = False) -> str:
    varies = by_condition or "p_change" in observer.by_condition
    settings = (
        f"{name}={'by condition' if varies else format(observer.options[name], '.6g')}"
        for name in observer.learner.parameters
    )
    return f"{observer.learner.name}({', '.join(settings)}) on {observer.statistic}"


def _tuned(study: Study, observer: Observer) -> Observer:
    """An observer that knows the task's rate stays as it is. Any other learns to predict the task."""
    if observer == study.observer or (observer.learner.configured and "p_change" in observer.options):
        return observer
    return suited_to_task(study, observer)


def _fitted_with(study: Study, response: str | None) -> dict[str, ResponseModel]:
    """The response models of the study's own fit to this response, or to its first."""
    if not study.modelled:
        raise InputError(f"{study.descriptor.path}: fitted regressors need responses to fit")
    if response not in (None, *study.modelled):
        raise InputError(
            f"response must be one that the study has ({', '.join(study.modelled)}); got {response!r}"
        )
    return next(
        models for models in response_sets(study, study.response_models) if response in (None, *models)
    )


def _from_posterior(study: Study, posterior: Posterior) -> list[pd.DataFrame]:
    """Each quantity's mean over draws. A subject who is not in the fit has the typical subject's values."""
    design, rng = posterior.design, study.rng("regressors", posterior.model, posterior.response)
    values = posterior.subject_values(posterior.some_points(DRAWS, rng))  # [draw, subject, cell, parameter]
    typical, tables = np.median(values, axis=(0, 1))[None], []
    label = f"{posterior.model} on {posterior.observer.statistic}"
    doubt = "" if posterior.converged else ", NOT CONVERGED"
    for subject in study.subjects:
        is_fitted = subject in design.subjects
        draws = values[:, design.subjects.index(subject)] if is_fitted else typical
        runs = pd.concat(_at_values(study, subject, posterior.observer, design, draw) for draw in draws)
        origin = "the subject's posterior" if is_fitted else "the typical subject"
        tables.append(runs.groupby(level=0).mean().assign(model=f"{label}, from {origin}{doubt}"))
    return tables


def _from_own_fits(study: Study, task: GroupTask, name: str, observer: Observer) -> list[pd.DataFrame]:
    everyone = GroupTask.of_responders(study.usable(), task.response_models, task.design.conditions)
    design, tables = everyone.design, []
    if len(lacking := study.subjects.difference(design.subjects, sort=False)):
        raise InputError(
            f"{study.descriptor.path}: subject(s) {', '.join(lacking)} have no usable {task.response}, and "
            "so no fitted regressors; leave them out with `where`, or use `parameters: task`"
        )
    parameters = everyone.likelihood(observer).parameters
    for subject, point in zip(design.subjects, everyone.search(name, observer), strict=True):
        values = own_units(parameters, design.within.matrix @ point.reshape(design.terms, -1))
        own = observer.at(dict(zip(observer.learner.parameters, values[0], strict=False)))
        label = _described(own, by_condition=bool(design.conditions))
        tables.append(_at_values(study, subject, observer, design, values).assign(model=label))
    return tables


def _at_values(
    study: Study, subject: str, observer: Observer, design: Design, values: np.ndarray
) -> pd.DataFrame:
    """`values` is [cell, parameter], with the learner's parameters first."""
    rows, by_cell = (
        study.subject_rows[subject],
        dict(zip(observer.learner.parameters, values.T, strict=False)),
    )
    trials = study.table.iloc[rows]
    runs = observers_by_cell(
        observer, by_cell, design.cells_of(trials, "stimulus"), study.first[rows], design.conditions
    )
    with naming_subject(study.table, rows.start):
        return (
            pd.concat([_quantities(trials, own)[chosen] for own, chosen in runs]).sort_index().astype(float)
        )
