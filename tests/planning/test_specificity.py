import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.power import TTestPower
from studies import CONFIG, simulated

import conflearn
from conflearn.analyses.registry import run_named
from conflearn.papers.headlines import headlines
from conflearn.planning.accounts import significance_rates
from conflearn.planning.robustness import check_robustness


def test_rates_equal_the_power_of_a_t_test():
    values = np.random.default_rng(0).normal(size=5000)
    effects = pd.DataFrame(
        {"estimate.weight": values - values.mean() + 0.5, "account": "flat", "noise": 1, "paper_size": 18}
    )
    rates = significance_rates(effects, headlines(), CONFIG.power.sample_sizes, CONFIG.seed)
    assert rates.rate.tolist() == pytest.approx(
        [TTestPower().power(0.5, n, 0.05) for n in rates.subjects], abs=0.035
    )


@pytest.mark.parametrize(
    ("account", "analysis", "test"),
    [
        ("mapped", "U shape", "confidence.beyond_u_shape"),
        ("heuristic", "four factors", "confidence.beyond_factors"),
    ],
)
def test_each_rival_account_fails_the_test_aimed_at_it(account, analysis, test):
    rival, hierarchical = (
        run_named(simulated("sim2015", 12, each, noise=0.2), [analysis])[test].t
        for each in (account, "hierarchical")
    )
    assert abs(rival) < 3 and hierarchical > 6


def test_the_specification_curve_holds_the_default_and_varies_with_each_choice():
    study = simulated("sim2015", 3)
    curve = (
        check_robustness(
            study.of_subjects(["1", "2"]), [each for each in headlines() if "window" in each.choices]
        )
        .tables["robustness"]
        .query("test == 'confidence.beyond_factors'")
    )
    assert curve.t.iloc[0] == pytest.approx(curve.default_t.iloc[0])
    assert curve.t.nunique() == len(curve) == 3 * (24 + 6 * 4)


@pytest.mark.parametrize(
    "task",
    [
        {"statistic": "mean", "p_change": 0.1, "noise": 10, "prior_range": [0, 300]},
        {"statistic": "mean", "p_change": 0.1, "noise": 12, "period": 360},
    ],
)
def test_a_mean_is_tried_only_with_the_choices_that_can_alter_it(task):
    study = conflearn.simulate(task=task, subjects=3)
    curves = check_robustness(study, headlines()).tables["robustness"]
    assert (curves.test == "confidence.weight").sum() == 3  # one for each rate of change
    assert curves.t.is_unique


@pytest.mark.parametrize(
    ("account", "outcome"),
    [("hierarchical", "significant, as published"), ("flat", "significant, the other way")],
)
def test_an_outcome_follows_the_published_sign(account, outcome):
    study = simulated("sim2015", 18, account, noise=0.05).with_columns(confidence=np.nan)
    table = check_robustness(study, headlines()).tables["mixed_effects"].set_index("test")
    assert table.outcome["mse.estimate.hierarchical_minus_flat"] == outcome
    assert table.outcome["estimate.weight"] == "significant, as published"
