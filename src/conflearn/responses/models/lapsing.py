"""Choices follow the learner's log odds, with a bias, a pull toward the last choice, and random lapses."""

from dataclasses import replace

import numpy as np
from scipy.special import softmax

from conflearn.compiled import kernel
from conflearn.models.elementary import exp, log
from conflearn.models.learner import Parameter
from conflearn.responses.lines import regression_weights
from conflearn.responses.model import ResponseModel, Values
from conflearn.responses.observations import Belief, Responses
from conflearn.responses.slider import LEAST_LAPSE

STEEPEST = 600.0  # log odds, whose exponential is still finite
BIAS = Parameter(-5, 5, default=0, meaning="the preference for A, in log odds")


class Lapsing(ResponseModel):
    """A softmax of scores. Each stimulus scores its log odds against the last stimulus, times the slope.

    All but the last have a bias, and the one that was chosen last time gains `perseveration`.
    """

    name, response = "lapsing", "choice"
    parameters = {
        "slope": Parameter(0, 20, default=2, floor=0, meaning="how strictly choices follow the belief"),
        "bias": BIAS,
        "perseveration": Parameter(-5, 5, default=0, meaning="the pull toward the last choice, in log odds"),
        "lapse": Parameter(
            0, 0.5, default=0, floor=0, ceiling=1, meaning="the share of choices that are random"
        ),
    }
    weight = "slope"
    takes = ("symbols",)
    in_log_odds = True  # is a score the belief's log odds, and not a difference of expected rewards?
    # Beyond this, a belief counts as certain. Otherwise a few near-certain trials would set the slope.
    least_probability = 0.01

    def parameters_for(self, responses: Responses) -> dict[str, Parameter]:
        further = {
            name: replace(self.parameters["bias"], meaning=f"the preference for number {place}, where A is 1")
            for place, name in enumerate(_biases(responses)[1:], start=2)
        }
        return dict(self.parameters) | further

    def fitted_parameters(self, responses: Responses, belief: Belief) -> dict[str, Parameter]:
        """Without a belief to follow, lapses give nothing that the other parameters cannot."""
        parameters = super().fitted_parameters(responses, belief)
        if self.weight not in parameters:
            parameters.pop("lapse", None)
        return parameters

    def signal(self, responses: Responses, belief: Belief) -> np.ndarray:
        """[response, stimulus but the last, setting]."""
        if belief.probabilities is None:
            estimate = belief.estimate.clip(self.least_probability, 1 - self.least_probability)
            return np.log(estimate / (1 - estimate))[:, None]
        logs = belief.log_probabilities(self.least_probability)
        return logs[:, :-1] - logs[:, -1:]

    def likelihood(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        if responses.symbols > 2:
            shares = self._probabilities(responses, belief, values)
            return shares[np.arange(len(responses)), responses.values.astype(int)]
        nothing = np.zeros(values["slope"].shape)
        given = [values.get(name, nothing) for name in Lapsing.parameters]
        least = self.least_probability if self.in_log_odds else 0.0
        return _of_two(belief.estimate, responses.values, responses.previous, least, *given)

    def sample(
        self, responses: Responses, belief: Belief, values: Values, rng: np.random.Generator, noise: float = 1
    ) -> np.ndarray:
        count, symbols = len(responses), responses.symbols
        # The greatest score, once Gumbel noise is added, is a draw from the softmax.
        scores = noise * rng.gumbel(size=(symbols, count))
        scores[:-1] += self._scores(responses, belief, values)[..., 0].T
        lapsed = rng.random(count) < np.ravel(values.get("lapse", 0.0))
        guesses = rng.integers(symbols, size=count)
        pull = np.ravel(values.get("perseveration", 0.0)) * responses.follows
        after = [
            np.where(lapsed, guesses, (scores + np.outer(last, pull)).argmax(axis=0))
            for last in np.eye(symbols)
        ]
        choices = [0]
        for by_last_choice in np.transpose(after).tolist():
            choices.append(by_last_choice[choices[-1]])
        return np.array(choices[1:], dtype=float)

    def squared_error(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        """The Brier score."""
        errors = self._probabilities(responses, belief, values) - _indicators(responses)[..., None]
        return np.sum(errors**2, axis=1) / 2

    def start(self, responses: Responses, belief: Belief) -> dict[str, np.ndarray]:
        """A linear regression of whether A was chosen, over its residual variance, is nearly logistic."""
        signal, chose_a = self.signal(responses, belief)[:, 0], _indicators(responses)[:, 0]
        last = 2 * responses.previous[:, None] - 1
        level, slope, pull = regression_weights(chose_a, [signal, last], responses.counted)
        residuals = (chose_a[:, None] - level - slope * signal - pull * last)[responses.counted]
        variance = np.maximum(np.mean(residuals**2, axis=0), 0.03)
        guess = {"slope": slope, "bias": level - 1 / responses.symbols, "perseveration": pull}
        guess = {name: value / variance for name, value in guess.items()}
        return guess | {"lapse": np.array(0.05)}

    def _scores(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        """[response, stimulus but the last, setting], without the pull of the last choice."""
        signal = self.signal(responses, belief)
        scores = [values["slope"] * signal[:, i] + values[bias] for i, bias in enumerate(_biases(responses))]
        return np.stack(scores, axis=1)

    def _probabilities(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        """[response, stimulus, setting]."""
        nothing = np.zeros(values["slope"].shape)
        pull, lapse = (values.get(name, nothing)[:, None] for name in ("perseveration", "lapse"))
        scores = np.pad(self._scores(responses, belief, values), ((0, 0), (0, 1), (0, 0)))
        last = np.roll(_indicators(responses), 1, axis=0) * responses.follows[:, None]
        shares, lapses = softmax(scores + pull * last[..., None], axis=1), lapse + LEAST_LAPSE
        return (1 - lapses) * shares + lapses / responses.symbols


def _biases(responses: Responses) -> list[str]:
    return ["bias", *(f"bias_{stimulus}" for stimulus in range(2, responses.symbols))]


def _indicators(responses: Responses) -> np.ndarray:
    """[response, stimulus]: 1 for the one that was chosen."""
    return (responses.values[:, None] == np.arange(responses.symbols)).astype(float)


@kernel(fastmath={"contract"}, error_model="numpy")
def _of_two(
    estimate: np.ndarray,
    chose_b: np.ndarray,
    previous: np.ndarray,
    least: float,
    slope: np.ndarray,
    bias: np.ndarray,
    pull: np.ndarray,
    lapse: np.ndarray,
) -> np.ndarray:
    """The likelihood with two stimuli. A fit spends most of its time here. `least` is 0 for two options."""
    out = np.empty(estimate.shape)
    for i in range(len(out)):
        row, last, against = min(i, len(slope) - 1), 2 * previous[i] - 1, 2 * chose_b[i] - 1
        for k in range(estimate.shape[1]):
            out[i, k] = 2 * estimate[i, k] - 1
        for k in range(estimate.shape[1] if least else 0):
            belief = min(max(estimate[i, k], least), 1 - least)
            out[i, k] = log(belief / (1 - belief))
        for k in range(estimate.shape[1]):
            score = slope[row, k] * out[i, k] + bias[row, k] + pull[row, k] * last
            lapses = lapse[row, k] + LEAST_LAPSE
            out[i, k] = (1 - lapses) / (1 + exp(min(max(against * score, -STEEPEST), STEEPEST))) + lapses / 2
    return out


LAPSING = Lapsing()
