"""Learners as a user would write them."""

import numpy as np

import conflearn
from conflearn import Parameter


def drifting(stimuli, rate, anchor):
    estimate, out = 0.5, np.empty(len(stimuli))
    for t in range(len(stimuli)):
        estimate += rate * (1 - stimuli[t] - estimate)
        out[t] = (1 - anchor) * estimate + anchor / 2
    return out


RANGES = {"rate": Parameter(0.001, 0.9, log=True), "anchor": Parameter(0, 1)}
anchored = conflearn.learner(**RANGES)(drifting)


@conflearn.learner(prior=Parameter(0.1, 50, log=True))
def slow_counter(stimuli, prior):
    seen = np.arange(1, len(stimuli) + 1) + 2 * prior
    mean = (np.cumsum(stimuli == 0) + prior) / seen
    return mean, np.log((seen + 1) / (mean * (1 - mean)))


@conflearn.learner(win=Parameter(0.01, 1), loss=Parameter(0.01, 1))
def win_or_loss(stimuli, choice, win, loss):
    belief, out = 0.5, np.empty(len(stimuli))
    for t, stimulus in enumerate(stimuli):
        belief += (win if choice[t] == stimulus else loss) * ((stimulus == 0) - belief)
        out[t] = belief
    return out
