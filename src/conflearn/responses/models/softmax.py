"""In a bandit, choices follow the options' expected rewards, with a bias, perseveration and lapses."""

import numpy as np

from conflearn.models.learner import Parameter
from conflearn.responses.models import lapsing
from conflearn.responses.observations import Belief, Responses


class Softmax(lapsing.Lapsing):
    """Each option scores its expected reward, as a share of the rewards' range, times the slope."""

    name = "softmax"
    parameters = dict(lapsing.Lapsing.parameters) | {
        "slope": Parameter(
            0.2, 200, log=True, default=6, meaning="how strictly choices follow the expected rewards"
        )
    }
    takes = ("rewards",)
    in_log_odds = False

    def signal(self, responses: Responses, belief: Belief) -> np.ndarray:
        """[response, option but the last, setting]: its lead over the last."""
        rewards = belief.expected_rewards()
        return rewards[:, :-1] - rewards[:, -1:]


SOFTMAX = Softmax()
