"""The check of recovery: simulate subjects whose truth is known, and fit them as real ones are fitted."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from conflearn.datasets.layout import level_column
from conflearn.fitting.building import NothingToFit
from conflearn.fitting.checks.replicates import schedule_played
from conflearn.fitting.fits_table import Row
from conflearn.fitting.own_fits import own_rows
from conflearn.fitting.populations import posterior_population
from conflearn.fitting.posterior import Posterior
from conflearn.fitting.selection import select
from conflearn.fitting.task import GroupTask
from conflearn.models.learners.constant import CONSTANT
from conflearn.models.observer import Observer
from conflearn.progress import progress
from conflearn.responses.model import ResponseModel
from conflearn.study import Study
from conflearn.task.designs import borrowed_design, in_turn
from conflearn.task.population import Population
from conflearn.task.schedules import OF_PLAY
from conflearn.task.simulator import Simulator

TRUE = "true_"  # before a parameter's name
RECOVERABLE = 0.5  # the least rank correlation between true and fitted values
NO_SPREAD = "every subject has the same true value; `simulate.spread` makes them differ"
CONTENDERS = 3  # the learners with the most evidence, which model recovery sets beside `constant`
# Responses that are simulated from each learner. Subjects with very many say enough each.
MOST_FOR_MODELS, MOST_FOR_PARAMETERS, LEAST_SUBJECTS = 20_000, 200_000, 4

ResponseSets = Sequence[Mapping[str, ResponseModel]]


def recover(
    design: Study,
    populations: Mapping[str, Population],
    candidates: Mapping[str, Observer],
    response_sets: ResponseSets,
    with_evidence: bool = True,
) -> pd.DataFrame:
    """Each candidate's fit to each population's subjects, with their true values. `population` is its key."""
    simulator, rows = Simulator(design.table, design.descriptor, design.config), []
    for key, population in progress(populations.items(), f"recovery, {design.descriptor.name}, population"):
        columns = simulator.columns(population, "recovery", key)
        for models in (models for models in response_sets if models.keys() <= columns.keys()):
            # Confidence follows estimates that these subjects may not report, and a fit may not see those.
            reported = {kind: columns[kind] for kinds in response_sets for kind in kinds if kind in columns}
            simulated = design.with_columns(
                **reported, **{name: columns[name] for name in OF_PLAY if name in columns}
            )
            values = population.responders[next(iter(models))].values
            conditions = [name for name in design.descriptor.conditions if level_column(values, name)]
            task = GroupTask.of_responders(simulated, models, conditions)
            for name, observer in candidates.items() if task.design.subjects else ():
                rows += [row | {"population": key} for row in _fitted(task, name, observer, with_evidence)]
    fits = pd.DataFrame(rows, columns=None if rows else ["population", "model", "subject", "response"])
    return fits.merge(_truths(populations), "left", ["population", "response", "subject"])


def _fitted(task: GroupTask, name: str, observer: Observer, with_evidence: bool) -> list[Row]:
    try:
        if not with_evidence:
            return own_rows(task, name, observer, task.search(name, observer, brief=True))
        posterior = task.fit(name, observer, brief=True)
    except NothingToFit:
        return []
    evidence = dict(zip(task.design.subjects, posterior.draws.evidence[:, 0], strict=True))
    rows = own_rows(task, name, observer, posterior.draws.optima)
    return [row | {"log_evidence": evidence[row["subject"]]} for row in rows]


def _truths(populations: Mapping[str, Population]) -> pd.DataFrame:
    """A subject whose values differ by condition counts by their mean."""
    tables = []
    for key, population in populations.items():
        for kind, responder in population.responders.items():
            values = responder.values.groupby("subject", sort=False).mean(numeric_only=True)
            tables.append(values.add_prefix(TRUE).reset_index().assign(population=key, response=kind))
    return pd.concat(tables, ignore_index=True)


def confusion(fits: pd.DataFrame, by: Sequence[str] = ()) -> pd.DataFrame:
    """The share of each generating model's subjects in whom each model has the most evidence."""
    keys = [*by, "response", "generating_model"]
    best = fits.groupby([*keys, "subject"])["log_evidence"].transform("max")
    cells = fits.assign(share=fits["log_evidence"] == best).groupby([*keys, "model"], sort=False)
    first = {name: (name, "first") for name in ("label", "response_model") if name in fits}
    return cells.agg(share=("share", "mean"), n=("share", "size"), **first).reset_index()


