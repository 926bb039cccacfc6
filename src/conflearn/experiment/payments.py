"""Who took part, how far they came, and what bonus they earned. This table alone holds their ids."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from conflearn.datasets.account import Account
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.readers import kept_files
from conflearn.datasets.trials import read_trials
from conflearn.errors import InputError


def payment_table(descriptor: Descriptor, paths: Sequence[Path]) -> pd.DataFrame:
    """One row a person, from the same files that the analysis keeps."""
    # Subjects must be paid before any table of their traits is at hand.
    descriptor = descriptor.but(participants="", groups={}, covariates={}, renumber_subjects=False)
    rows = []
    for path, raw in kept_files(descriptor, paths, Account()).items():
        if not (session := raw.session):
            raise InputError(f"{path}: is not from the experiment page, so there is nobody to pay")
        row: dict[str, object] = {
            "recruit_id": session.recruit_id or None,
            "subject": session.subject,
            "started": session.started or None,
            "finished": None if session.blocks_in_all is None else int(session.is_finished),
            "blocks": session.blocks,
            "attention_checks": session.attention_checks,
            "attention_failed": session.attention_failed,
        }
        if bonus := descriptor.experiment.bonus:
            score = accuracy(read_trials(descriptor, [path])) if session.main_blocks else 0
            share = session.blocks / (session.blocks_in_all or session.blocks or 1)
            row |= {"accuracy": round(score, 4), "bonus": round(bonus.most * score * share, 2)}
        rows.append(row | {"file": path.name, "source": descriptor.tag})
    return pd.DataFrame(rows).astype({"finished": "Int64"})


def accuracy(trials: pd.DataFrame) -> float:
    """From 0 to 1, where always saying "equally likely", or guessing, gives a half.

    An estimate scores one less twice its squared error against the next stimulus, so the best answer is the
    probability that the subject believes. A choice scores 1 if it is right. Confidence plays no part.
    """
    following = trials.groupby("block", sort=False)["stimulus"].shift(-1)
    trials, following = trials[following.notna()], following.dropna()
    scores = []
    if "estimate" in trials:
        scores.append((1 - 2 * (trials["estimate"] - (following == "A")) ** 2).mean())
    if "choice" in trials:
        scores.append((trials["choice"] == following)[trials["choice"].notna()].mean())
    return float(np.clip(pd.Series(scores, dtype=float).dropna().mean(), 0, 1)) if scores else 0.0
