"""A learner with no notion of change: it counts the stimuli, and old counts fade."""

from conflearn.models.checks import checked_option
from conflearn.models.counts import count
from conflearn.models.learner import Learner, Parameter

FLAT = Learner(
    "flat",
    count,
    {
        "leak": Parameter(
            1,
            1000,
            log=True,
            default=20.3,
            meaning="the length of memory, in stimuli; a higher value means less forgetting",
        )
    },
    {"prior_count": 1.0},
    checked_option,
    configured=True,
    switches=True,
)
