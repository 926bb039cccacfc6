"""The trace of a learner of a bandit."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from conflearn.datasets.names import LETTERS
from conflearn.models.bandits.beliefs import BanditBeliefs, leads, of_chosen
from conflearn.models.trace import Trace

if TYPE_CHECKING:
    import pandas as pd


class BanditTrace(Trace):
    """Rewards are in their own units. What rests on the chosen option is NaN on a missed trial."""

    columns = ("estimate", "lead", "confidence", "prediction_error")
    meanings = {
        "estimate": "The reward that the learner expected of the chosen option",
        "lead": "That reward, less the greatest that it expected of another option",
        "confidence": "-ln of the mean variance of the learner's beliefs about the options",
        "prediction_error": "The reward less the expected one",
    }
    known_before = columns[:3]
    _beliefs: BanditBeliefs

    @cached_property
    def expected(self) -> np.ndarray:
        """[trial, option]: the expected rewards."""
        return self._statistic.outcome.from_shares(self._beliefs.expected.T)

    @property
    def worth(self) -> np.ndarray:
        """[option, trial]: what choices go by, as shares of the rewards' range."""
        return self._beliefs.estimates

    @property
    def preference(self) -> np.ndarray:
        """For A, as a response model's `estimate`."""
        return self._statistic.outcome.estimate_share(self.worth, self._stimuli)

    @cached_property
    def estimate(self) -> np.ndarray:
        return of_chosen(self.expected, self._beliefs.choice)

    @cached_property
    def lead(self) -> np.ndarray:
        return leads(self.expected, self._beliefs.choice)

    @cached_property
    def prediction_error(self) -> np.ndarray:
        return self._stimuli - self.estimate

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        columns = {name: getattr(self, name) for name in self.columns}
        by_option = {f"expected_{a.lower()}": own for a, own in zip(LETTERS, self.expected.T, strict=False)}
        return pd.DataFrame({"reward": self._stimuli} | columns | by_option)
