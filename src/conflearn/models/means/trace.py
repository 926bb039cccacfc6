"""The trace of a learner of a changing mean."""

from functools import cached_property

import numpy as np

from conflearn.models.means.beliefs import MeanBeliefs
from conflearn.models.trace import Trace


class MeanTrace(Trace):
    """A circle has no middle to start from, so a block's first outcome there has no error and no update."""

    columns = (
        *("estimate", "confidence", "surprise", "prediction_error"),
        *("revision", "change_probability", "log_evidence"),
    )
    meanings = {
        "surprise": "-ln of the density that the learner gave the outcome",
        "prediction_error": "The outcome less the previous estimate",
        "update": "The estimate less the previous one",
        "change_probability": "The probability that the mean changed just before this outcome",
        "confidence": "-ln of the variance of the learner's belief about the mean",
    }
    _beliefs: MeanBeliefs

    @property
    def probabilities(self) -> np.ndarray:
        raise AttributeError("a learner of a mean gives no probabilities")

    @cached_property
    def entropy(self) -> np.ndarray:
        return np.full(len(self), np.nan)

    @cached_property
    def prediction_error(self) -> np.ndarray:
        return self._statistic.outcome.difference(self._stimuli, self.previous_estimate)

    @cached_property
    def update(self) -> np.ndarray:
        return self._statistic.outcome.difference(self.estimate, self.previous_estimate)

    @cached_property
    def revision(self) -> np.ndarray:
        return np.abs(self.update)

    @cached_property
    def surprise(self) -> np.ndarray:
        """A learner that expects no change gives a Gaussian density, of the noise and any doubt it has."""
        beliefs = self._beliefs
        if beliefs.density is not None:
            return -np.log(beliefs.density)
        variance = beliefs.noise**2 + (0 if beliefs.variance is None else self.previous_variance)
        gaussian = (np.log(2 * np.pi * variance) + self.prediction_error**2 / variance) / 2
        return np.where(self._first, np.log(self._statistic.outcome.width), gaussian)

    @property
    def change_probability(self) -> np.ndarray:
        return super().change_probability if self._beliefs.change is None else self._beliefs.change

    @property
    def previous_variance(self) -> np.ndarray:
        return np.where(self._first, self._beliefs.opening_variance, np.roll(np.exp(-self.confidence), 1))

    def _log_predictions(self) -> np.ndarray:
        return -self.surprise

    def _shown_stimuli(self) -> np.ndarray:
        return self._stimuli
