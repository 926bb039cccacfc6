"""What an analysis can ask of a dataset, and the reason given when it is lacking."""

from collections.abc import Callable, Iterable

import numpy as np

from conflearn.analyses.streaks.targets import target_streaks
from conflearn.datasets.names import SCHEDULE
from conflearn.statistic import TRANSITIONS
from conflearn.study import Study

OF_A_MEAN = "the task has a changing mean, and no probabilities"


def _has_reports(study: Study) -> bool:
    return study.has("reported_change") and bool(study.table["reported_change"].any())


def _has_streaks(study: Study) -> bool:
    streaks = target_streaks(study)
    subject = study.subject_codes[streaks.start]
    return bool(np.isin(subject[streaks.suspicious], subject[~streaks.suspicious]).any())


def _fits_map(study: Study) -> bool:
    return study.table["trial"].max() <= study.config.analysis.max_map_stimuli


def _is_consecutive(study: Study) -> bool:
    given = study.table["estimate"].notna().to_numpy()
    return bool(np.sum(given[1:] & given[:-1]) > given.sum() / 2)


NEEDS: dict[str, tuple[Callable[[Study], bool], str]] = {
    "questions": (lambda study: bool(study.asked.any()), "no questions"),
    "responses": (lambda study: bool(study.responses), "no estimates or confidence ratings"),
    "estimates": (lambda study: study.has("estimate"), "no estimates"),
    "consecutive estimates": (_is_consecutive, "estimates are not given on every trial"),
    "confidence": (lambda study: study.has("confidence"), "no confidence ratings"),
    "observer confidence": (
        lambda study: study.has("observer_confidence"),
        "the observer gives no confidence",
    ),
    "reaction times": (
        lambda study: study.has("estimate_rt") or study.has("confidence_rt"),
        "no reaction times",
    ),
    "choices": (lambda study: study.has("choice"), "no choices"),
    "stimulus reaction times": (lambda study: study.has("stimulus_rt"), "no reaction times to the stimuli"),
    "any stimuli": (lambda study: True, ""),
    "any task": (lambda study: True, ""),  # a bandit too
    "rewards": (lambda study: study.outcome.is_bandit, "the task is no bandit"),
    "schedule": (lambda study: study.has(SCHEDULE[0]), "no schedule of the options' true rewards"),
    "probabilities": (lambda study: study.outcome.is_probability, OF_A_MEAN),
    "line": (lambda study: not study.outcome.is_circle, "the estimates lie on a circle"),
    "generative": (lambda study: study.has("generative"), "no generative probabilities"),
    "dense questions": (lambda study: study.dense, "the ratings are too far apart to drift"),
    "volatility": (lambda study: study.descriptor.task.p_change > 0, "the task has no changes"),
    "changes": (lambda study: study.has("change") and study.table["change"].any(), "no true changes"),
    "reports": (_has_reports, "no reported changes"),
    "responses or reports": (
        lambda study: bool(study.responses) or _has_reports(study),
        "no ratings or reported changes",
    ),
    "report positions": (lambda study: study.has("reported_position"), "no positions of reported changes"),
    "modalities": (
        lambda study: study.has("modality") and study.table["modality"].nunique() > 1,
        "fewer than two modalities",
    ),
    "transitions": (
        lambda study: study.descriptor.task.statistic == study.observer.statistic == TRANSITIONS,
        "one probability, not two transition probabilities",
    ),
    "frequency": (
        lambda study: not study.observer.statistic.order,
        "each estimate is for one of two transitions",
    ),
    "change map": (_fits_map, "blocks are too long for the n × n change map (analysis.max_map_stimuli)"),
    "streaks": (_has_streaks, "no subject has streaks of both kinds between two questions"),
    "fits": (
        lambda study: study.least_squares is not None and not study.least_squares.empty,
        "too few responses to fit models",
    ),
    "example": (
        lambda study: study.example_rows.stop > 0,
        "the config's example subject or block does not exist",
    ),
    "control": (lambda study: study.control is not None, "no paired control dataset"),
    "exclusion": (lambda study: study.before_exclusion is not None, "no rule of exclusion"),
}


# The others can be met without anyone's having responded.
OF_PEOPLE = {"responses", "estimates", "confidence", "reaction times", "choices", "stimulus reaction times"}
OF_PEOPLE |= {"reports", "report positions", "responses or reports", "fits", "exclusion", "rewards"}


def lacking(study: Study, needs: Iterable[str]) -> str | None:
    """The first need that the study does not meet, in words."""
    needs, task = tuple(needs), study.descriptor.task
    if study.outcome.is_bandit and {"rewards", "any task"}.isdisjoint(needs):
        return "the task is a bandit"
    if task.statistic.symbols > 2 and {"any stimuli", "any task", "rewards"}.isdisjoint(needs):
        return "the task has more than two stimuli"
    if not study.outcome.is_probability and {"probabilities", "transitions"}.intersection(needs):
        return OF_A_MEAN
    if task.rates and {"volatility", "change map"}.intersection(needs):
        return "the rate of change differs by condition"
    return next((NEEDS[need][1] for need in needs if not NEEDS[need][0](study)), None)
