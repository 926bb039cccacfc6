"""Confidence is a line in the learner's, with Gaussian noise, as the papers' least squares takes it to be."""

import numpy as np

from conflearn.models.learner import Parameter
from conflearn.responses.lines import regression_weights, standardised
from conflearn.responses.model import Values
from conflearn.responses.observations import Belief, Responses
from conflearn.responses.rating import AUTOCORRELATION, NOISE, RatingModel


class Linear(RatingModel):
    name, response = "linear", "confidence"
    parameters = {
        "level": Parameter(0, 1, default=0.5, meaning="the usual confidence"),
        "weight": Parameter(
            -1, 1, default=0.05, meaning="how much ratings rise with the learner's confidence"
        ),
        "noise": NOISE,
        "autocorrelation": AUTOCORRELATION,
    }
    weight = "weight"
    reads_confidence = needs_confidence = least_squares = True

    def signal(self, responses: Responses, belief: Belief) -> np.ndarray:
        """Z-scored within the subject, since each learner's confidence has a scale of its own."""
        if belief.confidence is None:
            raise self.fault(responses.subject, "needs a learner that has a confidence")
        return standardised(belief.confidence)

    def mean(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        return values["level"] + values["weight"] * self.signal(responses, belief)

    def start_of_mean(self, responses: Responses, belief: Belief) -> dict[str, np.ndarray]:
        signal = self.signal(responses, belief)
        level, weight = regression_weights(responses.values, [signal], responses.counted)
        return {"level": level, "weight": weight}


LINEAR = Linear()
