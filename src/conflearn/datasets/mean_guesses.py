"""Guess the task of a changing mean from its outcomes, for the draft of a descriptor."""

from typing import Any

import numpy as np
from scipy.special import ndtri

PERIODS = (360.0, 180.0, 2 * np.pi)
JUMP = 4.0  # SDs of the distance between neighbours, beyond which it counts as a change


def guessed_task(outcomes: np.ndarray) -> dict[str, Any]:
    """Outcomes lie on a circle if they fill a usual one, and if neighbours cross between its two ends."""
    steps, span = np.abs(np.diff(outcomes)), np.ptp(outcomes)
    noise, p_change = _noise_and_rate(steps, span)
    for period in (period for period in PERIODS if 0.95 * period < span <= period):
        crossings, far = (
            np.sum((steps > low * period) & (steps <= high * period)) for low, high in ((0.9, 1), (0.7, 0.8))
        )
        if crossings > far:
            noise, p_change = _noise_and_rate(np.minimum(steps, period - steps), period)
            return {"statistic": "mean", "p_change": p_change, "noise": noise, "period": round(period, 6)}
    digits = 1 - int(np.floor(np.log10(span)))
    ends = [round(float(end), digits) for end in np.quantile(outcomes, [0.002, 0.998])]
    return {"statistic": "mean", "p_change": p_change, "noise": noise, "prior_range": ends}


def _noise_and_rate(steps: np.ndarray, span: float) -> tuple[float, float]:
    """Most neighbours share their mean, and the others are far apart. Each guess improves the other."""
    p_change = 0.0
    for _ in range(3):
        spread = max(np.quantile(steps, 0.5 * (1 - p_change)) / ndtri(0.75), span / 1000)
        p_change = min(np.mean(steps > JUMP * spread) / max(1 - 2 * JUMP * spread / span, 0.3), 0.5)
    return float(f"{spread / np.sqrt(2):.2g}"), float(f"{p_change:.2g}")


def guessed_timing(outcomes: np.ndarray, estimates: np.ndarray) -> str:
    """An estimate that is given before its row's outcome is nearer to the one above."""
    if len(outcomes) != len(estimates) or len(outcomes) < 2:
        return "after"
    own, above = (np.mean(np.abs(estimates[1:] - others)) for others in (outcomes[1:], outcomes[:-1]))
    return "before" if above < own else "after"
