"""What an observer believes after each stimulus."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from conflearn.models.beliefs import Beliefs
from conflearn.statistic import Statistic

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = (
    "estimate",
    "confidence",
    "irrelevant_estimate",
    "irrelevant_confidence",
    "p_a_given_a",
    "p_a_given_b",
    "surprise",
    "prediction_error",
    "entropy",
    "revision",
    "log_evidence",
)


def binary_entropy(p: np.ndarray) -> np.ndarray:
    """In bits; 0 at 0 and 1."""
    tiny = np.finfo(float).tiny
    return -p * np.log2(np.maximum(p, tiny)) - (1 - p) * np.log2(np.maximum(1 - p, tiny))


class Trace:
    """One value a stimulus for each quantity; index t uses stimuli 0..t. Made by `observe`.

    Example:
        >>> import conflearn
        >>> conflearn.observe("AABA", p_change=0).to_frame().estimate.round(2).tolist()
        [0.5, 0.67, 0.5, 0.5]
    """

    def __init__(
        self, stimuli: np.ndarray, first: np.ndarray, statistic: Statistic, beliefs: Beliefs
    ) -> None:
        self._stimuli, self._first, self._statistic, self._beliefs = stimuli, first, statistic, beliefs

    def __len__(self) -> int:
        return len(self._stimuli)

    def __repr__(self) -> str:
        last = f"estimate {self.estimate[-1]:.3f}, confidence {self.confidence[-1]:.3f}"
        return f"<Trace of {len(self)} stimuli; after the last, {last.removesuffix(', confidence nan')}>"

    def _repr_html_(self) -> str:
        return self.to_frame().dropna(axis=1, how="all").to_html(max_rows=10, float_format="{:.3f}".format)

    @property
    def estimate(self) -> np.ndarray:
        """Mean probability of A in the context that follows the stimulus."""
        return self._beliefs.estimates[0]

    @cached_property
    def confidence(self) -> np.ndarray:
        """-ln(variance) of that probability; NaN for a learner that gives none."""
        return self._log_precision(0)

    @property
    def irrelevant_estimate(self) -> np.ndarray:
        """Mean probability of A after the other stimulus; NaN under `frequency`."""
        return self._if_two_contexts(self._beliefs.estimates[1])

    @cached_property
    def irrelevant_confidence(self) -> np.ndarray:
        return self._if_two_contexts(self._log_precision(1))

    @property
    def p_a_given_a(self) -> np.ndarray:
        return self._if_two_contexts(np.where(self._stimuli == 0, self.estimate, self._beliefs.estimates[1]))

    @property
    def p_a_given_b(self) -> np.ndarray:
        return self._if_two_contexts(np.where(self._stimuli == 1, self.estimate, self._beliefs.estimates[1]))

    @cached_property
    def prediction_error(self) -> np.ndarray:
        """One minus the likelihood of the stimulus under the previous estimate."""
        return 1 - self._likelihood(self.estimate)

    @cached_property
    def surprise(self) -> np.ndarray:
        """-ln of that likelihood."""
        with np.errstate(divide="ignore"):
            return -np.log(self._likelihood(self.estimate))

    @cached_property
    def entropy(self) -> np.ndarray:
        """Of the estimate, in bits."""
        return binary_entropy(self.estimate)

    @cached_property
    def revision(self) -> np.ndarray:
        """How far the estimate has moved since its context last came up, or else from the prior."""
        context = 2 * np.cumsum(self._first) + self._statistic.after(self._stimuli, self._first)
        order = np.argsort(context, kind="stable")
        is_new = np.diff(context[order], prepend=-1) > 0
        previous = np.empty(len(self))
        previous[order] = np.where(is_new, self._beliefs.opening, np.roll(self.estimate[order], 1))
        return np.abs(self.estimate - previous)

    @cached_property
    def log_evidence(self) -> np.ndarray:
        """ln P(stimuli so far), always from the predictive probability."""
        with np.errstate(divide="ignore"):
            steps = np.log(self._likelihood(self._beliefs.prediction))
        blocks = np.split(steps, np.flatnonzero(self._first)[1:])
        return np.concatenate([np.cumsum(block) for block in blocks])

    def to_frame(self) -> "pd.DataFrame":
        """Every quantity, one row a stimulus."""
        import pandas as pd

        stimulus = np.array(["A", "B"], dtype=object)[self._stimuli]
        return pd.DataFrame({"stimulus": stimulus} | {name: getattr(self, name) for name in COLUMNS})

    def _log_precision(self, row: int) -> np.ndarray:
        confidence = self._beliefs.confidence(row)
        return np.full(len(self), np.nan) if confidence is None else confidence

    def _likelihood(self, estimate: np.ndarray) -> np.ndarray:
        opening = 0.5 if self._statistic.order else self._beliefs.opening
        p_a = np.where(self._first, opening, np.roll(estimate, 1))
        return np.where(self._stimuli == 0, p_a, 1 - p_a)

    def _if_two_contexts(self, values: np.ndarray) -> np.ndarray:
        return values if len(self._statistic.contexts) == 2 else np.full(len(self), np.nan)
