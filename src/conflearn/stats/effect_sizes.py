"""Intervals of standardised effects, and the power that one implies."""

import numpy as np
from scipy.optimize import brentq
from scipy.special import ndtri, stdtrit

from conflearn.stats import ALPHA


def d_interval(t: float, df: float, d_per_t: float) -> tuple[float, float]:
    """The exact 95% interval of Cohen's d: the noncentralities under which t is not surprising."""
    from scipy.stats import nct  # slow to import

    reach = 3 * np.hypot(1, t / np.sqrt(df)) + 1

    def end(share: float) -> float:
        return brentq(lambda centre: nct.sf(abs(t), df, centre) - share, -reach, abs(t) + reach)

    low, high = sorted(np.copysign(d_per_t, t) * end(share) for share in (ALPHA / 2, 1 - ALPHA / 2))
    return low, high


def r_interval(r: float, n: float) -> tuple[float, float]:
    low, high = np.tanh(np.arctanh(r) + ndtri([ALPHA / 2, 1 - ALPHA / 2]) / np.sqrt(n - 3))
    return low, high


def implied_power(d: float, n: int) -> float:
    """How often a two-tailed t-test on n subjects is significant with the sign of d."""
    from scipy.stats import nct

    return float(nct.sf(stdtrit(n - 1, 1 - ALPHA / 2), n - 1, abs(d) * np.sqrt(n)))
