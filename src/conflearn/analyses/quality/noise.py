"""Do the outcomes of a changing mean scatter as much as the descriptor says?"""

import numpy as np
from scipy.special import ndtri

from conflearn.analyses.quality.miscoding import CLEAR
from conflearn.study import Study

BELIED = 1.25  # a ratio of SDs, either way
ERROR_OF_LOG = 1.5  # of the estimated SD, times the root of the number of outcomes


def check_noise(study: Study) -> str | None:
    task = study.descriptor.task
    if not task.noises:
        return _belied(study, np.ones(len(study.table), dtype=bool), task.noise or 0, "")
    warnings = (
        _belied(study, (study.table[task.noises.by] == level).to_numpy(), noise, f" at the level {level!r}")
        for level, noise in task.noises.values.items()
    )
    return " ".join(filter(None, warnings)) or None


def _belied(study: Study, rows: np.ndarray, stated: float, where: str) -> str | None:
    """By a quantile of the distances from the true mean, or else between neighbours that no change parts."""
    outcome, stimuli = study.outcome, study.stimuli
    if study.has("generative"):
        distances, share = outcome.difference(stimuli, study.table["generative"].to_numpy())[rows], 0.5
    else:
        pairs = rows & np.roll(rows, 1) & ~study.first
        distances = outcome.difference(stimuli, np.roll(stimuli, 1))[pairs] / np.sqrt(2)
        share = 0.5 * (1 - study.descriptor.task.p_change)
    distances = np.abs(distances[~np.isnan(distances)])
    if not len(distances):
        return None
    found = np.quantile(distances, share) / ndtri(0.75)
    allowed = max(BELIED, np.exp(CLEAR * ERROR_OF_LOG / np.sqrt(len(distances))))
    if stated / allowed <= found <= stated * allowed:
        return None
    return (
        f"The outcomes scatter around their mean with an SD of about {found:.3g}{where}, but `task.noise` is "
        f"{stated:g}. It must be an SD, and not a variance, in the units of the file."
    )
