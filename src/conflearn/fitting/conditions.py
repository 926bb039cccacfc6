"""The conditions that a study's responses can be split by."""

from collections.abc import Sequence

import numpy as np

from conflearn.study import Study

MOST_CELLS = 24  # combinations of the conditions' levels


def crossed_conditions(study: Study) -> tuple[list[str], list[str]]:
    """Those that vary within a subject, while their combinations stay few; and why any other is left out."""
    crossed: list[str] = []
    faults = []
    for name in study.descriptor.conditions:
        if study.table.groupby("subject", observed=True)[name].nunique().max() < 2:
            fault = "has one level in each subject; if it sets subjects apart, list it under `groups`"
        elif study.table.groupby([*crossed, name], observed=True).ngroups > MOST_CELLS:
            fault = f"would take the conditions' combinations past the limit of {MOST_CELLS}"
        else:
            crossed.append(name)
            continue
        faults.append(f"The condition `{name}` is in no contrast: it {fault}.")
    return crossed, faults


def conditions_inside_blocks(study: Study, conditions: Sequence[str]) -> list[str]:
    """Those whose level changes inside some block, so that one belief runs on through several levels."""
    block = np.cumsum(study.first)
    return [name for name in conditions if study.table[name].groupby(block).nunique().max() > 1]
