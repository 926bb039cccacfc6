"""A lab's own fixed sequences, as a design."""

import numpy as np
import pandas as pd

from conflearn.config import Config
from conflearn.datasets import layout
from conflearn.datasets.account import listed
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.locations import raw_files
from conflearn.datasets.names import GENERATIVE, KEYS, QUESTION
from conflearn.datasets.trials import read_trials
from conflearn.errors import InputError
from conflearn.seeds import stream
from conflearn.task.designs import as_planned, groups_and_ranks
from conflearn.task.questions import periodic_questions


def own_sequences(descriptor: Descriptor, config: Config) -> pd.DataFrame:
    """Questions are where the file marks them or has ratings, and otherwise periodic."""
    plan = descriptor.simulate
    assert plan
    trials = read_trials(descriptor.but(groups={}, covariates={}), raw_files(descriptor))
    if plan.conditions:
        by, planned = plan.conditions.by, set(plan.conditions.values)
        if trials[by].isna().any() or set(trials[by]) != planned:
            raise InputError(
                f"{descriptor.path}: `simulate.conditions` has the levels {listed(sorted(planned))}, but "
                f"{descriptor.file} has {listed(trials[by].unique())}"
            )
    asked = layout.is_question(trials).copy()
    if not asked.any():
        design = as_planned(config, descriptor).design
        rng = stream(config.seed, "questions", descriptor.name)
        for block in layout.slices(layout.block_starts(trials)):
            asked[block] = periodic_questions(1, design.but(stimuli=block.stop - block.start), rng)[0]
    kept = [*KEYS, "stimulus", *GENERATIVE, "change", "modality", "streak", *descriptor.conditions]
    return trials.filter(list(dict.fromkeys(kept))).assign(**{QUESTION: asked})


def lent_sequences(sequences: pd.DataFrame, descriptor: Descriptor, size: int) -> pd.DataFrame:
    """Each group's subjects take the file's sets of blocks in turn. Blocks are numbered from 1."""
    plan = descriptor.simulate
    assert plan
    sets = [rows for _, rows in sequences.groupby("subject", observed=True, sort=False)]
    group_of, rank = groups_and_ranks(plan, size)
    parts = []
    for index in range(size):
        rows = sets[rank[index] % len(sets)]
        rows = rows.assign(subject=str(index + 1), block=np.cumsum(layout.block_starts(rows)).astype(str))
        if plan.groups:
            rows[plan.groups.by] = list(plan.groups.values)[group_of[index]]
        parts.append(rows)
    table = pd.concat(parts, ignore_index=True)
    labels = table.filter(["subject", "block", *descriptor.conditions, *descriptor.groups])
    return table.assign(
        **{
            name: pd.Categorical(column, column.dropna().astype(str).unique())
            for name, column in labels.items()
        }
    )
