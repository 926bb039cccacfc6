"""A simulated dataset's trial table: its modelled responses, the times of its ratings, and change reports."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from conflearn.config import Assumptions, Config
from conflearn.datasets import layout
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.design import Simulation, Task
from conflearn.datasets.names import COLUMNS, NAMED
from conflearn.datasets.timing import companion_columns
from conflearn.errors import InputError
from conflearn.models.changes.detections import detect_changes
from conflearn.models.learner import CHOICE
from conflearn.seeds import stream
from conflearn.task.accounts import ideal_change_map
from conflearn.task.designs import design_cohort
from conflearn.task.planned import Planner
from conflearn.task.population import Population
from conflearn.task.schedules import OF_PLAY
from conflearn.task.simulator import Simulator

RATINGS = ("estimate", "confidence")


def simulate_dataset(
    descriptor: Descriptor,
    config: Config,
    design: pd.DataFrame | None = None,
    population: Population | None = None,
    noise: float = 1.0,
) -> pd.DataFrame:
    """Of the descriptor's simulated subjects, but for what the other arguments replace."""
    plan = descriptor.simulate
    assert plan
    design = design_cohort(descriptor, config, range(1, plan.subjects + 1)) if design is None else design
    population = population or Planner(descriptor, config).population(design)
    learner = population.observer.learner
    if CHOICE in learner.sees and not population.plays:
        raise InputError(
            f"{descriptor.path}: {learner.name} learns from choices, so those must be simulated too"
        )
    simulated = Simulator(design, descriptor, config).columns(population, descriptor.name, noise=noise)
    columns: dict[str, np.ndarray] = {
        kind: column for kind, column in simulated.items() if kind in (*plan.responses, *OF_PLAY)
    }
    if "reaction_times" in plan.responses:
        rng = stream(config.seed, "reaction times", descriptor.name)
        columns |= {
            f"{kind}_rt": _reaction_times(travel(columns[kind], kind, descriptor.task), design, rng)
            for kind in RATINGS
            if kind in columns
        }
    if "change_reports" in plan.responses:
        rng = stream(config.seed, "reports", descriptor.name)
        (position,) = report_changes(design, descriptor, config, [rng])
        columns |= {"reported_change": ~np.isnan(position), "reported_position": position}
    trials = design.assign(**columns)
    of_play = OF_PLAY if descriptor.is_bandit else ()
    kept = dict.fromkeys(
        (*COLUMNS, *NAMED, *of_play, *descriptor.factors, *companion_columns(trials, descriptor))
    )
    return trials[[name for name in kept if name in trials]]


def travel(ratings: np.ndarray, kind: str, task: Task) -> np.ndarray:
    """The share of its slider that each rating moved: from the centre, or for a mean from the last."""
    outcome = task.statistic.outcome
    if kind != "estimate" or outcome.is_probability:
        return np.abs(ratings - 0.5)
    last = pd.Series(ratings).ffill().shift().bfill().to_numpy()
    return np.abs(outcome.difference(ratings, last)) / outcome.width


def _reaction_times(distance: np.ndarray, design: pd.DataFrame, rng: np.random.Generator) -> np.ndarray:
    """Log-normal seconds that grow with the slider's travel, and with nothing else."""
    subject = design["subject"].cat.codes.to_numpy()
    pace = rng.lognormal(np.log(2), 0.25, subject.max() + 1)[subject]
    return pace * (1 + distance) * rng.lognormal(0, 0.3, len(distance))


def report_changes(
    design: pd.DataFrame, descriptor: Descriptor, config: Config, rngs: Sequence[np.random.Generator]
) -> np.ndarray:
    """[cohort, row]: on the row of each report, the trial at which it places the change.

    Each generator gives one cohort. They share each block's change map, which is most of the work.
    """
    stimuli, subject = layout.encoded_stimuli(design), design["subject"].cat.codes.to_numpy()
    reluctance = np.array([rng.normal(0, 0.5, subject.max() + 1) for rng in rngs])  # in log odds
    position = np.full((len(rngs), len(design)), np.nan)
    for block in layout.slices(layout.block_starts(design)):
        change_map = ideal_change_map(stimuli[block], descriptor.task, config.detection)
        assumed = _assumed_at(design.iloc[block.start], descriptor.simulate, config)
        for cohort, rng in enumerate(rngs):
            threshold = expit(logit(assumed.report_threshold) + reluctance[cohort, subject[block.start]])
            found = detect_changes(change_map, threshold, config.detection.merge_distance)
            position[cohort, block] = _reports_in_block(found, len(change_map), assumed, rng)
    return position


def _assumed_at(row: pd.Series, plan: Simulation | None, config: Config) -> Assumptions:
    """The config's assumptions, but for any that a plan gives to this row's group and condition."""
    given = plan.parameters | plan.values_at(row.astype(str).to_dict()) if plan else {}
    return config.responses.but(**{name: given[name] for name in given.keys() & Assumptions.model_fields})


def _reports_in_block(
    found: np.ndarray, length: int, assumed: Assumptions, rng: np.random.Generator
) -> np.ndarray:
    """A subject misses some of the observer's detections, adds others, and is late and inexact."""
    spurious = rng.integers(length, size=rng.poisson(assumed.spurious_reports))
    when, where = np.concatenate(
        [
            found[rng.random(len(found)) >= assumed.report_lapse],
            np.column_stack([spurious, spurious - rng.integers(20, size=len(spurious))]),
        ]
    ).T
    when = when + rng.poisson(assumed.report_delay, len(when))
    where = np.clip(np.round(rng.normal(where, assumed.report_jitter)), 0, when)
    position = np.full(length, np.nan)
    position[when[when < length]] = where[when < length] + 1
    return position
