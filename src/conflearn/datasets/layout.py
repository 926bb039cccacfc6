"""Arrays read off a trial table."""

import numpy as np
import pandas as pd

from conflearn.datasets.names import LETTERS


def encoded_stimuli(trials: pd.DataFrame) -> np.ndarray:
    return encoded(trials["stimulus"]).astype(np.int8)


def encoded(letters: pd.Series) -> np.ndarray:
    """0 for A, 1 for B and so on; NaN for none."""
    codes, seen = (
        (letters.cat.codes, letters.cat.categories) if letters.dtype == "category" else pd.factorize(letters)
    )
    return np.array([*map(LETTERS.index, seen), np.nan])[codes]


def block_starts(trials: pd.DataFrame) -> np.ndarray:
    return trials["trial"].to_numpy() == 1


def slices(starts: np.ndarray) -> list[slice]:
    edges = [*np.flatnonzero(starts).tolist(), len(starts)]
    return [slice(start, end) for start, end in zip(edges, edges[1:], strict=False)]


def is_question(trials: pd.DataFrame) -> np.ndarray:
    """A design that nobody has run yet marks its questions; elsewhere the responses do."""
    if "question" in trials:
        return trials["question"].to_numpy(dtype=bool)
    return (
        trials[[name for name in ("estimate", "confidence") if name in trials]].notna().any(axis=1).to_numpy()
    )


def generative_after(trials: pd.DataFrame, stimuli: np.ndarray) -> np.ndarray:
    """Each row's true probability of A after the given stimulus."""
    if "generative_a" in trials:
        return trials["generative_a"].to_numpy(dtype=float)
    return np.where(stimuli == 0, trials["generative_a_after_a"], trials["generative_a_after_b"])


def lettered(codes: np.ndarray) -> np.ndarray:
    """The reverse of `encoded`."""
    return np.array([*LETTERS, None], dtype=object)[np.nan_to_num(codes, nan=-1).astype(int)]
