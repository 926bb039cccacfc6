"""Contrasts between groups and conditions, against statsmodels and on simulated nulls."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from projects import ROOT
from scipy import stats
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.weightstats import CompareMeans, DescrStatsW

import conflearn
from conflearn.analyses.contrasts import contrast_table
from conflearn.datasets.descriptor import Descriptor

KEYS = {
    "task": {"statistic": "frequency", "p_change": 0.02},
    "groups": {"diagnosis": "dx"},
    "conditions": {"regime": "regime"},
    "covariates": {"anxiety": "stai"},
}


def subjects(measures):
    """Under the null, with groups that differ in size and in spread, as Welch's test must bear."""
    rng, patient = np.random.default_rng(0), np.arange(30) < 10
    people = pd.DataFrame(
        {
            "subject": np.arange(30).astype(str),
            "diagnosis": np.where(patient, "patient", "control"),
            "anxiety": rng.normal(40, 10, 30),
        }
    )
    values = (rng.normal(size=(30, 1, measures)) + rng.normal(size=(30, 2, measures))) * (1 + patient)[
        :, None, None
    ]
    rows = people.merge(pd.DataFrame({"regime": ["stable", "volatile"]}), "cross")
    return rows.join(pd.DataFrame(values.reshape(60, -1)).add_prefix("m"))


def contrasts(table, **keys):
    descriptor = Descriptor.of(KEYS | keys, ROOT / "test", "test")
    nouns = {name: f"the measure {name}" for name in table}
    return contrast_table(table, SimpleNamespace(descriptor=descriptor, fits=None), (), nouns)


def test_each_kind_of_contrast_equals_statsmodels():
    table = subjects(5)
    ours = contrasts(table)
    first = ours[ours.test == "m0"].set_index("factor")
    wide = table.pivot(index=["diagnosis", "anxiety"], columns="regime", values="m0")
    mean, change = wide.mean(axis=1), wide.volatile - wide.stable
    expected = {}
    for factor, values in (("diagnosis", mean), ("diagnosis:regime", change)):
        both = CompareMeans.from_data(values["patient"], values["control"])
        difference = values["patient"].mean() - values["control"].mean()
        expected[factor] = [
            difference,
            *both.tconfint_diff(usevar="unequal"),
            *both.ttest_ind(usevar="unequal"),
        ]
    paired = DescrStatsW(change)
    expected["regime"] = [paired.mean, *paired.tconfint_mean(), *paired.ttest_mean()]
    line = sm.OLS(mean.to_numpy(), sm.add_constant(mean.index.get_level_values(1).to_numpy())).fit()
    expected["anxiety"] = [
        line.params[1],
        *line.conf_int()[1],
        line.tvalues[1],
        line.pvalues[1],
        line.df_resid,
    ]
    for factor, numbers in expected.items():
        assert first.loc[factor, ["value", "low", "high", "t", "p", "df"]].tolist() == pytest.approx(numbers)
    assert first.effect_size["regime"] == pytest.approx(change.mean() / change.std())
    assert first.loc["diagnosis", ["level", "reference", "n"]].tolist() == ["patient", "control", 30]
    for _, own in ours.groupby("factor"):
        assert own.p_adjusted.tolist() == pytest.approx(multipletests(own.p, method="holm")[1])


def test_false_positives_are_at_five_percent_with_and_without_the_correction():
    table = subjects(1500)
    ours = contrasts(table)
    low, high = stats.binom.interval(0.999, 1500, 0.05)
    counts = (ours.p < 0.05).groupby(ours.factor).sum()
    assert len(counts) == 5 and counts.between(low, high).all()
    assert (ours.p_adjusted < 0.05).groupby(ours.factor).sum().max() <= 1


def test_a_subject_who_lacks_a_value_is_named_and_a_lone_one_gives_no_test():
    table = subjects(1)
    table.loc[table.subject == "3", "anxiety"] = np.nan
    table.loc[table.subject == "4", "diagnosis"] = "patinet"
    table.loc[(table.subject == "5") & (table.regime == "stable"), "m0"] = np.nan
    ours = contrasts(table).set_index(["factor", "level", "reference"], drop=False)
    for factor, subject in (("anxiety", "3"), ("regime", "5")):
        assert ours.n[factor].item() == 29 and subject in ours.left_out[factor].item()
    lone = ours[ours.level == "patinet"]
    assert len(lone) == 2 and lone.p.isna().all() and lone.note.notna().all()


def test_a_misspelt_measure_is_named():
    with pytest.raises(ValueError, match="'m00', which is no column of subjects.tsv .did you mean 'm0'"):
        contrasts(subjects(2), contrasts=["m00"])


def test_a_conditions_values_are_those_of_its_own_blocks_analysed_alone():
    plan = {"subjects": 4, "responses": ["estimate"], "question_interval": 4}
    study = conflearn.load(ROOT / "docs/examples/choices/plan.yaml", simulate=plan, models=["delta"])
    table = conflearn.subject_table(study).query("regime == 'volatile'")
    alone = conflearn.load(
        study.trials.query("regime == 'volatile'"), task={"statistic": "frequency", "p_change": 0.05}
    )
    assert np.allclose(
        table["estimate.slope"], alone.regress("estimate", ["observer_estimate"]).slope().values
    )
    fits = conflearn.fit(alone, "delta", response_model="auto", recover=False)
    assert np.allclose(table["fit.delta.rate"], fits.rate, rtol=0.02)
