"""Power that counts lost subjects, is given only for what was planted, and covers interactions."""

import numpy as np
import pandas as pd
import pytest
from people import loaded, raters
from projects import write_yaml
from scipy import stats

import conflearn
from conflearn.documents import merged
from conflearn.errors import InputError
from conflearn.planning.optimised import _spaced
from conflearn.planning.power import Effect, power_table
from conflearn.planning.shortfalls import low_power, too_few_questions
from conflearn.task.planned import Planner

REGIMES = {"by": "regime", "values": {"stable": {"rate": 0.2}, "volatile": {"rate": 0.4}}}
PLAN = {
    "task": {"statistic": "frequency", "p_change": 0.05},
    "simulate": {"account": "delta", "subjects": 40, "blocks": 2, "stimuli": 60, "question_interval": 1}
    | {
        "responses": ["estimate"],
        "spread": 0.2,
        "parameters": {"estimate_noise": 0.2, "rate": 0.2},
        "conditions": REGIMES,
    },
    "models": ["delta"],
    "contrasts": ["fit.delta.rate"],
    "group_fit": {"in_report": False},
}
PATIENTS = {"by": "dx", "values": {"control": {}, "patient": {"rate": {"volatile": 0.2}}}}
ANXIETY = {"anxiety": {"rate": {"volatile": -0.4}}}


@pytest.fixture
def planned(tmp_path):
    def planned(simulate, **keys):
        plan = merged(PLAN, {"simulate": simulate, **keys})
        for part in (plan, plan["simulate"], plan["simulate"].get("parameters") or {}):
            for name in [name for name, value in part.items() if value is None]:
                del part[name]
        write_yaml(tmp_path / "plan/dataset.yaml", plan)
        return conflearn.load(tmp_path / "plan", config={"power": {"pool": 60, "own_recovery_subjects": 4}})

    return planned


def test_the_power_of_a_slope_is_that_of_fresh_samples():
    rng = np.random.default_rng(0)
    x, noise = rng.normal(size=(2, 20_000))
    rate = power_table([Effect({}, [0.5 * x + noise], covariate=x)], [25], seed=0).rate.item()
    fresh = stats.pearsonr(x.reshape(-1, 25), (0.5 * x + rng.normal(size=x.size)).reshape(-1, 25), axis=1)
    assert rate == pytest.approx(np.mean(fresh.pvalue < 0.05), abs=0.05)


def test_power_with_a_loss_is_the_mean_over_the_samples_that_are_left():
    values = stats.norm(1).ppf((np.arange(5000) + 0.5) / 5000)
    left = np.arange(2, 11)
    exact = stats.binom(10, 0.4).pmf(left) @ stats.nct(left - 1, np.sqrt(left)).sf(
        stats.t(left - 1).isf(0.025)
    )
    rate = power_table([Effect({}, [values], 1, kept=0.4)], [10], seed=0).rate.item()
    assert rate == pytest.approx(exact, abs=0.03)


def test_subjects_with_too_few_questions_are_counted_as_lost_and_warned_of(planned):
    few = {"subjects": 6, "blocks": 1, "stimuli": 97, "question_interval": 10, "conditions": None}
    study = planned(few, contrasts=None)
    design = study.trials.assign(question=study.asked)
    lost = (design.groupby("subject", observed=True).question.sum() < 10).sum()
    assert too_few_questions(design, study.descriptor, study.config)[0].startswith(
        f"{lost} of the 6 subjects"
    )
    rates = conflearn.power(study, {"estimate.weight": 1}, ["delta"])
    own = rates[rates.subjects == 6].iloc[0]
    assert own.kept < 0.5 and own.rate <= stats.binom(6, own.kept).sf(1) + 0.03
    assert len(low_power(rates, study.descriptor)) == 2


def test_exclusion_costs_power_too(planned):
    study = planned(
        {"conditions": None, "parameters": {"estimate_noise": 3}}, exclude_below=0.15, contrasts=None
    )
    assert 0.1 < conflearn.power(study, {"estimate.weight": 1}, ["delta"]).kept.iloc[0] < 0.9


