"""A human dataset's statistics under each setting that a claim is read with."""

from dataclasses import replace

import pandas as pd

from conflearn.analyses.exclusion import after_exclusion
from conflearn.analyses.fitting import fit_subjects
from conflearn.analyses.registry import ANALYSES, run_named
from conflearn.analyses.study import Study
from conflearn.replication.judgement import STATED
from conflearn.replication.settings import observed_under, without_options
from conflearn.stats.group import statistics_table

WITH_FLAT: tuple[str, ...] = (
    "model comparison",
    "model comparison, fitted",
    "streaks, graded",
    "streaks, fitted models",
    "without exclusion",
)


def gather_evidence(study: Study, statistics: pd.DataFrame) -> pd.DataFrame:
    """Claims are about the task's ideal observer, so a descriptor's other choice of model is set aside."""
    whole, ideal = study.before_exclusion or study, _with_ideal_observer(study)
    if ideal.observer != study.observer:
        control = study.control and after_exclusion(_with_ideal_observer(study.control))
        statistics = statistics_table(
            run_named(replace(after_exclusion(ideal), control=control), ANALYSES).statistics
        )
    tables = [statistics.assign(setting=STATED, observer=_described(ideal))]
    if whole.descriptor.task.p_change:
        setting, names = "no_prior_count", WITH_FLAT
        other = _with_flat_refitted(observed_under(ideal, setting))
    else:
        setting, names = "papers_rate", tuple(ANALYSES)
        other = observed_under(ideal, setting)
    rows = statistics_table(run_named(after_exclusion(other), names).statistics)
    tables.append(rows.assign(setting=setting, observer=_described(other)))
    return pd.concat(tables, ignore_index=True).assign(source=study.descriptor.tag)


def _with_ideal_observer(study: Study) -> Study:
    whole = study.before_exclusion or study
    descriptor = without_options(whole.descriptor, "model", "statistic", "leak", "prior_count")
    return Study.of(whole.table, descriptor, whole.config, fits=whole.fits)


def _with_flat_refitted(study: Study) -> Study:
    if study.fits is None:
        return study
    flat = [name for name, observer in study.rivals.items() if observer.model == "flat"]
    kept = study.fits[~study.fits["model"].isin(flat)]
    return replace(study, fits=pd.concat([kept, fit_subjects(study, models=flat)], ignore_index=True))


def _described(study: Study) -> str:
    rate = study.observer.options["p_change"]
    return f"{study.observer.model}, " + (f"p_change 1/{1 / rate:.4g}" if rate else "no changes")
