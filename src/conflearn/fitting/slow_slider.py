"""A slider that covers a share of the way at each move is itself a delta rule, and so can learn.

A fit then sees only two filters in a row. If the slider's has the longer memory, the learner's parameters
describe the last few stimuli, and no longer say how the subjects learn.
"""

import numpy as np

from conflearn.fitting.likelihood import Likelihood
from conflearn.responses.lines import regression_weights
from conflearn.responses.models.sticky import STICKY

SLOW = 0.5  # reach


def slider_does_the_learning(likelihood: Likelihood, points: np.ndarray) -> bool:
    """Does the median subject's slider keep more of its past than their belief does? One point a subject."""
    reaches, beliefs_kept = [], []
    for parts, point in zip(likelihood.parts, points, strict=True):
        shares, values = likelihood.settings(point[None].astype(float))
        for part in (part for part in parts if part.model is STICKY):
            responses, estimate = part.responses, part.belief(shares)[0].estimate
            regressors = [np.roll(estimate, 1, axis=0), responses.stimuli[:, None]]
            beliefs_kept.append(regression_weights(estimate[:, 0], regressors, responses.follows)[1].item())
            reaches.append(part.response_values(values)["reach"].mean())
    return bool(np.median(reaches) < SLOW and 1 - np.median(reaches) > np.median(beliefs_kept))
