"""In a bandit, confidence in a choice rises with the chosen option's lead, and perhaps with the learner's.

The second is the question. A learner that has no confidence of its own gives the lead alone.
"""

import numpy as np

from conflearn.models.bandits.beliefs import leads
from conflearn.models.learner import Parameter
from conflearn.responses.lines import standardised
from conflearn.responses.models import bounded
from conflearn.responses.observations import Belief, Responses

LEAD = Parameter(-5, 5, default=1, meaning="how much ratings rise with the chosen option's lead")


class Leading(bounded.Bounded):
    """In log odds: level + weight z(confidence) + lead z(the chosen option's), z-scored within subject."""

    name, plain = "leading", "lead"
    parameters = {name: each for name, each in bounded.Bounded.parameters.items() if name != "extremity"} | {
        "lead": LEAD
    }
    takes = ("rewards",)

    def plain_signal(self, responses: Responses, belief: Belief) -> np.ndarray:
        assert responses.own_choices is not None
        return standardised(np.nan_to_num(leads(belief.expected_rewards(), responses.own_choices)))


LEADING = Leading()
