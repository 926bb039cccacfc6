"""Like `scaled`, but the gain, the bias and the noise act on the log odds, so errors shrink near the ends."""

import numpy as np

from conflearn.models.learner import Parameter
from conflearn.outcomes.symbols import LEAST_PROBABILITY
from conflearn.responses.lines import regression_weights
from conflearn.responses.model import Values
from conflearn.responses.observations import Belief, Responses
from conflearn.responses.rating import AUTOCORRELATION, LAPSE, TAILS, RatingModel


class LogOdds(RatingModel):
    name, response = "log_odds", "estimate"
    parameters = {
        "gain": Parameter(
            0, 5, default=0.8, floor=0, meaning="the share of the belief's log odds that estimates show"
        ),
        "bias": Parameter(-3, 3, default=0, meaning="the shift toward A, in log odds"),
        "noise": Parameter(0.01, 10, log=True, default=0.6, meaning="the SD of ratings, in log odds"),
        "tails": TAILS,
        "autocorrelation": AUTOCORRELATION,
        "lapse": LAPSE,
    }
    weight = "gain"
    takes = ("symbols",)
    in_log_odds = True

    def signal(self, responses: Responses, belief: Belief) -> np.ndarray:
        estimate = belief.estimate.clip(LEAST_PROBABILITY, 1 - LEAST_PROBABILITY)
        return np.log(estimate / (1 - estimate))

    def mean(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        return values["bias"] + values["gain"] * self.signal(responses, belief)

    def start_of_mean(self, responses: Responses, belief: Belief) -> dict[str, np.ndarray]:
        signal = self.signal(responses, belief)
        bias, gain = regression_weights(self.positions(responses), [signal], responses.counted)
        return {"gain": gain, "bias": bias}


LOG_ODDS = LogOdds()
