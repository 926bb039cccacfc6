"""Which learners pass the papers' tests? The streak effect is meant to mark a hierarchical one."""

from collections.abc import Mapping
from contextlib import suppress

import numpy as np
import pandas as pd

from conflearn.analyses.streaks.effect import Effects
from conflearn.analyses.streaks.targets import target_streaks
from conflearn.errors import UndefinedError
from conflearn.fitting.truth import task_fit
from conflearn.models.observer import Observer
from conflearn.papers.headlines import headlines
from conflearn.papers.registry import ROLES
from conflearn.planning.accounts import account_effects, significance_rates
from conflearn.planning.hypotheses import Hypothesis
from conflearn.responses.lines import standardised
from conflearn.stats.group import t_test
from conflearn.stats.subjects import PerSubject
from conflearn.study import Study

COUPLED = ("hierarchical", "volatility")  # to these alone, a change in one probability is a change in both
NOISE_FREE = Hypothesis("noise_free", "Streak test, without noise", 1)
# The streak test is made in a main study, and again in its control.
MAIN, CONTROL = next(role.pair for role in ROLES.values() if role.pair)
COLUMNS = [
    *("learner", "coupled", "role", "study", "test", "label", "subjects", "rate", "rate_either_sign"),
    *("effect", "low", "high", "log_precision", "pool", "parameters", "source", "rate_low", "rate_high"),
]


def tune(design: Study) -> pd.DataFrame:
    """The parameters with which each learner that has a confidence best predicts the true probabilities."""
    rows = []
    for name in design.models.every():
        if design.models[name].has_confidence:
            tuned = task_fit(design, design.models[name])
            values = {key: tuned.observer.options[key] for key in tuned.observer.learner.parameters}
            rows += [(name, key, value, tuned.at_bound) for key, value in values.items() or [(None, np.nan)]]
    table = pd.DataFrame(rows, columns=["learner", "parameter", "value", "at_bound"])
    return table.assign(role=design.descriptor.role)


def learner_effects(cohort: Study, tuned: pd.DataFrame) -> pd.DataFrame:
    """Each subject's effect in their study's headline tests, and their learner's own streak effect."""
    role, observers = str(cohort.descriptor.role), {}
    for name, rows in tuned.groupby("learner", sort=False):
        observers[str(name)] = cohort.models[str(name)].at(
            dict(rows[["parameter", "value"]].dropna().to_numpy())
        )
    effects = account_effects(cohort, _tests(role), observers, [1.0]).assign(role=role)
    if role not in (MAIN, CONTROL):
        return effects
    return effects.join(
        pd.concat([_streak_effects(cohort, each) for each in observers.values()], ignore_index=True)
    )


def _tests(role: str) -> list[Hypothesis]:
    if role != CONTROL:
        return headlines(role)
    return [test._replace(effect_size=np.nan) for test in headlines(MAIN) if test.test.startswith("streak.")]


def _streak_effects(cohort: Study, observer: Observer) -> pd.DataFrame:
    """Learners' confidences have scales of their own, so the effect is also given in SDs of each."""
    confidence, in_sds = np.full((2, len(cohort.table)), np.nan)
    for span in cohort.subject_rows.values():
        asked = cohort.asked[span]
        with suppress(UndefinedError):
            trace = observer.run(cohort.stimuli[span], cohort.first[span], detailed=asked)
            confidence[span][asked] = trace.confidence[asked]
            in_sds[span][asked] = standardised(trace.confidence[asked, None])[:, 0]
    columns = {}
    for name, values in ((NOISE_FREE.test, confidence), ("in_sds", in_sds)):
        effects = Effects(cohort)
        effects.add("own", "confidence", target_streaks(cohort).change_in(values))
        subjects = effects.result({})["streak.own.confidence.difference"].subjects
        assert subjects
        columns[name] = subjects.values
    return pd.DataFrame(columns)


def learner_table(effects: pd.DataFrame, tuned: pd.DataFrame, seed: int) -> pd.DataFrame:
    """One row a learner, study and test. `rate` is how often a group of the paper's size passes the test."""
    tables = [
        significance_rates(rows, [NOISE_FREE, *_tests(str(role))], [], seed).assign(role=role)
        for role, rows in effects.groupby("role", sort=False)
    ]
    table = pd.concat(tables, ignore_index=True).rename(columns={"account": "learner"})
    sizes = pd.DataFrame(
        [_size(effects, *labels) for labels in table[["role", "learner", "test"]].to_numpy()]
    )
    words = (tuned["parameter"] + " " + tuned["value"].map("{:.3g}".format)).fillna("none")
    parameters = words.groupby([tuned["role"], tuned["learner"]]).agg(", ".join).rename("parameters")
    table = table.join(sizes).join(parameters, on=["role", "learner"])
    studies = [ROLES[role].label for role in table["role"]]
    return table.assign(coupled=table["learner"].isin(COUPLED), study=studies, source="simulated")[COLUMNS]


def _size(effects: pd.DataFrame, role: str, learner: str, test: str) -> Mapping[str, float]:
    rows, is_free = (
        effects[(effects["role"] == role) & (effects["account"] == learner)],
        test == NOISE_FREE.test,
    )
    found = t_test(
        test, PerSubject.of(rows.index, rows["in_sds" if is_free else test].to_numpy(), "undefined")
    )
    in_log_precision = rows[test].mean() if is_free else np.nan
    return {"effect": found.value, "low": found.low, "high": found.high, "log_precision": in_log_precision}


def passing(table: pd.DataFrame) -> pd.DataFrame:
    """The learners without coupled changes whose own confidence has a streak effect of the published sign."""
    free = table[table["test"] == NOISE_FREE.test]
    main, control = (free[free["role"] == role].set_index("learner") for role in (MAIN, CONTROL))
    summary = main[["rate"]].assign(
        share=main["effect"] / main["effect"]["hierarchical"],
        control_share=control["effect"] / main["effect"]["hierarchical"],
    )
    summary = summary[~main["coupled"].astype(bool) & (main["low"] > 0)]
    return summary.sort_values("rate", ascending=False).reset_index().assign(source="simulated")
