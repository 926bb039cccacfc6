"""The estimate is the learner's own, with Gaussian noise, as the papers' least squares takes it to be."""

import numpy as np

from conflearn.responses.model import Values
from conflearn.responses.observations import Belief, Responses
from conflearn.responses.rating import AUTOCORRELATION, NOISE, RatingModel


class Identity(RatingModel):
    name, response = "identity", "estimate"
    parameters = {"noise": NOISE, "autocorrelation": AUTOCORRELATION}
    least_squares = True

    def mean(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        return belief.estimate

    def start_of_mean(self, responses: Responses, belief: Belief) -> dict[str, np.ndarray]:
        return {}


IDENTITY = Identity()
