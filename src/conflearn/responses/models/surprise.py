"""The logarithm of a reaction time is a line in the learner's surprise."""

import numpy as np

from conflearn.compiled import kernel
from conflearn.models.learner import Parameter
from conflearn.responses.lines import regression_weights
from conflearn.responses.model import ResponseModel, Values
from conflearn.responses.noise import density
from conflearn.responses.observations import Belief, Responses
from conflearn.responses.rating import AUTOCORRELATION, TAILS
from conflearn.responses.slider import noise_of, with_tails

LEAST_DENSITY = 1e-20  # so that no time is impossible


class Surprise(ResponseModel):
    name, response = "surprise", "stimulus_rt"
    parameters = {
        "level": Parameter(
            -8, 8, default=-0.8, meaning="the logarithm of the usual reaction time, in seconds"
        ),
        "slope": Parameter(-1, 1, default=0.08, meaning="how much surprise slows a reaction"),
        "noise": Parameter(
            0.001, 10, log=True, default=0.25, meaning="the SD of the logarithm of reaction times"
        ),
        "tails": TAILS,
        "autocorrelation": AUTOCORRELATION,
    }
    weight = "slope"

    def column(self, parameter: str) -> str:
        return f"surprise_{parameter}"

    def signal(self, responses: Responses, belief: Belief) -> np.ndarray:
        if belief.probabilities is None:
            return responses.outcome.surprise(belief.estimate, responses.stimuli[:, None])
        return -belief.log_probabilities()[np.arange(len(responses)), responses.stimuli]

    def likelihood(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        """Of the logarithms of the times."""
        residuals, noise = self._residuals(responses, belief, values), values["noise"]
        tails = values.get("tails", np.zeros(noise.shape))
        return _likelihood(residuals, responses.follows, noise, tails, values["autocorrelation"])

    def sample(
        self, responses: Responses, belief: Belief, values: Values, rng: np.random.Generator, noise: float = 1
    ) -> np.ndarray:
        carried = values["autocorrelation"].ravel() * responses.follows
        standard = with_tails(rng.standard_normal(len(responses)), values, rng)
        errors = noise * values["noise"].ravel() * np.sqrt(1 - carried**2) * standard
        for i in np.flatnonzero(carried):
            errors[i] += carried[i] * errors[i - 1]
        return np.exp((values["level"] + values["slope"] * self.signal(responses, belief)).ravel() + errors)

    def squared_error(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        return self._residuals(responses, belief, values) ** 2

    def start(self, responses: Responses, belief: Belief) -> dict[str, np.ndarray]:
        signal = self.signal(responses, belief)
        level, slope = regression_weights(np.log(responses.values), [signal], responses.counted)
        line = {"level": level, "slope": slope}
        return line | noise_of(self._residuals(responses, belief, line), responses) | {"tails": np.array(0.1)}

    def _residuals(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        return (
            np.log(responses.values)[:, None]
            - values["level"]
            - values["slope"] * self.signal(responses, belief)
        )


@kernel(fastmath={"contract"}, error_model="numpy")
def _likelihood(
    residuals: np.ndarray,
    follows: np.ndarray,
    noise: np.ndarray,
    tails: np.ndarray,
    autocorrelation: np.ndarray,
) -> np.ndarray:
    out = np.empty(residuals.shape)
    for i in range(len(out)):
        row, last, carries = min(i, len(noise) - 1), max(i - 1, 0), 1.0 * follows[i]
        for k in range(residuals.shape[1]):
            rho = autocorrelation[row, k] * carries
            fresh, variance = residuals[i, k] - rho * residuals[last, k], noise[row, k] ** 2 * (1 - rho * rho)
            out[i, k] = density(fresh, variance, tails[row, k]) + LEAST_DENSITY
    return out


SURPRISE = Surprise()
