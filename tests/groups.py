"""The subjects of populations.py, as studies."""

import numpy as np
import pandas as pd
from populations import TASK

import conflearn

QUICK = {"group_fits": {"warm_up": 40, "draws": 80, "least_ess": 40, "most_rhat": 1.15}}
# For tests that need only rough evidence, or each subject's own values. Such fits warn that they are short.
BRIEF = {"group_fits": {"chains": 2, "warm_up": 20, "draws": 20, "most_draws": 20}}


def table_of(stimuli, responses, kind):
    subjects, trials = stimuli.shape
    number = np.repeat(np.arange(subjects), trials)
    values = np.where(responses.ravel(), "A", "B") if kind == "choice" else responses.ravel()
    columns = {"subject": number + 1, "stimulus": np.where(stimuli.ravel(), "A", "B"), kind: values}
    return pd.DataFrame(columns).assign(block=1, group=np.where(number < subjects / 2, "control", "patient"))


def study_of(table, config=None, **keys):
    keys = {"columns": {"choice": "choice"} if "choice" in table else {}, "groups": {"group": "group"}} | keys
    return conflearn.load(table, task=TASK, source="simulated", config=config, **keys)


def coverage(subjects, found, truth, effects):
    """Whether each of the delta rule's intervals holds its true value: the subjects', and the effects'."""
    rows = subjects.query("model == 'delta'")
    true = np.array(
        [truth[name][int(who) - 1] for who, name in zip(rows.subject, rows.parameter, strict=True)]
    )
    found = found.query("model == 'delta'")
    planted = found.parameter.map(effects).fillna(0)
    return list((rows.low <= true) & (true <= rows.high)), list(planted.between(found.low, found.high))
