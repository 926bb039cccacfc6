"""Arrays read off a trial table."""

import numpy as np
import pandas as pd


def encoded_stimuli(trials: pd.DataFrame) -> np.ndarray:
    return (trials["stimulus"] == "B").to_numpy().astype(np.int8)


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
