"""Do fits recover the parameters and the model that made the responses?"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import Result
from conflearn.analyses.words import model_label
from conflearn.fitting.recoverable import RECOVERABLE, plausible_points, rank_correlation
from conflearn.fitting.space import Space
from conflearn.fitting.subjects import fit
from conflearn.models.learner import Learner
from conflearn.planning.plans import Plan
from conflearn.progress import progress
from conflearn.seeds import stream
from conflearn.stats.group import correlation_test
from conflearn.study import Study
from conflearn.task.accounts import own_signals
from conflearn.task.subjects import NO_HABITS, respond

TRUE = "true_"  # before a parameter's name


def fit_simulated(
    design: Study,
    model: str | Learner,
    rivals: Sequence[str | Learner] | None = None,
    cross_validate: bool = True,
    plan: Plan | None = None,
) -> pd.DataFrame:
    """The rivals, or the study's models, fitted to subjects who use this one, each with own parameters."""
    observer, config, rows = design.models[model], design.config, design.subject_rows[design.subjects[0]]
    name = model if isinstance(model, str) else model.name
    rng, space = stream(config.seed, "recovery", name), Space.of(observer.learner, config)
    points = plausible_points(
        observer, design.stimuli[rows], design.first[rows], config, len(design.subjects), rng
    )
    signals = own_signals(design.table, [observer.at(space.values(point)) for point in points])
    if plan:
        study = plan.reading(design, signals, 1.0, "recovery", name)
    else:
        study = design.with_columns(**respond(design.table, signals, config, ("recovery", name)))
    if signals.confidence is None and study.has("confidence"):
        study = study.with_columns(confidence=np.nan)
    fits = fit(study, rivals, cross_validate=cross_validate, recover=False)
    truths = (
        pd.DataFrame(space.settings(points), design.subjects).reindex(fits["subject"]).set_axis(fits.index)
    )
    return fits.join(truths.add_prefix(TRUE)).assign(
        generating_model=name,
        truth=truths[space.names[0]] if space.names else np.nan,
        label=[model_label(design, *each) for each in fits[["learner", "statistic"]].to_numpy()],
    )


def fit_by_every_learner(design: Study, model: str) -> pd.DataFrame:
    """Twice, on the same parameters and draws of noise: without people's habits, and with them."""
    plain = replace(design, config=design.config.but(responses=NO_HABITS))
    fits = [
        fit_simulated(each, model, design.models.every(), cross_validate=False).assign(habits=each is design)
        for each in (plain, design)
    ]
    return pd.concat(fits, ignore_index=True).assign(design=design.descriptor.name)


def design_recovery(
    plan: Plan, models: Sequence[str | Learner] | None = None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The confusion matrix of the models, and the recovery of their parameters, on one design."""
    design = plan.design(plan.config.power.own_recovery_subjects, "recovery")
    models = models or list(design.rivals)
    simulated = progress(models, f"recovery, {plan.descriptor.name}, model")
    fits = pd.concat(
        [fit_simulated(design, each, models, False, plan) for each in simulated], ignore_index=True
    )
    return confusion(fits, "bic").assign(source="simulated"), parameter_recovery(fits).assign(
        source="simulated"
    )


def confusion(fits: pd.DataFrame, criterion: str, by: Sequence[str] = ()) -> pd.DataFrame:
    """The share of each generating model's subjects in whom each model has the least `criterion`."""
    keys = [*by, "response", "generating_model"]
    winners = fits.loc[
        fits.dropna(subset=criterion).groupby([*keys, "subject"], sort=False)[criterion].idxmin()
    ]
    cells = fits.groupby([*keys, "model"], sort=False)["label"].first().to_frame()
    wins = winners.groupby([*keys, "model"]).size().reindex(cells.index, fill_value=0)
    cells.insert(0, "share", wins / wins.groupby(keys).transform("sum"))
    return cells.assign(n=wins.groupby(keys).transform("sum")).reset_index()


def parameter_recovery(fits: pd.DataFrame, by: Sequence[str] = ()) -> pd.DataFrame:
    """One row a parameter and response: the rank correlation of its true and fitted values."""
    keys = [*by, "response", "model"]
    rows = [
        (
            *labels,
            name.removeprefix(TRUE),
            rank_correlation(own[name], own[name.removeprefix(TRUE)]),
            len(own),
        )
        for labels, own in fits[fits["model"] == fits["generating_model"]].groupby(keys, sort=False)
        for name in own.dropna(axis=1).filter(regex=f"^{TRUE}")
    ]
    table = pd.DataFrame(rows, columns=[*keys, "parameter", "r", "n"])
    return table.assign(recoverable=table["r"] >= RECOVERABLE, least_r=RECOVERABLE)


def summarise_recovery(fits: pd.DataFrame) -> Result:
    """For models of one parameter."""
    own = fits[fits["model"] == fits["generating_model"]]
    statistics = [
        correlation_test(
            f"recovery.{response}.{model}.log_correlation",
            np.log(rows["truth"].to_numpy()),
            np.log(rows["parameter"].to_numpy()),
        )
        for (response, model), rows in own.groupby(["response", "model"], sort=False)
    ]
    return Result(statistics, {"recovery_parameters": own, "recovery_models": confusion(fits, "cv_mse")})
