"""The ideal observer of a task in which each context's probability has changes of its own."""

from typing import Any

import numpy as np

from conflearn.compiled import kernel
from conflearn.models.beliefs import Posterior
from conflearn.models.checks import checked_option
from conflearn.models.inference import OPTIONS, scheduled, upcoming
from conflearn.models.learner import Learner, Parameter
from conflearn.models.learners import hierarchical
from conflearn.statistic import FREQUENCY, Statistic


def infer(
    stimuli: np.ndarray, first: np.ndarray, statistic: Statistic, lookahead: bool, **options: Any
) -> Posterior:
    """A probability changes whether or not its context comes up."""
    if len(statistic.contexts) == 1:
        return hierarchical.infer(stimuli, first, statistic, lookahead, **options)
    if statistic.is_wide:
        raise ValueError("the uncoupled model learns first-order transitions between two stimuli")
    inference, before = scheduled(first, FREQUENCY, **options), statistic.before(stimuli, first)
    moments, hazard = np.empty((2, 2, len(stimuli))), np.full(len(stimuli), inference.hazard)
    for context in statistic.contexts:
        shown = before == context
        learned = inference.run(*_seen(stimuli, first, shown, hazard))
        _drift(moments, learned, stimuli == context, first, shown, inference.prior_moments, hazard)
    return Posterior(moments, inference.prior_moments, lookahead, upcoming(inference.hazard, first))


@kernel()
def _seen(
    stimuli: np.ndarray, first: np.ndarray, shown: np.ndarray, hazard: np.ndarray
) -> tuple[np.ndarray, ...]:
    """One context's stimuli as a frequency task, whose hazard after a gap of g is 1 - (1 - hazard)^g."""
    restarts, hazards = np.empty(len(stimuli), dtype=np.bool_), np.empty(len(stimuli))
    count, kept, is_new = 0, 1.0, True
    for t in range(len(stimuli)):
        kept, is_new = kept * (1 - hazard[t]), is_new or first[t]
        if shown[t]:
            restarts[count], hazards[count] = is_new, 1 - kept
            count, kept, is_new = count + 1, 1.0, False
    return stimuli[shown], restarts[:count], hazards[:count]


@kernel()
def _drift(
    out: np.ndarray,
    learned: np.ndarray,
    is_next: np.ndarray,
    first: np.ndarray,
    shown: np.ndarray,
    prior: tuple[float, float],
    hazard: np.ndarray,
) -> None:
    """While a context is unseen, each moment's distance from the prior's shrinks by 1 - hazard a stimulus."""
    for moment in range(2):
        count, distance = 0, 0.0
        for t in range(len(first)):
            distance = 0.0 if first[t] else distance * (1 - hazard[t])
            if shown[t]:
                count, distance = count + 1, learned[moment, 0, count] - prior[moment]
            out[moment, 0 if is_next[t] else 1, t] = prior[moment] + distance


UNCOUPLED = Learner(
    "uncoupled",
    infer,
    {
        "p_change": Parameter(
            1e-4,
            0.9,
            log=True,
            default=1 / 150,
            meaning="the assumed chance that each probability changes at each stimulus",
        )
    },
    OPTIONS,
    checked_option,
    configured=True,
    switches=True,
)
