"""Power and recovery for a user's own design."""

import numpy as np
import pytest
from projects import ROOT
from scipy import stats
from statsmodels.stats.power import TTestIndPower, TTestPower

import conflearn
from conflearn.planning.sample_size import _rates

EXAMPLES = ROOT / "docs/examples"
NORMAL = stats.norm.ppf((np.arange(4000) + 0.5) / 4000)


@pytest.mark.parametrize("n", [8, 20, 64])
def test_rates_from_a_pool_equal_the_analytic_power(n):
    rng = np.random.default_rng(0)
    one, two = (
        _rates(samples, sign, rng)[0] for samples, sign in (([NORMAL + 0.5], 1), ([NORMAL + 0.5, NORMAL], 0))
    )
    assert one[n] == pytest.approx(TTestPower().power(0.5, n, 0.05), abs=0.035)
    assert two[n] == pytest.approx(TTestIndPower().power(0.5, n, 0.05), abs=0.035)


def test_a_pool_without_an_effect_gives_five_percent_and_no_sample_size():
    rates, is_sure = _rates([NORMAL, NORMAL], 0, np.random.default_rng(0))
    assert rates[10:].mean() == pytest.approx(0.05, abs=0.01) and not is_sure


def test_only_a_planned_difference_gives_a_contrast_its_power():
    def planned(gain):
        groups = {"by": "diagnosis", "values": {"control": {}, "patient": {"estimate_gain": gain}}}
        plan = {"blocks": 1, "responses": ["estimate"], "groups": groups}
        study = conflearn.load(EXAMPLES / "groups/plan.yaml", simulate=plan, config={"power": {"pool": 200}})
        rates = conflearn.power(study, {"estimate.weight": 1}, ["hierarchical"])
        return rates.query("test == 'estimate.slope' and factor == 'diagnosis'").set_index("subjects")

    large, none = planned(0.2), planned(0.642)
    needed = large.subjects_for_80.iloc[0]
    assert (large.rate >= 0.8).equals(large.index.to_series() >= needed) and 6 < needed < 48
    assert none.rate[24] < 0.15 and none.subjects_for_80.isna().all()


def test_a_datasets_power_follows_its_own_subjects_noise():
    def rate(noise):
        trials = conflearn.simulate(subjects=12, noise=noise, config={"design": {"blocks": 1}}).trials
        study = conflearn.load(trials, task={"statistic": "transitions", "p_change": "1/75"})
        rates = conflearn.power(
            study, {"estimate.weight": 1}, ["hierarchical"], config={"power": {"pool": 120}}
        )
        return rates.set_index("subjects").rate[6]

    assert rate(0.3) > 0.9 and rate(8) < 0.5


def test_recovery_of_a_choice_task_tells_its_models_apart():
    config = {"power": {"own_recovery_subjects": 12}, "fits": {"grid_points": 9}}
    models, parameters = conflearn.recovery(
        EXAMPLES / "choices/plan.yaml", ["delta", "window"], config=config
    )
    choices = models.query("response == 'choice'")
    assert choices.groupby("generating_model").share.sum().tolist() == pytest.approx([1, 1])
    assert choices.query("model == generating_model").share.mean() > 0.6
    assert parameters.query("response == 'choice'").r.min() > 0.5
