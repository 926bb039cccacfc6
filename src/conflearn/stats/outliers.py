"""Keep one subject from deciding a group's test, or say that they do."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from conflearn.stats import ALPHA
from conflearn.stats.group import Measurement
from conflearn.stats.subjects import PerSubject

FAR = 8  # robust SDs from the median
LEAST_SUBJECTS = 5


def robust_sd(values: np.ndarray) -> float:
    """The median absolute deviation, scaled to be the SD of normal values."""
    return 1.4826 * float(np.nanmedian(np.abs(values - np.nanmedian(values))))


def fenced(values: np.ndarray, most: float, least_reach: float) -> np.ndarray:
    """Bring values within ± `most`, and then those far from the rest back to a fence."""
    values = values.clip(-most, most)
    if np.isfinite(values).sum() < LEAST_SUBJECTS:
        return values
    middle = np.nanmedian(values)
    reach = max(FAR * robust_sd(values), 2 * abs(middle), least_reach)
    return values.clip(middle - reach, middle + reach)


def with_influence(
    row: Measurement, samples: Sequence[PerSubject], test: Callable[..., Measurement]
) -> Measurement:
    """Add a note if the outcome turns on one subject who lies far from the rest.

    `test` takes a name and the samples. A subject's distance is from the median of their own sample.
    """
    if np.isnan(row.t) or min(sample.kept.sum() for sample in samples) < LEAST_SUBJECTS:
        return row
    distances = [np.abs(s.values - np.nanmedian(s.values)) / (robust_sd(s.values) or np.inf) for s in samples]
    which = int(np.argmax([np.nanmax(distance) for distance in distances]))
    index, odd = np.nanargmax(distances[which]), samples[which]
    if distances[which][index] < FAR:
        return row
    rest = replace(odd, values=np.where(np.arange(len(odd.values)) == index, np.nan, odd.values))
    p = test(row.test, *(rest if sample is odd else sample for sample in samples)).p
    if np.isnan(p) or (p < ALPHA) == (row.p < ALPHA):
        return row
    note = (
        f"whether the test's own p is under .05 turns on subject {odd.names[index]}, who lies far from the "
        f"rest; without them it is {p:.2g}"
    )
    return replace(row, note="; ".join(filter(None, [row.note, note])))
