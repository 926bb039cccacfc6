"""Read each subject's responses off a trial table."""

import numpy as np
import pandas as pd

from conflearn.datasets import layout
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.names import SEEN_CHOICE
from conflearn.outcomes.outcome import Outcome
from conflearn.responses.observations import Responses
from conflearn.responses.scale import Scale


def unmasked(response: str) -> str:
    """The column in which one condition's part of a study keeps the other conditions' responses too."""
    return f"{response}@all"


def responses_by_subject(
    trials: pd.DataFrame, descriptor: Descriptor, kind: str, scale: Scale, asked: np.ndarray | None = None
) -> dict[str, Responses]:
    """For those who have any. With `asked`, they are blank responses on those rows, to be simulated."""
    first, stimuli = layout.block_starts(trials), layout.encoded_stimuli(trials)
    outcome = descriptor.task.statistic.outcome
    if asked is None:
        values, counted = (
            as_shares(_values(trials, kind), kind, outcome),
            ~np.isnan(layout.as_numbers(trials[kind])),
        )
        present = ~np.isnan(values)
        if kind == "stimulus_rt":  # a block's first stimulus follows no prediction
            present &= ~first
    else:
        values, counted, present = np.full(len(trials), np.nan), asked, asked
    estimates = None
    if kind == "confidence" and "estimate" in trials:
        estimates = as_shares(_values(trials, "estimate"), "estimate", outcome)
    inputs = {
        name: layout.at_response(trials, name, kind).to_numpy(dtype=float)
        for name in descriptor.inputs
        if name in trials
    }
    choices = trials[SEEN_CHOICE].to_numpy() if outcome.is_bandit else None
    block, by_subject = np.cumsum(first), {}
    for subject, span in layout.subject_spans(trials).items():
        rows = np.flatnonzero(present[span])
        at = span.start + rows
        if counted[at].any():
            by_subject[subject] = Responses(
                kind,
                subject,
                rows,
                values[at],
                np.cumsum(np.diff(block[at], prepend=block[at[0]]) > 0),
                counted[at],
                stimuli[at],
                outcome,
                scale,
                None if estimates is None else estimates[at],
                {name: column[at] for name, column in inputs.items()},
                own_choices=None if choices is None else choices[at],
            )
    return by_subject


def as_shares(values: np.ndarray, kind: str, outcome: Outcome) -> np.ndarray:
    """As a response model takes them. Only an estimate has units of its own in the trial table."""
    if kind != "estimate":
        return values
    return outcome.to_shares(values) % 1 if outcome.is_circle else outcome.to_shares(values)


def _values(trials: pd.DataFrame, kind: str) -> np.ndarray:
    return layout.as_numbers(trials[unmasked(kind) if unmasked(kind) in trials else kind])
