"""The learning rate, as this paper's code defines it."""

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.predictions import errors_and_updates
from conflearn.analyses.statements import quantity
from conflearn.stats.group import t_test
from conflearn.stats.subjects import subject_means
from conflearn.study import Study

KEPT = 0.99  # of each group's rates


@analysis(
    needs=["estimates"],
    tests={
        "absolute_rate.{group}": quantity("the mean size of the {group} updates, over that of their errors")
    },
    group={"patient": "patients'", "control": "controls'"},
)
def absolute_rates(study: Study) -> Result:
    """A block's last trial counts as no update. Errors of 0, and each group's highest rates, are left out."""
    errors, updates = (np.abs(each).round(9) for each in errors_and_updates(study))
    rates, statistics = np.nan_to_num(updates) / np.where(errors == 0, 1, errors), []
    for group in ("patient", "control"):
        rows = study.table.get("group", pd.Series(index=study.table.index)) == group
        if rows.any():
            is_kept = (errors > 0) & (rates < np.nanquantile(rates[rows], KEPT, method="hazen"))
            subjects = study.table["subject"][rows].cat.remove_unused_categories()
            means = subject_means(subjects, np.where(is_kept, rates, np.nan)[rows], "no errors")
            statistics.append(t_test(f"absolute_rate.{group}", means))
    return Result(statistics)
