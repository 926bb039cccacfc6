"""Power and recovery for a user's own design."""

import numpy as np
import pandas as pd
import pytest
from people import loaded, raters
from projects import ROOT, write_yaml
from scipy import stats
from statsmodels.stats.power import TTestIndPower, TTestPower

import conflearn
from conflearn.fitting.own_fits import own_fits
from conflearn.planning.power import Effect, power_table
from conflearn.task.planned import Planner

EXAMPLES = ROOT / "docs/examples"
NORMAL = stats.norm.ppf((np.arange(4000) + 0.5) / 4000)


def table(samples, sizes, **others):
    return power_table([Effect({}, samples, **others)], sizes, seed=0).set_index("subjects")


def test_rates_from_a_pool_equal_the_analytic_power():
    sizes = [8, 20, 64, 1000]
    assert table([NORMAL + 0.5], sizes, sign=1).rate.tolist()[:3] == pytest.approx(
        [TTestPower().power(0.5, n, 0.05) for n in sizes[:3]], abs=0.035
    )
    assert table([NORMAL + 0.08], sizes, sign=1).rate[1000] == pytest.approx(
        TTestPower().power(0.08, 1000, 0.05), abs=0.035
    )
    for ratio in (1, 4):
        found = table([NORMAL + 0.5, NORMAL], [60, 200], group_sizes=[1, ratio])
        expected = [TTestIndPower().power(0.5, n / (1 + ratio), 0.05, ratio) for n in (60, 200)]
        needed = (1 + ratio) * TTestIndPower().solve_power(0.5, None, 0.05, 0.8, ratio)
        assert found.rate.tolist() == pytest.approx(expected, abs=0.035)
        assert found.subjects_for_80[60] == pytest.approx(needed, rel=0.08)


def test_the_intervals_cover_the_true_power_and_sample_size():
    rng, truth = np.random.default_rng(0), TTestPower().power(0.5, 20, 0.05)
    found = pd.concat(table([rng.normal(0.5, 1, 200)], [20], sign=1) for _ in range(40))
    assert ((found.rate_low < truth) & (truth < found.rate_high)).mean() >= 0.85
    assert ((found.subjects_for_80_low <= 34) & (found.subjects_for_80_high >= 34)).mean() >= 0.85
    assert (found.rate_high - found.rate_low).mean() < 0.55


def test_a_pool_without_an_effect_gives_five_percent_and_no_sample_size():
    found = table([NORMAL, NORMAL], [20, 60, 200], group_sizes=[1, 1])
    assert found.rate.mean() == pytest.approx(0.05, abs=0.01) and found.subjects_for_80.isna().all()


@pytest.mark.slow
def test_only_a_planned_difference_gives_a_contrast_its_power():
    def planned(gain):
        groups = {"by": "diagnosis", "values": {"control": {}, "patient": {"estimate_gain": gain}}}
        plan = {"blocks": 1, "responses": ["estimate"], "groups": groups}
        study = conflearn.load(EXAMPLES / "groups/plan.yaml", simulate=plan, config={"power": {"pool": 200}})
        rates = conflearn.power(study, {"estimate.weight": 1}, ["hierarchical"])
        return rates.query("test == 'estimate.slope' and factor == 'diagnosis'").set_index("subjects")

    large, slight = planned(0.2), planned(0.64)
    needed = large.subjects_for_80.iloc[0]
    assert (large.rate >= 0.8).equals(large.index.to_series() >= needed) and 6 < needed < 48
    assert slight.rate[24] < 0.15 and slight.subjects_for_80.isna().all()
    assert planned(0.642).empty  # the controls' own gain, so the plan holds no difference


@pytest.mark.slow
def test_a_datasets_power_follows_its_own_subjects_noise():
    def rate(noise):
        trials = conflearn.simulate(subjects=12, noise=noise, config={"design": {"blocks": 1}}).trials
        study = conflearn.load(trials, task={"statistic": "transitions", "p_change": "1/75"})
        rates = conflearn.power(
            study, {"estimate.weight": 1}, ["hierarchical"], config={"power": {"pool": 120}}
        )
        return rates.set_index("subjects").rate[6]

    assert rate(0.3) > 0.9 and rate(8) < 0.5


