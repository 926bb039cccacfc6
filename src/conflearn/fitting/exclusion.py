"""Leave out the subjects whom the descriptor names, and those whose estimates barely follow the observer."""

from dataclasses import replace

import numpy as np
import pandas as pd

from conflearn.errors import InputError, did_you_mean
from conflearn.study import Study


def exclusion_table(study: Study) -> pd.DataFrame:
    """A subject whose correlation cannot be computed has not passed."""
    descriptor, correlation = study.descriptor, np.full(len(study.subjects), np.nan)
    for name in descriptor.exclude_subjects:
        if name not in study.subjects:
            raise InputError(
                f"{descriptor.path}: `exclude_subjects` names {name!r}, who is not among the subjects"
                f"{did_you_mean(name, study.subjects)}"
            )
    excluded = named = study.subjects.isin(descriptor.exclude_subjects)
    if descriptor.exclude_below is not None:
        if not study.has("estimate"):
            raise InputError(f"{descriptor.path}: `exclude_below` needs estimates")
        correlation = study.regress("estimate", ["observer_estimate"]).beta().values
        excluded = named | ~(correlation >= descriptor.exclude_below)
    columns = {"subject": study.subjects, "correlation": correlation, "excluded": excluded, "named": named}
    return pd.DataFrame(columns)


def after_exclusion(study: Study) -> Study:
    threshold, path = study.descriptor.exclude_below, study.descriptor.path
    if (threshold is None and not study.descriptor.exclude_subjects) or study.before_exclusion:
        return study
    table = exclusion_table(study)
    if table["named"].all():
        raise InputError(f"{path}: `exclude_subjects` names every subject")
    if table["excluded"].all():
        raise InputError(
            f"{path}: `exclude_below: {threshold}` excludes every subject (mean r = "
            f"{table['correlation'].mean():.2f}); "
            "remove it to see the quality page, and check `stimulus_a` and `estimate_of`"
        )
    return replace(study.of_subjects(table["subject"][~table["excluded"]]), before_exclusion=study)