def parameter_recovery(
    fits: pd.DataFrame, parameters: Mapping[str, Sequence[str]], by: Sequence[str] = ()
) -> pd.DataFrame:
    """One row for each response and each of a model's `parameters`: how its true and fitted values agree."""
    keys, rows = [*by, "response", "model"], []
    for labels, group in fits[fits["model"] == fits["generating_model"]].groupby(keys, sort=False):
        for name in parameters[labels[-1]]:
            r = _rank_correlation(group.get(TRUE + name, pd.Series()), group[name])
            rows.append((*labels, name, r, len(group)))
    table = pd.DataFrame(rows, columns=[*keys, "parameter", "r", "n"])
    note = pd.Series(NO_SPREAD, table.index).where(table["r"].isna())
    return table.assign(recoverable=table["r"] >= RECOVERABLE, least_r=RECOVERABLE, note=note)


def _rank_correlation(truth: pd.Series, fitted: pd.Series) -> float:
    """NaN if the truth never varies, and 0 if only the fitted values do not."""
    if truth.nunique() < 2:
        return np.nan
    return truth.rank().corr(fitted.rank()) if fitted.nunique() > 1 else 0.0


def fitted_parameter_recovery(posterior: Posterior) -> pd.DataFrame:
    """Of the learner's parameters, in subjects who are drawn from its posterior."""
    if "recovery" not in posterior.checks:
        posterior.checks["recovery"] = _parameter_recovery_of(posterior)
    return posterior.checks["recovery"]


def _parameter_recovery_of(posterior: Posterior) -> pd.DataFrame:
    config, names = posterior.task.study.config, list(posterior.observer.learner.parameters)
    count = min(config.fits.recovery_subjects, _affordable(posterior, MOST_FOR_PARAMETERS))
    fits = pd.DataFrame(columns=["response", "model", "generating_model"])
    if names:
        fits = _recovered([posterior], count, with_evidence=False)
    table = parameter_recovery(fits, {posterior.model: names})
    is_unknown = table["parameter"].isin(posterior.unknown_parameters)
    return table.assign(
        r=table["r"].mask(is_unknown),
        recoverable=table["recoverable"] & ~is_unknown,
        note=table["note"].mask(is_unknown, "a slow slider does most of the learning"),
        true_values="fitted",
        source="simulated",
        converged=posterior.converged,
        **schedule_played(posterior),
    )


def unrecoverable(posterior: Posterior) -> str | None:
    """The learner's parameters that fail that check, or "none"; None if the config leaves it out."""
    if not (posterior.task.study.config.fits.recovery_subjects and posterior.observer.learner.parameters):
        return " ".join(posterior.unknown_parameters) or None
    table = fitted_parameter_recovery(posterior)
    return " ".join(table["parameter"][~table["recoverable"]].unique()) or "none"


def fitted_model_recovery(posteriors: Sequence[Posterior]) -> pd.DataFrame:
    """Could this study have found another winner? The posteriors are of the same responses."""
    ranked = sorted(posteriors, key=lambda each: (each.model == CONSTANT.name, -each.compared_evidence.sum()))
    contenders, study = [*ranked[:-1][:CONTENDERS], ranked[-1]], ranked[0].task.study
    count = min(
        len(study.subjects), study.config.fits.recovery_subjects, _affordable(ranked[0], MOST_FOR_MODELS)
    )
    fits, exceedance = _recovered(contenders, count, with_evidence=True), []
    for (response, name), rows in fits.groupby(["response", "generating_model"]):
        evidence = rows.pivot(index="subject", columns="model", values="log_evidence")
        protected = select(evidence.to_numpy(), study.rng("selection"))[1]
        exceedance += [(response, name, *pair) for pair in zip(evidence.columns, protected, strict=True)]
    columns = ["response", "generating_model", "model", "protected_exceedance"]
    table = confusion(fits).merge(pd.DataFrame(exceedance, columns=columns))
    return table.assign(
        source="simulated", converged=all(each.converged for each in contenders), **schedule_played(ranked[0])
    )


def _affordable(posterior: Posterior, responses: int) -> int:
    """How many subjects give so many responses."""
    study = posterior.task.study
    return round(
        responses * len(study.subjects) / study.table[list(posterior.task.response_models)].count().sum()
    )


def _recovered(posteriors: Sequence[Posterior], count: int, with_evidence: bool) -> pd.DataFrame:
    """The real subjects take turns to lend their trials, and a draw from their posterior."""
    task = posteriors[0].task
    study = task.study
    lenders = in_turn(
        study.rng("recovery").permutation(task.design.subjects).tolist(), max(count, LEAST_SUBJECTS)
    )
    # A fit to confidence alone still knows the subject's own estimates.
    design = study.anew(
        borrowed_design(study.table, study.descriptor, lenders, also=["estimate"]), study.descriptor
    )
    populations = {
        each.model: replace(posterior_population([each], lenders, "recovery"), skips_undefined=True)
        for each in posteriors
    }
    observers = {each.model: each.observer for each in posteriors}
    fits = recover(design, populations, observers, [task.response_models], with_evidence)
    return fits.rename(columns={"population": "generating_model"})
