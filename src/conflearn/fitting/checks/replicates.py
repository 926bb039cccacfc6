"""Simulate each subject's responses again, from draws of their own posterior."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import circmean

from conflearn.datasets.layout import as_numbers
from conflearn.fitting.populations import posterior_population
from conflearn.fitting.posterior import Posterior
from conflearn.outcomes.outcome import shorter_way
from conflearn.progress import progress
from conflearn.responses.observations import Belief, Responses
from conflearn.task.designs import borrowed_design
from conflearn.task.schedules import schedule_label
from conflearn.task.simulator import Simulator


class Replicates(NamedTuple):
    """Of one subject's responses of one kind. A choice is 1 for A, and an estimate a share of its scale."""

    responses: Responses
    trials: pd.DataFrame  # the rows that they are on
    belief: Belief  # one column a draw
    signal: np.ndarray  # what the responses take from the learner, as a mean over draws
    observed: np.ndarray
    simulated: np.ndarray  # [draw, response]


def replicates(
    posterior: Posterior, count: int, subjects: Sequence[str] | None = None
) -> Iterator[Replicates]:
    study = posterior.task.study
    likelihood, purpose = posterior.likelihood, ("replicates", posterior.model, posterior.response)
    points = posterior.some_points(count, study.rng(*purpose))
    for index, subject in enumerate(posterior.design.subjects):
        if subjects is not None and subject not in subjects:
            continue
        settings, rng = likelihood.settings(points[:, index]), study.rng(*purpose, subject)
        for part in likelihood.parts[index]:
            responses, model, belief = part.responses, part.model, part.belief(settings.shares)[0]
            simulated = np.empty((count, len(responses)))
            for draw in range(count):
                values = part.response_values(settings.values[..., [draw]])
                simulated[draw] = model.sample(responses, belief.at_setting(draw), values, rng)
            observed, signal = responses.values, belief.estimate
            if responses.kind == "choice":
                observed, simulated = (observed == 0).astype(float), (simulated == 0).astype(float)
            elif responses.kind != "estimate":
                signal = model.signal(responses, belief)
            trials = study.table.iloc[study.subject_rows[subject].start + responses.rows]
            yield Replicates(
                responses,
                trials,
                belief,
                _mean_of_draws(signal.T, responses.is_circular),
                observed,
                simulated,
            )


def played_again(posterior: Posterior, count: int) -> dict[str, np.ndarray]:
    """[study, trial] arrays, with the real study first, for a learner that sees choices.

    Simulated subjects learn from their own. Where confidence is fitted alone, they rate the real ones'.
    """
    study, studies = posterior.task.study, []
    themselves = {subject: subject for subject in study.subjects}
    design = borrowed_design(study.table, study.descriptor, themselves, also=["estimate"])
    simulator = Simulator(design, study.descriptor, study.config)
    for draw in progress(range(count), f"checks, {posterior.model}, simulated study"):
        population = posterior_population([posterior], themselves, f"replicate {draw}")
        studies.append(simulator.columns(population, "replicate", posterior.model, draw))
    arrays = {}
    for name in (*study.modelled, *(["reward"] if study.outcome.is_bandit else [])):
        columns = [
            study.table[name],
            *(pd.Series(own.get(name, study.table[name]), name=name) for own in studies),
        ]
        arrays[name] = np.array([as_numbers(column) for column in columns])
    return arrays


def schedule_played(posterior: Posterior) -> dict[str, str]:
    study = posterior.task.study
    return schedule_label(study.table, study.descriptor) if "choice" in posterior.task.response_models else {}


def prediction_table(posterior: Posterior, count: int, subjects: Sequence[str] | None) -> pd.DataFrame:
    tables = []
    for found in replicates(posterior, count, subjects):
        responses, confidence, outcome = found.responses, found.belief.confidence, found.responses.outcome
        believed = _mean_of_draws(found.belief.estimate.T, outcome.is_circle)
        expected = _mean_of_draws(found.simulated, responses.is_circular)
        errors = shorter_way(found.simulated - expected, responses.is_circular)
        predicted, observed = responses.as_recorded(expected), responses.as_recorded(found.observed)
        low, high = predicted + responses.unit * np.quantile(errors, [0.025, 0.975], axis=0)
        tables.append(
            found.trials[["subject", "block", "trial"]]
            .astype({"subject": str, "block": str})
            .assign(
                response=responses.kind,
                observed=observed,
                predicted=predicted,
                low=low,
                high=high,
                learner_estimate=believed if outcome.is_bandit else outcome.from_shares(believed),
                learner_confidence=np.nan if confidence is None else confidence.mean(axis=1),
            )
        )
    return pd.concat(tables, ignore_index=True).assign(model=posterior.model, converged=posterior.converged)


def _mean_of_draws(draws: np.ndarray, is_circle: bool) -> np.ndarray:
    return circmean(draws, high=1, axis=0) if is_circle else draws.mean(axis=0)
