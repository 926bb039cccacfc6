"""Which learners pass the papers' tests? The streak effect is meant to mark a hierarchical one."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from conflearn.analyses.streaks.effect import Effects
from conflearn.analyses.streaks.targets import target_streaks
from conflearn.config import Config
from conflearn.fitting.truth import task_fit
from conflearn.papers.headlines import headlines
from conflearn.papers.registry import ROLES
from conflearn.planning.hypotheses import Hypothesis
from conflearn.planning.power import significance_rates, subject_effects
from conflearn.stats.group import t_test
from conflearn.stats.subjects import PerSubject
from conflearn.study import Study
from conflearn.task.accounts import Signals, own_signals, standardise

MAIN, CONTROL = "heilbron2019_main", "heilbron2019_control"
STUDIES = {"meyniel2015_main": "2015", MAIN: "2019, main task", CONTROL: "2019, control task"}
COUPLED = ("hierarchical", "volatility")  # to these alone, a change in one probability is a change in both
NOISE_FREE = Hypothesis("noise_free", "Streak test, without noise", 1)


def tune(design: Study) -> pd.DataFrame:
    """The parameters with which each learner that has a confidence best predicts the true probabilities."""
    rows = []
    for name in design.models.every():
        tuned = task_fit(design, design.models[name])
        if not np.isnan(design.trace(tuned.observer).confidence).all():
            values = {key: tuned.observer.options[key] for key in tuned.observer.learner.parameters}
            rows += [(name, *each, tuned.at_bound) for each in values.items() or [(None, np.nan)]]
    return pd.DataFrame(rows, columns=["learner", "parameter", "value", "at_bound"]).assign(
        role=design.descriptor.role
    )


def learner_effects(cohort: Study, tuned: pd.DataFrame) -> pd.DataFrame:
    """Each subject's effect in their study's headline tests, and their learner's own streak effect."""
    role, signals, noise_free = str(cohort.descriptor.role), {}, []
    for name, own in tuned.groupby("learner", sort=False):
        observer = cohort.models[str(name)].at(dict(own[["parameter", "value"]].dropna().to_numpy()))
        signals[str(name)] = own_signals(cohort.table, [observer] * len(cohort.subjects))
        noise_free += [_streak_effects(cohort, signals[str(name)])] if role in (MAIN, CONTROL) else []
    effects = subject_effects(cohort, _tests(role), signals, [1.0]).assign(role=role)
    return effects.join(pd.concat(noise_free, ignore_index=True)) if noise_free else effects


def _tests(role: str) -> list[Hypothesis]:
    if role != CONTROL:
        return headlines(role)
    return [each._replace(effect_size=np.nan) for each in headlines(MAIN) if each.test.startswith("streak.")]


def _streak_effects(cohort: Study, signals: Signals) -> pd.DataFrame:
    """Learners' confidences have scales of their own, so the effect is also given in SDs of each."""
    assert signals.confidence is not None
    scaled, columns = standardise(signals.confidence, cohort.subject_codes[cohort.asked]), {}
    for name, values in ((NOISE_FREE.test, signals.confidence), ("in_sds", scaled)):
        confidence, effects = np.full(len(cohort.table), np.nan), Effects(cohort)
        confidence[cohort.asked] = values
        effects.add("own", "confidence", target_streaks(cohort).change_in(confidence))
        subjects = effects.result({})["streak.own.confidence.difference"].subjects
        assert subjects
        columns[name] = subjects.values
    return pd.DataFrame(columns)


def learner_table(effects: pd.DataFrame, tuned: pd.DataFrame, config: Config) -> pd.DataFrame:
    """One row a learner, study and test. `rate` is how often a group of the paper's size passes the test."""
    tables = []
    for role, own in effects.groupby("role", sort=False):
        tests = [NOISE_FREE, *_tests(str(role))]
        rates = significance_rates(own, tests, config.but(power={"sample_sizes": [ROLES[role].subjects]}))
        tables.append(rates[rates["is_paper_size"]].assign(role=role))
    table = pd.concat(tables, ignore_index=True).rename(columns={"account": "learner"})
    sizes = pd.DataFrame([_size(effects, *each) for each in table[["role", "learner", "test"]].to_numpy()])
    words = (tuned["parameter"] + " " + tuned["value"].map("{:.3g}".format)).fillna("none")
    parameters = words.groupby([tuned["role"], tuned["learner"]]).agg(", ".join).rename("parameters")
    table = table.join(sizes).join(parameters, on=["role", "learner"])
    return table.assign(
        coupled=table["learner"].isin(COUPLED), study=table["role"].map(STUDIES), source="simulated"
    )[
        [
            *("learner", "coupled", "role", "study", "test", "label", "subjects", "rate", "rate_either_sign"),
            *("effect", "low", "high", "log_precision", "pool", "parameters", "source"),
        ]
    ]


def _size(effects: pd.DataFrame, role: str, learner: str, test: str) -> Mapping[str, float]:
    own = effects[(effects["role"] == role) & (effects["account"] == learner)]
    is_free = test == NOISE_FREE.test
    row = t_test(test, PerSubject.of(own.index, own["in_sds" if is_free else test].to_numpy(), "undefined"))
    return {
        "effect": row.value,
        "low": row.low,
        "high": row.high,
        "log_precision": own[test].mean() if is_free else np.nan,
    }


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
