"""Where would a subject who uses one learner answer as no rival can?

A rival is allowed its best parameter and its best line, as it is in a fit. What it then leaves unexplained is
what tells the two apart. This is T-optimality (Atkinson & Fedorov, 1975).
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from conflearn.datasets import layout
from conflearn.errors import InputError, did_you_mean
from conflearn.fitting.space import Space
from conflearn.fitting.truth import suited_to_task
from conflearn.models.observer import Observer
from conflearn.study import Study
from conflearn.task.accounts import resolve_account

SETTINGS, CANDIDATES = 25, 32  # that a rival may choose from: for a lone parameter, and for each of several
TUNING_SUBJECTS = 10
STEP = 0.1  # of its range, by which a parameter that is to be measured is moved each way
BLOCKS_AT_ONCE = 100  # bounds the memory


@dataclass(frozen=True)
class Rivalry:
    truth: Observer
    rival: Observer
    settings: Mapping[str, np.ndarray]  # of the rival's parameters


@dataclass(frozen=True)
class Signals:
    """What one block's responses would follow, under a rivalry."""

    truth: np.ndarray  # [stimulus]
    rival: np.ndarray  # [stimulus, setting]

    def unexplained(self, asked: np.ndarray) -> np.ndarray:
        """The squared residual at every stimulus, once the rival is fitted to those that are asked."""
        truth = self.truth - self.truth[asked].mean()
        centres = self.rival[asked].mean(axis=0)
        rival = self.rival[asked] - centres
        covariance = truth[asked] @ rival
        slopes = covariance / ((rival**2).sum(axis=0) + 1e-12)
        best = np.argmax(slopes * covariance)
        return (truth - slopes[best] * (self.rival[:, best] - centres[best])) ** 2


def rivalries(study: Study) -> list[Rivalry]:
    """Each of the study's models against each other, or the planned one against itself at other values."""
    plan, where = study.descriptor.simulate, study.descriptor.path
    assert plan
    few = study.of_subjects(list(study.subjects[:TUNING_SUBJECTS]))
    planned = resolve_account(plan.account, study.descriptor, study.config)[0]

    def as_used(observer: Observer) -> Observer:
        is_planned = (observer.learner, observer.statistic) == (planned.learner, planned.statistic)
        given = {name: value for name, value in plan.parameters.items() if name in planned.learner.parameters}
        return suited_to_task(few, observer).but(**given if is_planned else {})

    if plan.measure:
        if plan.measure not in (names := list(planned.learner.parameters)):
            raise InputError(
                f"{where}: `simulate.measure` must be a parameter of the {planned.learner.name} model, which "
                f"has {', '.join(names) or 'none'}{did_you_mean(plan.measure, names)}"
            )
        return _against_other_values(as_used(planned), plan.measure, study)
    models = list(study.models.listed().values())
    if len(models) < 2:
        raise InputError(
            f"{where}: an optimised design needs two `models` to tell apart, or a parameter in "
            "`simulate.measure`"
        )
    settings = [_settings(model, study) for model in models]
    return [
        Rivalry(truth, rival, its_settings)
        for model, truth in zip(models, map(as_used, models), strict=True)
        for rival, its_settings in zip(models, settings, strict=True)
        if rival is not model
    ]


def _settings(observer: Observer, study: Study) -> dict[str, np.ndarray]:
    space = Space.of(observer, study.config)
    points = space.candidates(study.config.but(fits={"candidates": CANDIDATES}), SETTINGS)
    return space.settings(points[:: max(len(points) // SETTINGS, 1)] if space.whole else points)


def _against_other_values(truth: Observer, name: str, study: Study) -> list[Rivalry]:
    """The learner's other parameters stay free, since a fit does not know them either."""
    parameter, free = truth.learner.parameters[name], _settings(truth, study)
    count = len(free[name]) if len(free) > 1 else 1
    share = parameter.share_of(np.array(truth.options[name]))
    moved = [parameter.at_share(share + step) for step in (-STEP, STEP) if 0 <= share + step <= 1]
    return [Rivalry(truth, truth, free | {name: np.full(count, value)}) for value in moved]


def block_signals(study: Study, contests: list[Rivalry], response: str) -> Iterator[list[Signals]]:
    """For each block in turn, under each rivalry."""
    blocks = layout.slices(study.first)
    for start in range(0, len(blocks), BLOCKS_AT_ONCE):
        batch = blocks[start : start + BLOCKS_AT_ONCE]
        rows = slice(batch[0].start, batch[-1].stop)
        stimuli, first = study.stimuli[rows], study.first[rows]
        swept: dict[int, np.ndarray] = {}  # rivalries share their observers and their settings
        for contest in contests:
            values = {
                name: np.array([contest.truth.options[name]]) for name in contest.truth.learner.parameters
            }
            if id(contest.truth) not in swept:
                swept[id(contest.truth)] = _signal(contest.truth, values, stimuli, first, response)
            if id(contest.settings) not in swept:
                swept[id(contest.settings)] = _signal(
                    contest.rival, contest.settings, stimuli, first, response
                )
        for block in layout.slices(first):
            yield [
                Signals(swept[id(each.truth)][block, 0], swept[id(each.settings)][block]) for each in contests
            ]


def _signal(
    observer: Observer,
    settings: Mapping[str, np.ndarray],
    stimuli: np.ndarray,
    first: np.ndarray,
    response: str,
) -> np.ndarray:
    """[stimulus, setting]. A learner without a confidence rates it by the extremity of its estimate."""
    output = "confidence" if response == "confidence" and observer.has_confidence else "estimate"
    (signal,) = observer.sweep(stimuli, first, [(output, np.arange(len(stimuli)))])(settings)
    assert signal is not None
    outcome = observer.statistic.outcome
    if (
        output == "estimate" and not outcome.is_probability
    ):  # every learner of a mean is near the last outcome
        signal = outcome.difference(outcome.from_shares(signal), stimuli[:, None]) * (
            response != "confidence"
        )
    elif output == "estimate":
        signal = (signal - 0.5) ** 2 if response == "confidence" else logit(signal.clip(0.02, 0.98))
    return np.nan_to_num(signal)  # where a learner is undefined, it explains nothing
