"""What subjects themselves expected of each stimulus."""

import numpy as np

from conflearn.datasets.names import FIRST_ESTIMATE
from conflearn.study import Study


def previous_estimates(study: Study) -> np.ndarray:
    """The estimate from just before each stimulus, or NaN. A block starts from the middle of any line."""
    outcome, table = study.outcome, study.table
    if study.has(FIRST_ESTIMATE):
        opening = table[FIRST_ESTIMATE].to_numpy()
    else:
        opening = np.full(len(table), np.nan if outcome.is_circle else outcome.low + outcome.width / 2)
    return np.where(study.first, opening, np.roll(table["estimate"].to_numpy(), 1))


def errors_and_updates(study: Study) -> tuple[np.ndarray, np.ndarray]:
    """From the previous estimate to each stimulus, and to the estimate that follows it."""
    outcome, before = study.outcome, previous_estimates(study)
    errors = outcome.difference(outcome.targets(study.stimuli), before)
    return errors, outcome.difference(study.table["estimate"].to_numpy(), before)
