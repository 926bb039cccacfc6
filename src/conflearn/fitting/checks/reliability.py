"""Do two halves of each subject's responses give the same parameters?"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from conflearn.datasets.layout import at_response
from conflearn.datasets.order import levels_of
from conflearn.errors import InputError, TooFewError
from conflearn.fitting.likelihood import Part
from conflearn.fitting.pipeline import fit_learner
from conflearn.fitting.posterior import Posterior, own_units
from conflearn.fitting.task import GroupTask
from conflearn.responses.observations import Responses
from conflearn.study import Study

LEAST_SUBJECTS = 4
Halves = Mapping[Responses, np.ndarray]  # 0 or 1 for each response, and -1 for one in neither


def half_values(posterior: Posterior, by: str | None) -> pd.DataFrame:
    """One row a subject and parameter, with the subject's posterior mean in each half.

    The halves are fitted apart, and with no group or covariate, whose means would make them agree.
    """
    study = posterior.task.study
    task = GroupTask.of_responders(study, posterior.task.response_models, posterior.design.conditions)
    likelihood, within = task.likelihood(posterior.observer), task.design.within
    parts = [part for of_subject in likelihood.parts for part in of_subject]
    halves = (
        {part.responses: _alternating(part) for part in parts} if by is None else _by_level(study, parts, by)
    )
    in_both = [
        index
        for index, of_subject in enumerate(likelihood.parts)
        if {0, 1} <= set(np.concatenate([halves[part.responses] for part in of_subject]).tolist())
    ]
    if len(in_both) < LEAST_SUBJECTS:
        raise TooFewError(f"reliability needs {LEAST_SUBJECTS} subjects with responses in both halves")
    names = [likelihood.design.subjects[index] for index in in_both], list(likelihood.parameters)
    table = pd.MultiIndex.from_product(names, names=["subject", "parameter"]).to_frame(index=False)
    levels = [level for level in within.levels() if level.factor == by] or [within.overall] * 2
    for half, name in enumerate(("first", "second")):
        chosen = likelihood.counting({responses: sides == half for responses, sides in halves.items()})
        rng = study.rng("reliability", posterior.model, posterior.response, half)
        draws = fit_learner(chosen, study.config, rng, f"reliability, {posterior.model}", brief=True)
        points = draws.points.mean(axis=(0, 1))[in_both].reshape(len(in_both), task.design.terms, -1)
        unbounded = levels[half].weights @ points
        table[name] = own_units(likelihood.parameters, unbounded).ravel()
        table[f"{name}_unbounded"] = unbounded.ravel()
    first_is, second_is = ("one half", "other half") if by is None else levels_of(study.table[by])
    return table.assign(
        model=posterior.model,
        response=posterior.response,
        split=by or "halves",
        first_is=first_is,
        second_is=second_is,
        main=table["parameter"].isin(posterior.main_parameters),
        log=[likelihood.parameters[name].log for name in table["parameter"]],
        converged=posterior.converged,
    )


def reliability_table(halves: pd.DataFrame) -> pd.DataFrame:
    """Pearson's r with its 95% interval, and for halves what it implies of the whole (Spearman-Brown)."""
    rows, labels = [], ["model", "response", "split", "parameter", "main", "converged"]
    for keys, group in halves.groupby(labels, sort=False):
        first, second = group["first_unbounded"], group["second_unbounded"]
        r = first.corr(second) if min(first.std(), second.std()) > 1e-9 else 0.0
        centre, margin = np.arctanh(np.clip(r, -0.999999, 0.999999)), 1.96 / np.sqrt(len(group) - 3)
        whole = 2 * max(r, 0) / (1 + max(r, 0)) if group["split"].iloc[0] == "halves" else np.nan
        rows.append((*keys, r, np.tanh(centre - margin), np.tanh(centre + margin), whole, len(group)))
    return pd.DataFrame(rows, columns=[*labels, "r", "low", "high", "whole", "n"])


def _alternating(part: Part) -> np.ndarray:
    """Odd and even blocks, counted within each cell. A cell's only block is cut in the middle."""
    sides, responses = np.full(len(part.responses), -1), part.responses
    for inside in (rows[responses.counted[rows]] for rows in responses.by_cell):
        block = np.unique(responses.block[inside], return_inverse=True)[1]
        sides[inside] = block % 2 if block.any() else np.arange(len(block)) >= len(block) / 2
    return sides


def _by_level(study: Study, parts: list[Part], by: str) -> Halves:
    levels = levels_of(study.table[by]) if by in study.descriptor.conditions else []
    if len(levels) != 2:
        raise InputError(f"by must be one of the study's conditions that has two levels; got {by!r}")
    halves = {}
    for responses in (part.responses for part in parts):
        labels = at_response(study.table.iloc[study.subject_rows[responses.subject]], by, responses.kind)
        halves[responses] = pd.Index(levels).get_indexer(labels.astype("str"))[responses.rows]
    return halves
