"""Run a shuffle kernel on each subject."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from conflearn.stats.subjects import PerSubject
from conflearn.study import Study

# Takes one subject's [variable, trial] data, the number of draws, whether to rotate, and a generator.
Kernel = Callable[[np.ndarray, int, bool, np.random.Generator], np.ndarray]


def null_draws(
    study: Study, name: str, rows: pd.DataFrame, columns: list[str], observed: PerSubject, kernel: Kernel
) -> np.ndarray:
    """[subject, draw]; NaN for the subjects who have no observed value."""
    draws = study.config.analysis.permutations
    data = rows[columns].to_numpy(dtype=float)
    complete = np.isfinite(data).all(axis=1)
    edges = np.searchsorted(rows["subject"].cat.codes.to_numpy()[complete], np.arange(1, len(observed.names)))
    null = np.full((len(observed.names), draws), np.nan)
    for i, own in enumerate(np.split(data[complete], edges)):
        if observed.kept[i]:
            null[i] = kernel(
                np.ascontiguousarray(own.T), draws, study.dense, study.rng(name, observed.names[i])
            )[1:]
    return null


def method(study: Study) -> str:
    return "circular shifts" if study.dense else "shuffles"
