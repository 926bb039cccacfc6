"""Fit learners to a study, and give a row for each subject."""

import warnings
from collections.abc import Mapping, Sequence

import pandas as pd

from conflearn.errors import ConvergenceWarning, InputError, LeftOutWarning, TooFewError
from conflearn.fitting.checks.recovery import unrecoverable
from conflearn.fitting.choosing import (
    SUITED,
    ModelChoice,
    ResponseChoice,
    ResponseModelChoice,
    chosen_observers,
    chosen_response_models,
    response_sets,
    with_constant,
)
from conflearn.fitting.fits_table import Row
from conflearn.fitting.least_squares.fits import least_squares_rows
from conflearn.fitting.own_fits import parts_of, rows_of_everyone, with_level_columns
from conflearn.fitting.posterior import Posterior
from conflearn.fitting.task import GroupTask
from conflearn.models.learners.constant import CONSTANT
from conflearn.models.observer import Observer
from conflearn.responses.model import ResponseModel
from conflearn.study import Study


def fit(
    study: Study,
    models: ModelChoice = None,
    response: ResponseChoice = None,
    *,
    response_model: ResponseModelChoice = None,
    by: str | None = None,
    cross_validate: bool = True,
    recover: bool = True,
) -> pd.DataFrame:
    """Fit learners with response models. The result is fits.tsv: one row a subject, learner and response.

    It is the same fit as `fit_group`'s. The parameters are each subject's own most probable values, which no
    other subject sways, and `log_evidence` is what `compare` reads.

    Args:
        study: from `load` or `simulate`. A subject whose responses are too few, or never vary, gets no row.
        models: names or learners; by default, those that the descriptor lists.
        response: as for `fit_group`; by default, each that the study has, or that `response_model` is for.
        response_model: a name or an object, or a list of them for several responses. The default, "auto",
            takes those that the descriptor names, and for any other response the one that suits the data.
            "identity", "linear", "logistic" and "log_linear" ask for the papers' least squares instead, which
            gives `cv_mse` and no evidence.
        by: one of the study's conditions, for a row at each of its levels. The level's column has the
            condition's name, after `condition_` if that is taken.
        cross_validate: for least squares, False leaves `cv_mse` empty, and spares one new fit for each block.
        recover: False leaves `unrecoverable` empty, and spares the fits to simulated subjects that find which
            parameters this design cannot recover.

    Example:
        >>> import conflearn
        >>> study = conflearn.simulate(model="flat", subjects=2)
        >>> fit(study, ["flat"], "estimate", recover=False).columns[-7:-4].tolist()
        ['leak', 'estimate_gain', 'estimate_bias']
    """
    observers = chosen_observers(study, models)
    chosen = chosen_response_models(study, response, response_model)
    if by is not None and by not in study.descriptor.conditions:
        known = ", ".join(study.descriptor.conditions) or "none"
        raise InputError(f"by must be one of the study's conditions ({known}); got {by!r}")
    is_named = response_model is not None and response_model != SUITED
    plain = [kind for kind, model in chosen.items() if is_named and model.least_squares]
    others = {kind: model for kind, model in chosen.items() if kind not in plain}
    conditions, rows = [by] if by else [], []
    for part, levels, inside in parts_of(study, conditions):
        if plain and inside:
            raise InputError(
                f"`{by}` changes inside a block, where least squares cannot fit its levels apart"
            )
        found = least_squares_rows(part, observers, plain, cross_validate)
        for kinds in response_sets(study, others, response):
            found += _fitted_rows(part, observers, kinds, inside, recover)
        rows += [{"levels": levels} | row for row in found]
    if response and not rows:
        raise InputError(f"nothing was fitted: no model gives a {response}, or no subject has usable ratings")
    return with_level_columns(rows, study, observers, chosen, conditions)


def _fitted_rows(
    study: Study,
    observers: Mapping[str, Observer],
    models: Mapping[str, ResponseModel],
    by: Sequence[str],
    recover: bool,
) -> list[Row]:
    try:
        task = GroupTask.workable(study, models, by)
    except TooFewError:
        return []
    posteriors, notes = task.fit_each(with_constant(study, observers))
    warn_of(posteriors, [*task.notes, *notes])
    return [row for row in posterior_rows(posteriors, recover, by) if row["model"] in observers]


def posterior_rows(posteriors: Sequence[Posterior], recover: bool, by: Sequence[str] = ()) -> list[Row]:
    """Each row also has the evidence of `constant`, so that any part of the table can be compared."""
    constants = {each.response: each for each in posteriors if each.model == CONSTANT.name}
    rows = []
    for posterior in posteriors:
        constant = constants[posterior.response]
        own, of_constant = posterior.compared_evidence, constant.compared_evidence
        doubtful = unrecoverable(posterior) if recover else " ".join(posterior.unknown_parameters) or None
        of_fit = {
            "converged": posterior.converged,
            "constant_converged": constant.converged,
            "unrecoverable": doubtful,
        }
        task, optima = posterior.task, posterior.draws.optima
        for row in rows_of_everyone(task, posterior.model, posterior.observer, optima, by):
            row["log_evidence"] = own.get(row["subject"])
            row["constant_log_evidence"] = of_constant.get(row["subject"])
            rows.append(row | of_fit)
        posterior.task.study.cache.clear()
    return rows


def warn_of(posteriors: Sequence[Posterior], notes: Sequence[str]) -> None:
    """Called by a public function, whose caller gets the warnings."""
    for note in dict.fromkeys([*notes, *(note for each in posteriors for note in each.notes)]):
        warnings.warn(note, LeftOutWarning, stacklevel=3)
    for posterior in posteriors:
        if posterior.doubt:
            warnings.warn(posterior.doubt, ConvergenceWarning, stacklevel=3)
