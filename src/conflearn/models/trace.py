"""What an observer believes after each stimulus."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from conflearn.models.beliefs import Beliefs, Moments, RateMixture, likelihoods
from conflearn.models.checks import SYMBOLS
from conflearn.statistic import NO_CONTEXT, Statistic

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

    columns: tuple[str, ...] = COLUMNS
    meanings = {  # of the quantities that serve as regressors
        "surprise": "-ln of the probability that the learner gave the stimulus",
        "prediction_error": "One minus that probability",
        "update": "How far the stimulus moved that probability",
        "confidence": "-ln of the variance of the learner's prediction of the next stimulus",
        "entropy": "The entropy of that prediction",
    }

    known_before: tuple[str, ...] = ()  # those of them that their row's stimulus has no part in

    def __init__(
        self,
        stimuli: np.ndarray,
        first: np.ndarray,
        statistic: Statistic,
        beliefs: Beliefs,
        symbols: tuple[str, ...] = SYMBOLS,
    ) -> None:
        self.symbols = symbols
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
        """Mean probability of A in the context that follows the stimulus; or the expected mean."""
        return self._beliefs.estimates[0]

    @property
    def previous_estimate(self) -> np.ndarray:
        """The estimate from just before each stimulus."""
        return np.where(self._first, self._beliefs.opening, np.roll(self.estimate, 1))

    @property
    def probabilities(self) -> np.ndarray:
        """[stimulus, symbol]: the estimate for each of `symbols`."""
        if self._statistic.symbols > 2:
            return self._beliefs.estimates.T
        return np.column_stack([self.estimate, 1 - self.estimate])

    @property
    def change_probability(self) -> np.ndarray:
        """That a mean changed just before the outcome; NaN for any other learner than of such changes."""
        return np.full(len(self), np.nan)

    @property
    def rates(self) -> np.ndarray:
        """The probabilities of a change that the `volatility` model weighs."""
        return np.array(self._rate_mixture.rates)

    @property
    def rate_posterior(self) -> np.ndarray:
        """[stimulus, rate]: its posterior probability of each of them."""
        return self._rate_mixture.rate_posterior

    @property
    def _rate_mixture(self) -> RateMixture:
        if not isinstance(self._beliefs, RateMixture):
            raise AttributeError("only the volatility model has a posterior over rates")
        return self._beliefs

    @cached_property
    def confidence(self) -> np.ndarray:
        """-ln(variance) of the estimate, or of the mean variance over symbols; NaN for a learner without."""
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
        """One minus the likelihood of the stimulus; for a mean, the outcome less the previous estimate."""
        return 1 - self._likelihood(self._beliefs.estimates)

    @cached_property
    def surprise(self) -> np.ndarray:
        """-ln of the likelihood of the stimulus under the previous estimate, or of an outcome's density."""
        with np.errstate(divide="ignore"):
            return -np.log(self._likelihood(self._beliefs.estimates))

    @cached_property
    def entropy(self) -> np.ndarray:
        """Of the estimate, in bits."""
        if self._statistic.symbols > 2:
            return -(self.probabilities * np.log2(self.probabilities)).sum(axis=1)
        return binary_entropy(self.estimate)

    @cached_property
    def revision(self) -> np.ndarray:
        """How far the estimate has moved since its context last came up, or else from the prior."""
        after = self._statistic.after(self._stimuli, self._first)
        context = (len(self._statistic.contexts) + 1) * np.cumsum(self._first) + after
        order = np.argsort(context, kind="stable")
        is_new = np.diff(context[order], prepend=-1) > 0
        rows = self._beliefs.estimates if self._statistic.symbols > 2 else self._beliefs.estimates[:1]
        previous = np.empty(rows.shape)
        previous[:, order] = np.where(is_new, self._beliefs.opening, np.roll(rows[:, order], 1, axis=1))
        return np.abs(rows - previous).sum(axis=0) / min(len(rows), 2)  # the probability that has moved

    @cached_property
    def update(self) -> np.ndarray:
        """How far each stimulus moved the probability that its own context gave it.

        For transitions of a higher order or more stimuli, that is variance / mean, by Bayes' rule, and NaN
        for a learner that keeps no posterior.
        """
        beliefs, stimuli, statistic = self._beliefs, self._stimuli, self._statistic
        unplaced = statistic.before(stimuli, self._first) == NO_CONTEXT
        if statistic.order and statistic.is_wide:
            if not isinstance(beliefs, Moments):
                return np.full(len(self), np.nan)
            (mean, square), now = beliefs.ahead, np.arange(len(self))
            variance = (square - mean**2)[stimuli * (statistic.symbols > 2), now - 1]
            return np.where(unplaced, 0, variance / self._likelihood(mean))
        if statistic.symbols > 2:
            return np.abs(
                self.probabilities[np.arange(len(self)), stimuli] - self._likelihood(beliefs.estimates)
            )
        is_same = (stimuli == np.roll(stimuli, 1)) | (not statistic.order)
        return np.where(unplaced, 0, np.abs(np.where(is_same, *beliefs.estimates) - self.previous_estimate))

    @cached_property
    def log_evidence(self) -> np.ndarray:
        """ln P(stimuli so far), always from the predictive probability."""
        blocks = np.split(self._log_predictions(), np.flatnonzero(self._first)[1:])
        return np.concatenate([np.cumsum(block) for block in blocks])

    def to_frame(self) -> "pd.DataFrame":
        """Every quantity, one row a stimulus."""
        import pandas as pd

        columns = {"stimulus": self._shown_stimuli()} | {name: getattr(self, name) for name in self.columns}
        if len(self.symbols) > 2:
            columns |= {
                f"probability_{n}": p for n, p in zip(self.symbols, self.probabilities.T, strict=True)
            }
        return pd.DataFrame(columns)

    def _shown_stimuli(self) -> np.ndarray:
        return np.array(self.symbols, dtype=object)[self._stimuli]

    def _log_predictions(self) -> np.ndarray:
        with np.errstate(divide="ignore"):
            return np.log(self._likelihood(self._beliefs.predictions))

    def _log_precision(self, row: int) -> np.ndarray:
        confidence = self._beliefs.confidence(row)
        return np.full(len(self), np.nan) if confidence is None else confidence

    def _likelihood(self, rows: np.ndarray) -> np.ndarray:
        """A stimulus that has no context yet is as likely as any other."""
        statistic, prior = self._statistic, self._beliefs.opening
        if statistic.order or statistic.symbols > 2:
            unplaced = self._first | (statistic.before(self._stimuli, self._first) == NO_CONTEXT)
            return likelihoods(rows, self._stimuli, unplaced, 1 / statistic.symbols)
        return likelihoods(rows, self._stimuli, self._first, np.where(self._stimuli == 0, prior, 1 - prior))

    def _if_two_contexts(self, values: np.ndarray) -> np.ndarray:
        return values if len(self._statistic.contexts) == 2 else np.full(len(self), np.nan)
