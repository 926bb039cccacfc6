"""The slider moves by some share of what the belief would, around a middle that may be off 0.5."""

from dataclasses import replace

import numpy as np

from conflearn.models.learner import Parameter
from conflearn.responses.lines import regression_weights
from conflearn.responses.model import Values
from conflearn.responses.observations import Belief, Responses
from conflearn.responses.rating import SLIDER_NOISE, RatingModel

GAIN = Parameter(
    0, 3, default=0.8, floor=0, meaning="how far the slider moves, as a share of what the belief would"
)
FULL_GAIN = replace(GAIN, default=1)
BIAS = Parameter(-0.5, 0.5, default=0, meaning="the shift of all estimates toward A, or up the scale")


def scaled_estimate(belief: Belief, values: Values) -> np.ndarray:
    """0.5 + bias + gain (m - 0.5)."""
    scaled = values["gain"] * belief.estimate
    scaled += 0.5 + values["bias"] - values["gain"] / 2
    return scaled


class Scaled(RatingModel):
    name, response = "scaled", "estimate"
    parameters = {"gain": GAIN, "bias": BIAS} | SLIDER_NOISE
    weight = "gain"

    def parameters_for(self, responses: Responses) -> dict[str, Parameter]:
        return dict(self.parameters) | ({"gain": FULL_GAIN} if responses.is_circular else {})

    def fitted_parameters(self, responses: Responses, belief: Belief) -> dict[str, Parameter]:
        """A circle has no middle for estimates to keep near."""
        parameters = super().fitted_parameters(responses, belief)
        if responses.is_circular:
            parameters.pop("gain", None)
        return parameters

    def mean(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        return scaled_estimate(belief, values)

    def start_of_mean(self, responses: Responses, belief: Belief) -> dict[str, np.ndarray]:
        if responses.is_circular:
            bias = np.median(responses.errors(belief.estimate)[responses.counted], axis=0)
            return {"gain": np.ones(1), "bias": bias}
        level, gain = regression_weights(responses.values - 0.5, [belief.estimate - 0.5], responses.counted)
        return {"gain": gain, "bias": level}


SCALED = Scaled()
