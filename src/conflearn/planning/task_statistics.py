"""What a subject could notice of a design, and so what its optimisation must not bend far."""

import numpy as np
import pandas as pd

from conflearn.datasets import layout
from conflearn.models.trace import binary_entropy
from conflearn.study import Study

SURPRISING = 0.35  # the observer gave the stimulus less than this
RECENT = 15  # stimuli
STATISTICS = {
    "changes": "Changes a block",
    "entropy": "Entropy of the true probability of the next stimulus",
    "share_of_a": "Share of stimuli that are A",
    "repetitions": "Share of stimuli that repeat the last",
    "after_surprise": "Share of questions that follow a surprising stimulus",
    "after_change": f"Share of questions within {RECENT} stimuli after a change",
}


def is_surprising(study: Study) -> np.ndarray:
    if not study.outcome.is_probability:
        return study.outcome.is_hit(study.trace(study.observer).previous_estimate, study.stimuli) == 0
    return study.table["observer_surprise"].to_numpy() > -np.log(SURPRISING)


def block_statistics(study: Study, asked: np.ndarray) -> pd.DataFrame:
    """One row a block, with those of STATISTICS that the design has."""
    table, block = study.table, np.cumsum(study.first)
    of_stimuli, of_questions = {}, {"after_surprise": is_surprising(study)}
    if study.outcome.is_probability:
        of_stimuli["share_of_a"] = study.stimuli == 0
        of_stimuli["repetitions"] = np.where(study.first, np.nan, study.stimuli == np.roll(study.stimuli, 1))
        if study.has("generative"):
            of_stimuli["entropy"] = binary_entropy(layout.generative_after(table, study.stimuli))
    if "change" in table:
        last_change = table["trial"].where(table["change"].astype(bool)).groupby(block).ffill()
        of_questions["after_change"] = (table["trial"] - last_change < RECENT).to_numpy()
    means = pd.DataFrame(of_stimuli, table.index).groupby(block).mean()
    means = means.join(pd.DataFrame(of_questions)[asked].groupby(block[asked]).mean())
    if "change" in table:
        means["changes"] = table["change"].groupby(block).sum()
    return means.filter(list(STATISTICS)).astype(float).reset_index(drop=True)
