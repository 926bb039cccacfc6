"""Confidence rises with the learner's and with the extremity of the estimate, and stays within its scale.

Most of people's confidence is that U shape in their own estimate, so a learner wins only by what it adds.
"""

import numpy as np
from scipy.special import logit

from conflearn.models.learner import Parameter
from conflearn.responses.lines import regression_weights, standardised
from conflearn.responses.model import Values, varies
from conflearn.responses.observations import Belief, Responses, once_for_responses
from conflearn.responses.rating import AUTOCORRELATION, LAPSE, TAILS, RatingModel

MOST_ORDINAL = 7  # levels, up to which each subject has cuts of their own between them
WIDTH = Parameter(
    0.05, 20, log=True, default=1, meaning="the width of a level of the scale, against the second's"
)


class Bounded(RatingModel):
    """In log odds: level + weight z(confidence) + extremity z((estimate - 0.5)²), z-scored within subject."""

    name, response = "bounded", "confidence"
    parameters = {
        "level": Parameter(-6, 6, default=0, meaning="the usual confidence, in log odds"),
        "weight": Parameter(
            -5, 5, default=0.3, meaning="how much ratings rise with the learner's confidence"
        ),
        "extremity": Parameter(-5, 5, default=1, meaning="how much ratings rise as the estimate leaves 0.5"),
        "noise": Parameter(0.02, 10, log=True, default=1, meaning="the SD of ratings, in log odds"),
        "tails": TAILS,
        "autocorrelation": AUTOCORRELATION,
        "lapse": LAPSE,
    }
    weight = "weight"
    plain = "extremity"  # the parameter that multiplies `plain_signal`
    reads_confidence = in_log_odds = True

    def parameters_for(self, responses: Responses) -> dict[str, Parameter]:
        return dict(self.parameters) | dict.fromkeys(_widths(responses), WIDTH)

    def fitted_parameters(self, responses: Responses, belief: Belief) -> dict[str, Parameter]:
        parameters = super().fitted_parameters(responses, belief)
        if not varies(self.plain_signal(responses, belief)):
            del parameters[self.plain]
        if len(responses.scale.levels) == 2:  # two levels show only the ratio of the weights to the noise
            del parameters["noise"]
        return parameters

    def signal(self, responses: Responses, belief: Belief) -> np.ndarray:
        return (
            np.zeros(belief.estimate.shape) if belief.confidence is None else standardised(belief.confidence)
        )

    def plain_signal(self, responses: Responses, belief: Belief) -> np.ndarray:
        """What ratings follow that needs no confidence in the learner."""
        return _extremity(responses, belief)

    def mean(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        from_learner = values["weight"] * self.signal(responses, belief)
        return values["level"] + from_learner + values[self.plain] * self.plain_signal(responses, belief)

    def start_of_mean(self, responses: Responses, belief: Belief) -> dict[str, np.ndarray]:
        regressors = [self.signal(responses, belief), self.plain_signal(responses, belief)]
        level, weight, plain = regression_weights(self.positions(responses), regressors, responses.counted)
        return {"level": level, "weight": weight, self.plain: plain}

    def cuts(self, responses: Responses, values: Values) -> np.ndarray | None:
        """The outer two stay, since `level` and `noise` can do all that moving them would."""
        if not (names := _widths(responses)):
            return None
        outer, ones = logit(responses.scale.cuts[[0, -1]]), np.ones(values[names[0]].shape)
        reached = np.stack([0 * ones, ones, *(values[name] for name in names)], axis=1).cumsum(axis=1)
        return outer[0] + (outer[1] - outer[0]) * reached / reached[:, -1:]


def _widths(responses: Responses) -> list[str]:
    levels = len(responses.scale.levels)
    return [f"width_{level}" for level in range(3, levels)] if levels <= MOST_ORDINAL else []


def _extremity(responses: Responses, belief: Belief) -> np.ndarray:
    if not responses.outcome.is_probability:  # no mean is more certain than another
        return np.zeros((len(responses), 1))
    own = _own_extremity(responses)
    if own is not None:
        return own
    if belief.probabilities is not None:
        return standardised(np.sum(belief.probabilities**2, axis=1))
    return standardised((belief.estimate - 0.5) ** 2)


@once_for_responses
def _own_extremity(responses: Responses) -> np.ndarray | None:
    """Of the subject's estimates, if most ratings came with one. A rating without one takes the mean."""
    if responses.own_estimates is None or np.isnan(responses.own_estimates).mean() > 0.5:
        return None
    extremity = (responses.own_estimates - 0.5) ** 2
    return standardised(np.where(np.isnan(extremity), np.nanmean(extremity), extremity)[:, None])


BOUNDED = Bounded()
