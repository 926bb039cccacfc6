"""Any learner of one probability, or of one mean, learns a bandit as copies of itself, one an option."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from conflearn.errors import LearnerError
from conflearn.models.bandits.beliefs import BanditBeliefs
from conflearn.models.copies import UNTAUGHT, Copies
from conflearn.models.inference import OPTIONS
from conflearn.models.learner import CHOICE, Learner, Sweep, Wanted
from conflearn.outcomes.rewards import Rewards
from conflearn.statistic import FREQUENCY, MEAN, Statistic

MOST_HAZARD = 1 - 1e-9


@cache
def per_option(learner: Learner) -> Learner:
    """From its form for one option's rewards. Inference is exact, with the whole range as its prior."""
    is_fast = learner.sweep and not learner.expects_changes
    return replace(
        learner,
        infer=partial(_infer, learner),
        sweep=partial(_sweep, learner) if is_fast else None,
        options={name: value for name, value in learner.options.items() if name not in OPTIONS},
        sees=tuple(dict.fromkeys([CHOICE, *learner.sees])),
        skips_detail=False,
        takes=(Rewards.kind,),
        other_forms=(),
    )


class _Taught(NamedTuple):
    """The rewards sorted into runs, each of which is what one option's copy sees of one block."""

    copies: Copies  # whose `latest` is [option, trial], and from before that trial
    stimuli: np.ndarray
    statistic: Statistic  # of one option

    @classmethod
    def of(cls, rewards: np.ndarray, first: np.ndarray, choice: np.ndarray, outcome: Any) -> "_Taught":
        options = np.arange(outcome.options)[:, None]
        is_seen = (choice == options) & ~np.isnan(rewards)
        run_of = options * len(first) + np.cumsum(first)  # a number for each option and block
        positions, run = is_seen.nonzero()[1], run_of[is_seen]  # sorted by option, and then by trial
        # The last sorted reward before each trial counts only if it is of the same option and block.
        latest = is_seen.cumsum().reshape(is_seen.shape) - is_seen - 1
        is_taught = np.append(run, -1)[latest] == run_of
        copies = Copies(positions, np.diff(run, prepend=-1) > 0, np.where(is_taught, latest, -1))
        statistic = FREQUENCY if outcome.is_binary else MEAN.of_outcome(outcome.of_option)
        return cls(copies, outcome.as_stimuli(rewards[positions]), statistic)

    def settings(self, learner: Learner, values: Mapping[str, Any]) -> dict[str, Any]:
        """The copies' own, of which any may have a value for each trial."""
        own = {name: value for name, value in values.items() if name != CHOICE or CHOICE in learner.sees}
        return {name: value for name, value in learner.options.items() if name in OPTIONS} | {
            name: value[self.copies.positions] if isinstance(value, np.ndarray) else value
            for name, value in own.items()
        }

    def held(self, learned: np.ndarray, untaught: float) -> np.ndarray:
        """[option, trial, ...]: each copy's latest output."""
        return np.concatenate([learned, np.full((1, *learned.shape[1:]), untaught)])[self.copies.latest]

    def beliefs(
        self, outcome: Any, choice: np.ndarray, shares: np.ndarray, confidence: np.ndarray | None
    ) -> BanditBeliefs:
        variance = (
            None if confidence is None else self.held(np.exp(-confidence) / outcome.width**2, UNTAUGHT[1])
        )
        return BanditBeliefs(outcome, choice, self.held(shares, UNTAUGHT[0]), variance)


def _infer(
    learner: Learner, rewards: np.ndarray, first: np.ndarray, statistic: Statistic, /, **values: Any
) -> BanditBeliefs:
    choice, outcome = values[CHOICE], statistic.outcome
    taught = _Taught.of(rewards, first, choice, outcome)
    (positions, fresh, latest), settings = taught.copies, taught.settings(learner, values)
    if not len(positions):
        return taught.beliefs(outcome, choice, np.empty(0), np.empty(0))
    has_changes = learner.expects_changes and np.any(values["p_change"])
    if has_changes:  # there may have been one on any trial since the option was last chosen
        log_stay = np.cumsum(np.log1p(-np.minimum(np.full(len(first), values["p_change"]), MOST_HAZARD)))
        since = -np.expm1(np.minimum(np.diff(log_stay[positions], prepend=0), 0))
        settings["p_change"] = np.where(fresh, settings["p_change"], since).clip(max=MOST_HAZARD)
    try:
        learned = learner.infer(taught.stimuli, fresh, taught.statistic, **settings)
    except LearnerError as error:
        raise type(error)(str(error), int(positions[error.position])) from error.__cause__
    beliefs = taught.beliefs(outcome, choice, outcome.to_shares(learned.estimates[0]), learned.confidence(0))
    if not has_changes:
        return beliefs
    return _after_changes(beliefs, np.exp(np.minimum(log_stay - log_stay[positions][latest], 0)))


def _after_changes(beliefs: BanditBeliefs, unchanged: np.ndarray) -> BanditBeliefs:
    """Each belief, mixed with the prior by the chance that its option has changed since."""
    assert beliefs.variance is not None
    (middle, prior_variance), lean = UNTAUGHT, beliefs.expected - UNTAUGHT[0]
    variance = unchanged * beliefs.variance + (1 - unchanged) * (prior_variance + unchanged * lean**2)
    return replace(beliefs, expected=middle + unchanged * lean, variance=variance)


def _sweep(
    learner: Learner,
    rewards: np.ndarray,
    first: np.ndarray,
    statistic: Statistic,
    wanted: Wanted,
    cell: np.ndarray,
    /,
    **fixed: Any,
) -> Sweep:
    assert learner.sweep
    choice, outcome = fixed[CHOICE], statistic.outcome
    taught = _Taught.of(rewards, first, choice, outcome)
    positions, fresh, _ = taught.copies
    names = ["estimate", *(name for name, _ in wanted if name == "confidence")]
    everywhere = [(name, np.arange(len(positions))) for name in names]
    of_copies = learner.sweep(
        taught.stimuli,
        fresh,
        taught.statistic,
        everywhere,
        cell[positions],
        **taught.settings(learner, fixed),
    )

    def run(values: Mapping[str, np.ndarray]) -> list[np.ndarray | None]:
        shares, confidence, *_ = *of_copies(values), None
        assert shares is not None
        beliefs = taught.beliefs(outcome, choice, shares, confidence)
        return [beliefs.swept(name, rows) for name, rows in wanted]

    return run
