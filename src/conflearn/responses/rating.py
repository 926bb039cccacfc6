"""A model of a rating needs only to say what the rating aims at. The slider adds the noise."""

from abc import abstractmethod

import numpy as np
from scipy.special import expit

from conflearn.models.learner import Parameter
from conflearn.outcomes.outcome import shorter_way
from conflearn.responses import slider
from conflearn.responses.model import ResponseModel, Values
from conflearn.responses.observations import Belief, Responses

NOISE = Parameter(0.002, 1, log=True, default=0.12, meaning="the SD of ratings, as a share of the scale")
TAILS = Parameter(
    0,
    1,
    default=0,
    floor=0,
    ceiling=1,
    meaning="the share of errors that have heavy tails, and not Gaussian ones",
)
AUTOCORRELATION = Parameter(
    -0.9,
    0.99,
    default=0,
    floor=-0.9999,
    ceiling=0.9999,
    meaning="how much of a response's error carries over to the next",
)
LAPSE = Parameter(0, 0.3, default=0, floor=0, ceiling=1, meaning="the share of ratings that are random")
SLIDER_NOISE = {"noise": NOISE, "tails": TAILS, "autocorrelation": AUTOCORRELATION, "lapse": LAPSE}
PEAKED = 0.7  # SDs that hold the middle 40% of ratings; for Gaussian ones it is 1.05
OFTEN = 0.1  # the share of a subject's ratings that are exactly the same
MANY_LAPSES = {"lapse": 0.25, "autocorrelation": 0.0}


class RatingModel(ResponseModel):
    in_log_odds = False  # are the mean and the noise in log odds, and not on the slider's own scale?

    @abstractmethod
    def mean(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        """[response, setting]: what each rating aims at."""

    @abstractmethod
    def start_of_mean(self, responses: Responses, belief: Belief) -> dict[str, np.ndarray]:
        """A guess at the parameters that `mean` uses."""

    def cuts(self, responses: Responses, values: Values) -> np.ndarray | None:
        """[response, cut, setting]: where one level gives way to the next, if not halfway between them.

        They are on the scale of the mean.
        """
        return None

    def positions(self, responses: Responses) -> np.ndarray:
        """The ratings, on the scale of the mean."""
        return slider.positions(responses, self.in_log_odds).position

    def fitted_parameters(self, responses: Responses, belief: Belief) -> dict[str, Parameter]:
        parameters = super().fitted_parameters(responses, belief)
        if responses.scale.is_coarse:  # a few levels show nothing of the noise's shape
            parameters.pop("tails", None)
        return parameters

    def likelihood(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        mean, cuts = self.mean(responses, belief, values), self.cuts(responses, values)
        return slider.likelihood(responses, mean, values, self.in_log_odds, cuts)

    def sample(
        self, responses: Responses, belief: Belief, values: Values, rng: np.random.Generator, noise: float = 1
    ) -> np.ndarray:
        mean, cuts = self.mean(responses, belief, values), self.cuts(responses, values)
        return slider.sample(responses, mean, values, rng, noise, self.in_log_odds, cuts)

    def squared_error(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        mean, scale = self.mean(responses, belief, values), responses.scale
        aim = expit(mean) if self.in_log_odds else mean
        return responses.errors(aim if responses.is_circular else aim.clip(scale.low, scale.high)) ** 2

    def start(self, responses: Responses, belief: Belief) -> dict[str, np.ndarray]:
        guess = self.start_of_mean(responses, belief)
        errors = self.positions(responses)[:, None] - self.mean(responses, belief, guess)
        residuals = shorter_way(errors, responses.is_circular)
        return (
            guess | slider.noise_of(residuals, responses) | {"tails": np.array(0.3), "lapse": np.array(0.02)}
        )

    def other_starts(self, responses: Responses) -> list[dict[str, float]]:
        """Someone who often gives one rating may be fitted best by little noise, and many lapses."""
        if responses.scale.is_coarse or responses.is_circular:
            return []
        positions = self.positions(responses)[responses.counted]
        return self._starts_at_median(positions) + self._starts_at_commonest(positions)

    def _starts_at_median(self, positions: np.ndarray) -> list[dict[str, float]]:
        """For ratings that crowd around their median."""
        lower, middle, upper = np.quantile(positions, [0.3, 0.5, 0.7])
        if upper - lower > PEAKED * positions.std():
            return []
        narrow = MANY_LAPSES | {"noise": max(upper - lower, positions.std() / 10)}
        return [narrow, narrow | self._aiming_at(middle)]

    def _starts_at_commonest(self, positions: np.ndarray) -> list[dict[str, float]]:
        """For one rating that often recurs exactly, such as the place where the slider starts.

        Its optimum is too sharp for a climb from elsewhere to reach.
        """
        given, counts = np.unique(positions, return_counts=True)
        if counts.max() < OFTEN * len(positions):
            return []
        sharp = MANY_LAPSES | {"noise": self.parameters["noise"].low}
        return [sharp | self._aiming_at(given[counts.argmax()])]

    def _aiming_at(self, position: float) -> dict[str, float]:
        """Values that hold `mean` at this position. The search ignores those that a model lacks."""
        level = {
            "level": position,
            "extremity": 0.0,
            "bias": position if self.in_log_odds else position - 0.5,
        }
        return level | ({self.weight: 0.0} if self.weight else {})
