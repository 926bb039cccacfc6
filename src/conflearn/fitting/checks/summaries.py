"""A predictive check sums up a study's responses as a few numbers, and each simulation of it likewise."""

from typing import NamedTuple

import numpy as np

LAGS = (0, 2, 5, 10, 20, 40)  # stimuli since an event, at which each bin starts
RUN = 10  # choices, whose share of A shows their spread


class Check(NamedTuple):
    name: str
    x: np.ndarray
    values: np.ndarray  # [study, x], with the real study first


def histogram(name: str, values: np.ndarray, ends: tuple[float, float]) -> Check:
    centres = np.linspace(*ends, RUN + 1)
    edges = (centres[1:] + centres[:-1]) / 2
    counts = np.array(
        [np.bincount(edges.searchsorted(row[~np.isnan(row)]), minlength=RUN + 1) for row in values]
    )
    return Check(name, centres, counts / counts.sum(axis=1, keepdims=True))


def sorted_repeats(shares: np.ndarray) -> Check:
    """From [study, subject] shares of responses that equal the one before."""
    return Check("repeats", np.arange(1, shares.shape[1] + 1), np.sort(shares, axis=1))
