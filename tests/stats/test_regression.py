import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import integrate, stats
from studies import CONFIG, built_in

from conflearn.stats.group import correlation_test, statistics_table, t_test, two_sample_t_test
from conflearn.stats.individual import bayes_factor_for_null, subject_slopes
from conflearn.stats.mixed import mixed_effect
from conflearn.stats.regression import regress
from conflearn.stats.subjects import PerSubject
from conflearn.study import Study
from conflearn.task.subjects import simulate_dataset


def table(seed, subjects=5, trials=40):
    rng = np.random.default_rng(seed)
    columns = rng.normal(3, [1, 10, 0.1, 2], (subjects * trials, 4))
    subject = pd.Categorical(np.repeat([f"s{i:03}" for i in range(subjects)], trials))
    return pd.DataFrame(columns, columns=list("abcy")).assign(subject=subject)


def values(array):
    return PerSubject.of(np.arange(len(array)).astype(str), array, "")


@pytest.mark.parametrize("seed", range(5))
def test_regressions_equal_statsmodels(seed):
    rows = table(seed)
    rows.loc[rows.sample(15, random_state=seed).index, "a"] = np.nan
    fit = regress(rows, "y", list("abc"), 10)
    for i, (_, own) in enumerate(rows.dropna().groupby("subject")):
        x, y = own[list("abc")], own.y
        z_x, z_y = (x - x.mean()) / x.std(), (y - y.mean()) / y.std()
        for measure, (regressors, response) in {
            "slope": (x, y),
            "weight": (z_x, y),
            "beta": (z_x, z_y),
        }.items():
            expected = sm.OLS(response, sm.add_constant(regressors)).fit().params.iloc[1:]
            assert_allclose([getattr(fit, measure)(name).values[i] for name in "abc"], expected, rtol=1e-9)
        assert_allclose(fit.residuals[own.index], sm.OLS(y, sm.add_constant(x)).fit().resid, atol=1e-10)


def test_subjects_who_cannot_be_fitted_are_counted_and_named():
    rows = table(0, subjects=6)
    rows.loc[5:39, "y"] = np.nan
    rows.loc[40:79, "a"] = 0.1
    rows.loc[80:119, "y"] = 0.7
    rows.loc[120:159, "b"] = 2 * rows.a
    result = t_test("a", regress(rows, "y", ["a", "b"], 10).slope())
    assert result.n == 2
    assert statistics_table([result], "human").left_out.item() == (
        "4 left out: s000 (too few trials); s001 (constant regressor); s002 (constant response); s003 "
        "(collinear regressors: a and b)"
    )
    assert t_test("a", regress(rows.head(0), "y", ["a"], 10).slope()).note.startswith("not tested")


def test_group_tests_equal_scipys():
    x, y = np.random.default_rng(0).normal(0.3, 1, (2, 15))
    cases = [
        (t_test("", values(x)), stats.ttest_1samp(x, 0)),
        (two_sample_t_test("", values(x), values(y[:9])), stats.ttest_ind(x, y[:9])),
        (correlation_test("", x, y), stats.pearsonr(x, y)),
    ]
    for ours, theirs in cases:
        assert_allclose([ours.p, ours.low, ours.high], [theirs.pvalue, *theirs.confidence_interval()])
    assert t_test("", values(x), one_tailed=True).p == pytest.approx(
        stats.ttest_1samp(x, 0, alternative="greater").pvalue
    )


@pytest.mark.parametrize(("t", "n"), [(0, 100), (2.03, 80), (3.5, 10)])
def test_bayes_factor_equals_the_integral_over_effect_sizes(t, n):
    alternative = integrate.quad(
        lambda d: stats.nct.pdf(t, n - 1, d * np.sqrt(n)) * stats.cauchy.pdf(d), -2, 5, points=[0, 1]
    )[0]
    assert bayes_factor_for_null(t, n, n - 1) == pytest.approx(stats.t.pdf(t, n - 1) / alternative, rel=1e-4)


def test_clustered_errors_hold_their_rate_where_plain_ones_do_not():
    walks = np.random.default_rng(0).normal(size=(2, 200, 15, 40)).cumsum(axis=-1).reshape(2, -1)
    rows = table(0, 200, 600).assign(a=walks[0], y=walks[1], block=np.arange(120_000) // 40)
    plain, clustered = ((subject_slopes(rows, "y", "a", 10, flag).p < 0.05).mean() for flag in (False, True))
    assert plain > 0.4
    assert clustered < 0.13


def test_a_balanced_mixed_model_agrees_with_two_stages():
    rows, rng = table(1, subjects=30), np.random.default_rng(1)
    rows["y"] += (rows.a - 3) * np.repeat(rng.normal(0.5, 0.6, 30), 40) + np.repeat(rng.normal(0, 1, 30), 40)
    slopes = regress(rows, "y", ["a"], 10).slope()
    assert mixed_effect("", slopes.model).t == pytest.approx(t_test("", slopes).t, rel=0.1)


def test_the_mixed_model_does_not_stop_at_a_false_optimum():
    """L-BFGS alone reports convergence here with half the z."""
    descriptor = built_in("sim2019_control")
    study = Study.of(simulate_dataset(descriptor, CONFIG), descriptor, CONFIG)
    slopes = study.regress("estimate", ["observer_estimate"]).slope()
    assert mixed_effect("", slopes.model).t == pytest.approx(t_test("", slopes).t, rel=0.15)
