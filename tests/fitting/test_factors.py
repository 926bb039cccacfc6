"""Conditions that change inside a block, and effects that the data do not inform."""

import loops
import numpy as np
import pandas as pd
import pytest
from groups import QUICK, study_of, table_of
from learners import anchored
from populations import RATERS, draw_group

import conflearn
from conflearn.errors import LeftOutWarning
from conflearn.models.observer import Observer
from conflearn.models.registry import built_in_learners

RATES = {"big": 0.6, "small": 0.1}
SWITCHING = [
    name
    for name, each in built_in_learners().items()
    if each.switches and each.parameters and "symbols" in each.takes
]


def switching_study(size_at, subjects=6, trials=120):
    """One running belief, whose rate goes by the size of each outcome."""
    rng, rows = np.random.default_rng(0), []
    for subject in range(subjects):
        belief = 0.5
        for t in range(trials):
            is_a, size = rng.random() < (0.2, 0.8)[t // 15 % 2], size_at(rng, t)
            belief += RATES[size] * (is_a - belief)
            rows.append((subject, 1, "AB"[not is_a], size, np.clip(belief + rng.normal(0, 0.03), 0, 1)))
    table = pd.DataFrame(rows, columns=["subject", "block", "stimulus", "size", "estimate"])
    return study_of(table, QUICK, groups={}, conditions={"size": "size"}, models=["delta"])


@pytest.fixture(scope="module")
def study():
    return switching_study(lambda rng, t: rng.choice(list(RATES)))


@pytest.fixture(scope="module")
def group(study):
    return conflearn.fit_group(study)


def test_rates_that_alternate_at_random_are_found_and_their_difference_too(group):
    rates = group.population.query("parameter == 'rate' and factor == 'size'").set_index("level").value
    assert rates.to_dict() == pytest.approx(RATES, rel=0.08)
    effect = group.effects.query("parameter == 'rate'").iloc[0]
    assert -0.55 < effect.difference_low < effect.difference < effect.difference_high < -0.45


@pytest.mark.slow
def test_each_subjects_own_rates_switch_in_the_middle_of_a_block():
    study = switching_study(lambda rng, t: "small" if t < 25 else "big", subjects=3, trials=50)
    fits, table = conflearn.fit(study, by="size", recover=False), conflearn.subject_table(study)
    assert fits.groupby("size").rate.median().to_dict() == pytest.approx(RATES, rel=0.25)
    assert table["fit.delta.rate"].tolist() == fits.rate.tolist()


def test_simulations_and_regressors_have_one_running_belief(study, group):
    again = conflearn.simulate(group, noise=0).trials.estimate
    assert (again - study.trials.estimate).abs().median() < 0.03
    for table in (conflearn.regressors(group), conflearn.regressors(study, "delta", "fitted")):
        shares = (table["update"] / table.prediction_error).groupby(table["size"]).median()
        assert shares.to_dict() == pytest.approx(RATES, rel=0.1)


@pytest.mark.parametrize("learner", [anchored, "window"])
def test_a_learner_that_cannot_switch_is_refused_with_what_to_do(study, learner):
    with pytest.raises(ValueError, match="`size` changes inside a block.*Leave `size` out of `factors`"):
        conflearn.fit_group(study, [learner])


@pytest.mark.parametrize("name", SWITCHING)
def test_a_learner_keeps_its_belief_when_its_parameters_switch(name):
    rng, observer = np.random.default_rng(0), Observer.of(name, "transitions")
    stimuli, first, cell = rng.integers(2, size=60).astype(np.int8), np.arange(60) == 0, np.arange(60) // 30
    values = {
        key: each.at_share(np.array([[0.55], [0.6]])) for key, each in observer.learner.parameters.items()
    }
    (swept,) = observer.sweep(stimuli, first, [("estimate", np.arange(60))], cell)(values)
    switched = observer.at({key: each[cell, 0] for key, each in values.items()}).run(stimuli).estimate
    before, after = (
        observer.at({key: each[c, 0] for key, each in values.items()}).run(stimuli).estimate for c in (0, 1)
    )
    np.testing.assert_allclose(swept[:, 0], switched)
    np.testing.assert_allclose(switched[:30], before[:30])
    assert not np.allclose(switched[30:], before[30:]) and not np.allclose(switched[30:], after[30:])


def test_a_stimulus_weighs_against_the_earlier_ones_by_its_own_leak():
    stimuli, leaks = np.array([0, 0, 1], dtype=np.int8), np.array([1e12, 1e12, 1 / np.log(4)])
    estimate = Observer.of("flat", "frequency").at({"leak": leaks}).run(stimuli).estimate
    assert estimate[:2].tolist() == pytest.approx(loops.flat([1.0, 1.0], 1e12))
    assert estimate[2] == pytest.approx((2 / 16 + 1) / (2 / 16 + 1 / 4 + 2))


def ratings(subjects=8):
    return table_of(*draw_group(0, RATERS, subjects, 60)[:2], "estimate")


@pytest.mark.slow
def test_a_condition_that_a_group_never_met_has_no_interaction():
    table = ratings().assign(block=lambda rows: rows.index % 60 // 30)
    table = table.assign(session=np.where(table.block, "post", "pre")).query(
        "group == 'control' or session == 'pre'"
    )
    with pytest.warns(
        LeftOutWarning, match="no subject whose `group` is patient responded where `session` is post"
    ):
        group = conflearn.fit_group(study_of(table, QUICK, conditions={"session": "session"}), "delta")
    assert set(group.effects.factor) == {"group", "session"}
    assert "control:post" in set(group.population.level) and "patient:post" not in set(group.population.level)


@pytest.mark.slow
def test_a_level_without_responses_has_an_effect_on_the_learner_alone(study):
    table = study.trials.assign(estimate=lambda rows: rows.estimate.where(rows["size"] == "small"))
    with pytest.warns(LeftOutWarning, match="No estimate was given where `size` is big"):
        group = conflearn.fit_group(study_of(table, QUICK, groups={}, conditions={"size": "size"}), "delta")
    assert group.effects.parameter.tolist() == ["rate"] and group.effects.difference_high.item() < 0


def test_a_subject_who_decides_a_covariate_is_named_and_can_be_excluded():
    table = ratings().assign(age=lambda rows: np.where(rows.subject == 3, 240, 20 + 2 * rows.subject))
    keys = {
        "groups": {},
        "covariates": {"age": "age"},
        "config": {"group_fits": QUICK["group_fits"] | {"most_draws": 80}},
    }
    with pytest.warns(LeftOutWarning, match="Subject 3 decides every effect of `age`: their value is 240"):
        assert set(conflearn.fit_group(study_of(table, **keys), "delta").effects.decided_by) == {"3"}
    with pytest.warns(LeftOutWarning, match="leaves out subject 3: they are excluded"):
        group = conflearn.fit_group(study_of(table, exclude_subjects=[3], **keys), "delta")
    assert group.effects.decided_by.isna().all()


@pytest.mark.slow
def test_each_group_has_its_own_spread():
    table = table_of(*draw_group(1, RATERS, 30, 120, widths=np.repeat([0.3, 2], 15))[:2], "estimate")
    rows = conflearn.fit_group(study_of(table, QUICK), "delta").population.query(
        "parameter == 'estimate_gain'"
    )
    spreads = rows.set_index("level").spread
    assert spreads["control"] < 0.25 and 0.4 < spreads["patient"] < 0.9
