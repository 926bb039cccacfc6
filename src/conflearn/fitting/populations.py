"""Simulated subjects who are made from fits, or whose learner's values are drawn from its range."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from conflearn.datasets.layout import level_columns
from conflearn.fitting.least_squares.losses import Estimates
from conflearn.fitting.least_squares.sweeper import Sweeper
from conflearn.fitting.posterior import Posterior, cell_columns
from conflearn.fitting.space import Space
from conflearn.fitting.truth import next_targets, reward_errors
from conflearn.models.observer import Observer
from conflearn.responses.model import ResponseModel
from conflearn.responses.scale import Scale
from conflearn.study import Study
from conflearn.task.population import Population, Responder


def fitted_population(
    study: Study,
    fits: pd.DataFrame,
    observer: Observer,
    models: Mapping[str, ResponseModel],
    lenders: Mapping[str, str],
) -> Population:
    """Each new subject has their lender's fitted values. `fits` are of one learner, on this study."""
    conditions, responders = level_columns(fits, study.descriptor.conditions), {}
    borrowers = pd.DataFrame({"subject": list(lenders), "lender": list(lenders.values())})
    learned = observer.learner.parameters
    for kind, model in models.items():
        response_names = [name for name in fits if name.startswith(model.column(""))]
        rows = fits.filter(["subject", *conditions, *learned, *response_names])[fits["response"] == kind]
        if rows.empty:
            continue
        values = rows.dropna(axis=1, how="all").rename(columns={"subject": "lender"}).astype({"lender": str})
        # A learner that a response takes nothing from has no fitted values, and any will do.
        unset = {name: learned[name].low for name in learned if name in rows and name not in values}
        values = borrowers.merge(values, on="lender").drop(columns="lender").assign(**unset)
        responders[kind] = Responder(model, values, study.scales.get(kind, Scale()))
    return Population(observer, responders)


def drawn_fits(posterior: Posterior, lenders: Mapping[str, str], rng: np.random.Generator) -> pd.DataFrame:
    """For each new subject, a draw from their lender's posterior, in the form of a table of fits."""
    place = {subject: index for index, subject in enumerate(posterior.design.subjects)}
    lenders = {subject: lender for subject, lender in lenders.items() if lender in place}
    chain, draw = (rng.integers(size, size=len(lenders)) for size in posterior.draws.points.shape[:2])
    points = posterior.draws.points[chain, draw, [place[lender] for lender in lenders.values()]]
    values = pd.DataFrame(
        np.concatenate(posterior.subject_values(points)), columns=list(posterior.parameters)
    )
    keys = pd.DataFrame({"subject": list(lenders), "model": posterior.model})
    table = keys.merge(cell_columns(posterior.design, posterior.parameters), "cross").join(values)
    models = posterior.task.response_models
    return pd.concat(
        [table.assign(response=kind, response_model=models[kind].name) for kind in models], ignore_index=True
    )


def posterior_population(
    posteriors: Sequence[Posterior], lenders: Mapping[str, str], purpose: str
) -> Population:
    """From one learner's posteriors. Unlike fitted values, such draws vary as much as true ones do."""
    study = posteriors[0].task.study
    drawn = [drawn_fits(each, lenders, study.rng(purpose, each.model, each.response)) for each in posteriors]
    fits = pd.concat(drawn, ignore_index=True)
    models = {kind: model for each in posteriors for kind, model in each.task.response_models.items()}
    themselves = {subject: subject for subject in lenders}
    return fitted_population(study, fits, posteriors[0].observer, models, themselves)


def plausible_values(study: Study, observer: Observer, count: int, rng: np.random.Generator) -> pd.DataFrame:
    """Draw true values only where the learner predicts the stimuli well: from the better half of its range.

    Extreme values give behaviour that no person shows.
    """
    span, space = study.subject_rows[study.subjects[0]], Space.of(observer, study.config)
    stimuli, first = study.stimuli[span], study.first[span]
    points = rng.uniform(space.bounds[0], space.bounds[1], (2 * count, len(space.names)))
    outcome = observer.statistic.outcome
    errors, trials = np.zeros(len(points)), study.table.iloc[span]
    if outcome.is_bandit:
        errors = reward_errors(trials, observer, space, points)
    elif space.names:
        upcoming = Estimates(
            outcome.to_shares(next_targets(observer, stimuli, first)), first, outcome=outcome
        )
        if upcoming.blocks:
            errors = (
                Sweeper(observer.scheduled(trials), space, stimuli, first, [upcoming])
                .sums(points)[0]
                .sum(axis=(1, 2))
            )
    return pd.DataFrame(
        space.settings(points[np.sort(np.argsort(errors, kind="stable")[:count])]), range(count)
    )