def test_a_study_that_has_been_run_goes_on_losing_the_share_that_it_excluded():
    trials = raters(0, "hierarchical", 8, noise=3)

    def power(trials, **rule):
        study = loaded(trials, **rule)
        rates = conflearn.power(
            study, {"estimate.weight": 1}, ["hierarchical"], config={"power": {"pool": 60}}
        )
        return rates.set_index("subjects").loc[6]

    lost = list(trials.subject.unique()[:4])
    halved = power(trials, exclude_subjects=list(map(str, lost)))
    kept = power(trials[~trials.subject.isin(lost)])
    assert (halved.kept, kept.kept) == (0.5, 1) and halved.rate < kept.rate - 0.1


def test_a_difference_that_was_not_planted_has_no_power(planned):
    rates = conflearn.power(planned({}, contrasts=None), accounts=["delta"]).query("factor == 'regime'")
    gain = rates[rates.test == "fit.delta.estimate_gain"]
    assert len(gain) and not gain.planted.any() and gain.subjects_for_80.isna().all()
    assert gain.label.str.contains("false positives").all()
    assert rates[rates.test == "fit.delta.rate"].planted.all()


def test_a_value_that_sets_several_parameters_plants_them_all(planned):
    groups = {"by": "dx", "values": {"control": {}, "narrow": {"confidence_width": 0.3}, "same": {}}}
    simulate = {"account": "flat", "responses": ["confidence"], "conditions": None, "groups": groups}
    study = planned(simulate | {"parameters": None}, models=["flat"], contrasts=None)
    rates = conflearn.power(study, accounts=["flat"]).query("factor == 'dx'")
    planted = rates[rates.planted].groupby(["reference", "level"]).test.unique().map(set).to_dict()
    expected = {"confidence.slope", "fit.flat.confidence_weight"}
    assert planted == {("control", "narrow"): expected, ("narrow", "same"): expected}


def planned_values(study):
    return Planner(study.descriptor, study.config).population(study.trials).responders["estimate"].values


FIXED_RATE = {
    "account": "hierarchical",
    "parameters": None,
    "conditions": None,
    "groups": {"by": "dx", "values": {"control": {}, "patient": {"p_change": 0.05}}},
}


def test_a_group_without_a_value_of_its_own_knows_each_conditions_rate(planned):
    rates = {"by": "regime", "values": {"stable": 0.01, "volatile": 0.1}}
    study = planned(FIXED_RATE | {"spread": 0}, task={"p_change": rates}, contrasts=None)
    assert planned_values(study).groupby(["dx", "regime"]).p_change.unique().map(list).to_dict() == {
        ("control", "stable"): [0.01],
        ("control", "volatile"): [0.1],
        ("patient", "stable"): [0.05],
        ("patient", "volatile"): [0.05],
    }


def test_a_group_without_a_value_of_its_own_varies_as_much_as_the_others(planned):
    values = planned_values(planned(FIXED_RATE | {"subjects": 200}, contrasts=None))
    assert np.log(values.p_change).groupby(values.dx).std().tolist() == pytest.approx([0.2, 0.2], abs=0.04)


def test_a_plan_sets_how_its_groups_report_changes(planned):
    groups = {"by": "dx", "values": {"control": {}, "patient": {"report_lapse": 0.999}}}
    simulate = FIXED_RATE | {"responses": ["change_reports"], "groups": groups, "subjects": 8}
    trials = planned(simulate | {"parameters": {"rate": None, "spurious_reports": 0}}, contrasts=None).trials
    reports = trials.groupby("dx", observed=True).reported_change.sum()
    assert reports.patient == 0 and reports.control > 4


def test_a_value_that_would_change_nothing_in_a_changing_mean_is_refused(planned):
    task = {"statistic": "mean", "noise": 10, "prior_range": [0, 300]}
    with pytest.raises(InputError, match="extremity_weight does not apply"):
        planned({"parameters": {"extremity_weight": 2}}, task=task)


def test_one_candidate_gives_no_model_recovery(planned):
    models, parameters = conflearn.recovery(planned({}))
    assert models.empty and parameters.parameter.tolist() == ["rate"]


