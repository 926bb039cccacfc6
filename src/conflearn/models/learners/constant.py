"""A learner that learns nothing. A model that cannot beat it explains nothing."""

import numpy as np

from conflearn.models.beliefs import Outputs
from conflearn.models.learner import Learner
from conflearn.models.means.beliefs import MeanBeliefs
from conflearn.statistic import Statistic


def infer(stimuli: np.ndarray, first: np.ndarray, statistic: Statistic) -> Outputs:
    """Every stimulus is always as likely as any other."""
    chance = 1 / statistic.symbols
    return Outputs(np.full((statistic.symbols, len(stimuli)), chance), None, chance)


def infer_mean(
    stimuli: np.ndarray, first: np.ndarray, statistic: Statistic, noise: float | np.ndarray
) -> MeanBeliefs:
    """The middle of a line. A circle has none, so there it is each block's first outcome."""
    outcome, openings = statistic.outcome, stimuli[first][np.cumsum(first) - 1]
    shares = outcome.to_shares(openings) if outcome.is_circle else np.full(len(stimuli), 0.5)
    return MeanBeliefs.of_shares(shares[None], outcome, noise)


CONSTANT = Learner("constant", infer, {})
CONSTANT.also(Learner("constant", infer_mean, {}, takes=("real",)))
