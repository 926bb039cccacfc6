"""A real value, which is Gaussian around a hidden mean on a line or a circle. An estimate is of that mean."""

from dataclasses import dataclass

import numpy as np

from conflearn.outcomes.outcome import Outcome, shorter_way

HIT_WITHIN = 1.5  # SDs of the noise. Buckets in these tasks are usually three wide.
REACH = 5.0  # SDs of the noise, by which an outcome may pass the range of the means
MOST_NOISE, LEAST_NOISE = 0.5, 1e-4  # as a share of the scale


@dataclass(frozen=True)
class RealValue(Outcome):
    """The scale is the range from which the mean is drawn."""

    noise: float = 1.0  # the SD of outcomes; if it differs by condition, its mean over the levels
    low: float = 0.0
    width: float = 1.0
    is_circle: bool = False

    kind = "real"
    in_words = "a changing mean"
    is_probability = False
    symbols = 0

    @classmethod
    def of(
        cls, noise: float | None, prior_range: tuple[float, float] | None, period: float | None
    ) -> "RealValue":
        if noise is None:
            raise ValueError("a changing mean needs `noise`, the SD of outcomes around it")
        if prior_range and not period:
            outcome = cls(noise, prior_range[0], prior_range[1] - prior_range[0])
        elif period and not prior_range:
            outcome = cls(noise, 0.0, period, is_circle=True)
        else:
            raise ValueError(
                "a changing mean needs either `prior_range`, the ends of the line that it is drawn from, or "
                "`period`, the length of its circle"
            )
        if not LEAST_NOISE <= noise / outcome.width <= MOST_NOISE:
            raise ValueError(
                f"`noise` must be from {LEAST_NOISE:g} to {MOST_NOISE:g} of the scale, which is "
                f"{outcome.width:g} long, and in the same units; got {noise:g}"
            )
        return outcome

    @property
    def known(self) -> dict[str, float]:
        return {"noise": self.noise}

    def targets(self, stimuli: np.ndarray) -> np.ndarray:
        return stimuli

    def is_hit(self, estimates: np.ndarray, stimuli: np.ndarray) -> np.ndarray:
        miss = np.abs(self.difference(stimuli, estimates)) / self.noise
        return np.where(np.isnan(miss), np.nan, miss <= HIT_WITHIN + 1e-9)

    def surprise(self, shares: np.ndarray, stimuli: np.ndarray) -> np.ndarray:
        """Under a Cauchy density, less a constant. Under a Gaussian one, a few changes would be all of it."""
        errors = shorter_way(self.to_shares(stimuli) - shares, self.is_circle)
        return np.log1p((errors * self.width / self.noise) ** 2)

    def limits(self, stimuli: np.ndarray, noise: float) -> tuple[float, float]:
        """Between which every outcome must lie. A circle may be numbered from anywhere."""
        if self.is_circle:
            middle = float(np.median(stimuli))
            return middle - 1.5 * self.width, middle + 1.5 * self.width
        return self.low - REACH * noise, self.low + self.width + REACH * noise

    @property
    def beyond_limits(self) -> str:
        """What is said of a value outside those."""
        if self.is_circle:
            return f"is more than a turn away from the outcomes, on a circle whose `period` is {self.width:g}"
        ends = f"{self.low:g} to {self.low + self.width:g}"
        return f"is outside the `prior_range`, {ends}, by over {REACH:g} times the `noise`"