def test_a_group_and_a_trait_change_only_the_condition_that_they_name(planned):
    study = planned({"groups": PATIENTS, "traits": ANXIETY, "spread": 0})
    values = planned_values(study).join(
        study.trials.groupby("subject", observed=True).anxiety.first(), on="subject"
    )
    usual = np.where((values.regime == "volatile") & (values.dx == "control"), 0.4, 0.2)
    expected = (usual * np.exp(-0.4 * values.anxiety * (values.regime == "volatile"))).clip(upper=1)
    np.testing.assert_allclose(values.rate, expected)


@pytest.mark.parametrize(
    ("simulate", "factor", "true"),
    [({"groups": PATIENTS}, "dx:regime", np.log(0.5)), ({"traits": ANXIETY}, "anxiety:regime", -0.4)],
)
def test_a_planted_interaction_is_found_and_has_power(planned, simulate, factor, true):
    study = planned(simulate)
    found = conflearn.contrast(study).set_index("factor").loc[factor]
    assert found.p < 0.01 and found.value == pytest.approx(true, rel=0.35)
    assert "from the stable to the volatile regime" in found.sentence
    rates = conflearn.power(study, accounts=["delta"]).query("factor == @factor and test == 'fit.delta.rate'")
    assert rates.planted.all() and rates[rates.subjects == 40].rate.item() > 0.9


def test_a_trait_that_changes_all_conditions_alike_plants_no_interaction(planned):
    study = planned({"traits": {"anxiety": {"rate": -0.3}}})
    rates = conflearn.power(study, accounts=["delta"]).query("test == 'fit.delta.rate' and subjects == 40")
    rates = rates.set_index("factor")
    assert rates.planted.anxiety and not rates.planted["anxiety:regime"]
    assert rates.rate.anxiety > 0.9 and rates.rate_low["anxiety:regime"] < 0.1


def test_the_slope_of_a_difference_is_scipys(planned):
    study = planned({"traits": ANXIETY, "subjects": 12}, contrasts=["estimate.slope"])
    tables = conflearn.analyse(study, tables=True)[1]
    wide = tables["subjects"].pivot(index="anxiety", columns="regime", values="estimate.slope")
    line = stats.linregress(wide.index, wide.volatile - wide.stable)
    row = tables["contrasts"].set_index("factor").loc["anxiety:regime"]
    assert (row.value, row.p) == pytest.approx((line.slope, line.pvalue))


@pytest.mark.parametrize(
    ("simulate", "message"),
    [
        ({"traits": {"anxiety": {"rate": {"calm": 1}}}}, "the conditions are: stable, volatile"),
        ({"traits": {"anxiety": {"rat": 1}}}, "changes rat, which must be a parameter"),
        ({"traits": {"regime": {"rate": 1}}}, "two factors called 'regime'"),
        ({"groups": {"by": "dx", "values": {"a": {}, "b": {"rate": 0.1}}}}, r"rate: \{volatile: 0.1\}"),
    ],
)
def test_a_bad_interaction_is_named(planned, simulate, message):
    with pytest.raises(InputError, match=message):
        planned(simulate)


def test_optimised_questions_keep_both_limits_of_their_spacing():
    rng = np.random.default_rng(0)
    for _ in range(500):
        length = rng.integers(20, 400)
        count = rng.integers(3, length + 1) if rng.random() < 0.3 else rng.integers(3, length // 4)
        worth = rng.random(length) ** 8 + (np.arange(length) < rng.integers(length))
        asked = _spaced(worth, count, rng.random(length) < 0.3, rng.integers(count))
        gaps = np.diff(np.flatnonzero(asked), prepend=-1, append=length)
        assert asked.sum() == count and length / count / 3 <= gaps.min() <= gaps.max() <= 3 * length / count


@pytest.mark.parametrize("names", [("warmup", "stable", "changing"), (3, 10, 2)])
def test_own_blocks_run_in_the_files_order(tmp_path, names):
    sizes = (30, 40, 50)
    rows = pd.DataFrame({"subject": 1, "block": np.repeat(names, sizes), "stimulus": list("AAB" * 40)})
    keys = {"file": "rows.csv", "task": PLAN["task"], "simulate": {"subjects": 2, "responses": ["choice"]}}
    write_yaml(tmp_path / "plan/dataset.yaml", keys)
    rows.to_csv(tmp_path / "plan/rows.csv", index=False)
    assert conflearn.load(tmp_path / "plan").trials.groupby("block", observed=True).size().tolist() == [
        60,
        80,
        100,
    ]
