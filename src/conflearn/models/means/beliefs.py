"""What a learner of a changing mean gives. Each array has one entry a stimulus, in the stimuli's units."""

from dataclasses import dataclass

import numpy as np

from conflearn.outcomes.outcome import Outcome

LEAST_VARIANCE = 1e-12  # of a share of the scale; it keeps a confidence finite
PRIOR_VARIANCE = 1 / 12  # of a share that could be anywhere


@dataclass
class MeanBeliefs:
    estimate: np.ndarray
    noise: float | np.ndarray
    opening: float  # the estimate before any outcome; NaN on a circle, which has no middle
    opening_variance: float
    variance: np.ndarray | None = None  # of the belief about the mean
    own_confidence: np.ndarray | None = None  # that of a user's learner, which need not be a log-precision
    # Those of a learner that expects changes: the density that it gave each outcome, and P(a change there).
    density: np.ndarray | None = None
    change: np.ndarray | None = None

    @classmethod
    def of_shares(
        cls, learned: np.ndarray, outcome: Outcome, noise: float | np.ndarray, opening_variance: float = 0.0
    ) -> "MeanBeliefs":
        """From [quantity, stimulus]: the estimate, and perhaps the variance, the density and the change."""
        variance = np.maximum(learned[1], LEAST_VARIANCE) * outcome.width**2 if len(learned) > 1 else None
        return cls(
            outcome.from_shares(learned[0]),
            noise,
            np.nan if outcome.is_circle else outcome.low + outcome.width / 2,
            opening_variance or PRIOR_VARIANCE * outcome.width**2,
            variance,
            density=learned[2] / outcome.width if len(learned) > 2 else None,
            change=learned[3] if len(learned) > 2 else None,
        )

    @property
    def estimates(self) -> np.ndarray:
        """As every learner's: one row for each of two contexts, which are here the same."""
        return np.broadcast_to(self.estimate, (2, len(self.estimate)))

    @property
    def predictions(self) -> np.ndarray:
        return self.estimates

    def confidence(self, row: int) -> np.ndarray | None:
        return self.own_confidence if self.variance is None else -np.log(self.variance)