@pytest.mark.slow
def test_recovery_of_a_choice_task_tells_its_models_apart():
    config = {"power": {"own_recovery_subjects": 12}, "fits": {"grid_points": 9}}
    models, parameters = conflearn.recovery(
        EXAMPLES / "choices/plan.yaml", ["delta", "window"], config=config
    )
    choices = models.query("response == 'choice'")
    assert choices.groupby("generating_model").share.sum().tolist() == pytest.approx([1, 1])
    assert choices.query("model == generating_model").share.mean() > 0.6
    assert parameters.query("response == 'choice'").r.min() > 0.5


def planned(tmp_path, **plan):
    keys = {"design": "periodic", "subjects": 24, "blocks": 2, "stimuli": 120, "question_interval": 4}
    keys |= {"responses": ["estimate"], "account": "delta", "parameters": {"rate": 0.15}}
    write_yaml(
        tmp_path / "dataset.yaml",
        {"task": {"statistic": "frequency", "p_change": 0.03}, "models": ["delta"], "simulate": keys | plan},
    )
    return tmp_path


@pytest.mark.slow
def test_recovery_uses_the_planned_population(tmp_path):
    def recovered(spread):
        config = {"power": {"own_recovery_subjects": 80}}
        return conflearn.recovery(planned(tmp_path, spread=spread), config=config)[1].iloc[0]

    alike, slight, usual = map(recovered, (0, 0.01, 0.6))
    assert np.isnan(alike.r) and "simulate.spread" in alike.note
    assert abs(slight.r) < 0.3 and not slight.recoverable and usual.recoverable
    study = conflearn.load(planned(tmp_path, spread=0.6, subjects=80))
    fitted = own_fits(study, study.rivals, study.response_models).rate
    truth = Planner(study.descriptor, study.config).population(study.table).learner_values("estimate").rate
    assert usual.r == pytest.approx(stats.spearmanr(truth, fitted).statistic, abs=0.15)


@pytest.mark.slow
def test_a_sample_size_hardly_depends_on_the_seed_and_respects_unequal_groups(tmp_path):
    def needed(seed, **sizes):
        groups = {"by": "dx", "values": {"control": {}, "patient": {"estimate_gain": 0.4}}, "sizes": sizes}
        config = {"seed": seed, "power": {"pool": 200}}
        rates = conflearn.power(
            planned(tmp_path, groups=groups), {"estimate.weight": 1}, ["delta"], config=config
        )
        return rates.query("test == 'estimate.slope'").iloc[0]

    one, other, unequal = needed(1), needed(2), needed(1, control=1, patient=5)
    assert one.subjects_for_80 == pytest.approx(other.subjects_for_80, rel=0.25)
    assert one.subjects_for_80_low < one.subjects_for_80 < one.subjects_for_80_high
    assert unequal.subjects_for_80 > 1.5 * one.subjects_for_80
    groups = {"by": "dx", "values": {"control": {}, "patient": {}}, "sizes": {"control": 3, "patient": 1}}
    trials = conflearn.load(planned(tmp_path, groups=groups)).trials
    assert trials.groupby("dx").subject.nunique().to_dict() == {"control": 18, "patient": 6}


@pytest.mark.slow
def test_a_study_of_pure_noise_promises_no_power():
    trials = raters(0, "hierarchical", 24, gain=0)
    rates = conflearn.power(
        loaded(trials), {"estimate.weight": 1}, ["hierarchical"], config={"power": {"pool": 120}}
    )
    row = rates.set_index("subjects").loc[24]
    assert row.rate_low < 0.05 and row.rate < 0.3 and np.isnan(row.subjects_for_80)


@pytest.mark.slow
def test_a_small_real_sample_casts_no_doubt_on_the_rate_of_random_answers():
    study = loaded(raters(0, "hierarchical", 6))
    rates = conflearn.power(study, {"estimate.weight": 1}, ["random"]).set_index("subjects")
    assert rates.rate_high[64] < 0.5  # the luck of six subjects would take it to 1
