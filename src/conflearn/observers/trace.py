"""What an observer believes after each stimulus."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from conflearn.observers import filters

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


class Posterior(NamedTuple):
    """Moments as the filters lay them out, and what a change before the next stimulus would do."""

    moments: np.ndarray
    prior_moments: tuple[float, float]
    hazard: float

    def looking_ahead(self) -> np.ndarray:
        prior = np.array(self.prior_moments)[:, None, None]
        return self.moments + self.hazard * (prior - self.moments)


def binary_entropy(p: np.ndarray) -> np.ndarray:
    """In bits; 0 at 0 and 1."""
    tiny = np.finfo(float).tiny
    return -p * np.log2(np.maximum(p, tiny)) - (1 - p) * np.log2(np.maximum(1 - p, tiny))


class Trace:
    """One value a stimulus for each quantity; index t uses stimuli 0..t. Made by `observe`."""

    def __init__(
        self, stimuli: np.ndarray, first: np.ndarray, transitions: bool, posterior: Posterior, lookahead: bool
    ) -> None:
        self._stimuli, self._first, self._transitions = stimuli, first, transitions
        self._posterior = posterior
        self._moments = posterior.looking_ahead() if lookahead else posterior.moments

    def __len__(self) -> int:
        return len(self._stimuli)

    def __repr__(self) -> str:
        return f"<Trace of {len(self)} stimuli>"

    @property
    def estimate(self) -> np.ndarray:
        """Mean probability of A in the context that follows the stimulus."""
        return self._moments[0, 0]

    @cached_property
    def confidence(self) -> np.ndarray:
        """-ln(variance) of that probability."""
        return self._log_precision(0)

    @property
    def irrelevant_estimate(self) -> np.ndarray:
        """Mean probability of A after the other stimulus; NaN under `frequency`."""
        return self._if_transitions(self._moments[0, 1])

    @cached_property
    def irrelevant_confidence(self) -> np.ndarray:
        return self._if_transitions(self._log_precision(1))

    @property
    def p_a_given_a(self) -> np.ndarray:
        return self._if_transitions(np.where(self._stimuli == 0, self.estimate, self._moments[0, 1]))

    @property
    def p_a_given_b(self) -> np.ndarray:
        return self._if_transitions(np.where(self._stimuli == 1, self.estimate, self._moments[0, 1]))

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
        context = 2 * np.cumsum(self._first) + self._transitions * self._stimuli
        order = np.argsort(context, kind="stable")
        is_new = np.diff(context[order], prepend=-1) > 0
        previous = np.empty(len(self))
        previous[order] = np.where(is_new, self._posterior.prior_moments[0], np.roll(self.estimate[order], 1))
        return np.abs(self.estimate - previous)

    @cached_property
    def log_evidence(self) -> np.ndarray:
        """ln P(stimuli so far), always from the predictive probability."""
        with np.errstate(divide="ignore"):
            steps = np.log(self._likelihood(self._posterior.looking_ahead()[0, 0]))
        blocks = np.split(steps, np.flatnonzero(self._first)[1:])
        return np.concatenate([np.cumsum(block) for block in blocks])

    def to_frame(self) -> "pd.DataFrame":
        """Every quantity, one row a stimulus."""
        import pandas as pd

        stimulus = np.array(["A", "B"], dtype=object)[self._stimuli]
        return pd.DataFrame({"stimulus": stimulus} | {name: getattr(self, name) for name in COLUMNS})

    def _log_precision(self, transition: int) -> np.ndarray:
        return np.log(filters.precision(self._moments, transition))

    def _likelihood(self, estimate: np.ndarray) -> np.ndarray:
        opening = 0.5 if self._transitions else self._posterior.prior_moments[0]
        p_a = np.where(self._first, opening, np.roll(estimate, 1))
        return np.where(self._stimuli == 0, p_a, 1 - p_a)

    def _if_transitions(self, values: np.ndarray) -> np.ndarray:
        return values if self._transitions else np.full(len(self), np.nan)
