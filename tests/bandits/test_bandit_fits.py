"""Fits, checks and simulations of subjects who learn from their own choices. All of them are simulated."""

import re

import numpy as np
import pytest
from gamblers import (
    COLUMNS,
    POINTS,
    PREDICTING,
    RULES,
    WINS,
    expectations,
    gamblers,
    predictors,
    unrated,
    unscheduled,
)
from learners import win_or_loss
from numpy.testing import assert_allclose
from projects import ROOT, SMALL
from scipy.special import softmax
from studies import coverage

import conflearn
from conflearn.errors import InputError
from conflearn.fitting.own_fits import own_fits

pytestmark = pytest.mark.filterwarnings("ignore::conflearn.errors.ConvergenceWarning")
SHORT = {"group_fits": {"warm_up": 40, "draws": 100, "most_draws": 100, "replicates": 20}}
STRICT = {"choice_slope": 1e6, "choice_bias": 1e-3}


def load(frame, task=WINS, config=SHORT, **keys):
    return conflearn.load(frame, task=task, columns=COLUMNS, source="simulated", config=config, **keys)


def own_values(study, model, response="choice"):
    return own_fits(study, {"own": study.models[model]}, {response: study.response_models[response]})


@pytest.mark.parametrize(("task", "options"), [(WINS, 2), (POINTS, 3)])
def test_the_likelihood_is_that_of_a_softmax_with_a_bias_perseveration_and_lapses(task, options):
    frame = unrated(gamblers(task, subjects=1, options=options, missed=0.05, rate=0.3))
    (fit,) = own_values(load(frame, task), "delta").to_dict("records")
    choices, scale = frame.door.to_numpy() - 1, 1 if task is WINS else 100
    made = ~np.isnan(choices)
    expected = expectations("delta", choices, frame.points / scale, options, rate=fit["rate"])[made]
    chosen = np.eye(options)[choices[made].astype(int)]
    biases = [fit["choice_bias"], *([fit["choice_bias_2"]] if options > 2 else []), 0]
    scores = (
        fit["choice_slope"] * expected
        + biases
        + fit["choice_perseveration"] * np.vstack([0 * chosen[0], chosen[:-1]])
    )
    chances = (1 - fit["choice_lapse"]) * softmax(scores, axis=1) + fit["choice_lapse"] / options
    assert fit["log_likelihood"] == pytest.approx(np.log(chances[chosen > 0]).sum(), abs=0.01)


@pytest.mark.parametrize(("task", "options"), [(WINS, 2), (POINTS, 4)])
def test_the_true_rate_comes_back(task, options):
    rates = np.linspace(0.1, 0.7, 12)
    fits = own_values(load(unrated(gamblers(task, trials=400, options=options, rate=rates)), task), "delta")
    assert np.corrcoef(fits.rate, rates)[0, 1] > 0.85 and fits.rate.mean() == pytest.approx(0.4, abs=0.05)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "rival"), [("delta", "fictitious"), ("fictitious", "delta"), ("forgetting", "delta")]
)
def test_the_true_learner_and_its_values_come_back(rule, rival):
    study = load(unrated(gamblers(WINS, rule, subjects=16, trials=300, **RULES[rule])), config=None)
    group = conflearn.fit_group(study, [rule, rival])
    assert group.best() == rule
    typical = group.population.query("model == @rule").set_index("parameter").value
    assert typical[list(RULES[rule])].tolist() == pytest.approx(list(RULES[rule].values()), abs=0.05)


def test_no_learner_explains_choices_that_ignore_the_rewards():
    group = conflearn.fit_group(load(unrated(gamblers(WINS, slope=0, rate=0.3)), config=None), "delta")
    assert set(group.comparison.outcome) == {"none"}


@pytest.mark.parametrize("options", [2, 3])
def test_confidence_in_a_choice_is_fitted_alone_or_with_it(options):
    study = load(gamblers(WINS, subjects=6, options=options, missed=0.03, rate=0.35))
    alone = own_values(study, "delta", "confidence")
    assert alone.rate.median() == pytest.approx(0.35, abs=0.06) and (alone.confidence_lead > 0.5).all()
    fitted = conflearn.subject_table(study.with_models(["delta"])).filter(like="fit.")
    assert fitted.columns[0] == "fit.delta.rate" and "fit.delta.rate.confidence" in fitted
    together = conflearn.fit_group(study, "delta", ["choice", "confidence"])
    assert together.population.set_index("parameter").value["rate"].item() == pytest.approx(0.35, abs=0.05)
    assert together.predictive_checks().outside.mean() < 0.3


def test_the_tests_find_what_is_there_and_leave_out_the_papers():
    learning, guessing = (load(gamblers(WINS, slope=slope, rate=0.3)) for slope in (8, 0))
    found, null = (conflearn.analyse(study).set_index("test") for study in (learning, guessing))
    of_choices = ["bandit.stay", "bandit.agreement", "bandit.accuracy"]
    assert (found.t[[*of_choices, "bandit.confidence.lead"]] > 4).all() and (null.p[of_choices] > 0.01).all()
    assert found.index.str.startswith("bandit.").all() and "the task is a bandit" in set(coverage(learning))
    with pytest.raises(InputError, match="least squares"):
        conflearn.fit(learning, "delta", response_model="logistic")


@pytest.mark.parametrize(("task", "options"), [(WINS, 2), (POINTS, 3)])
def test_simulated_subjects_get_the_rewards_of_their_own_choices_and_learn_from_them(task, options):
    real = load(unrated(gamblers(task, subjects=4, options=options, missed=0.05, rate=0.6)), task)
    trials = conflearn.simulate(real, "delta", {"rate": 0.2} | STRICT).trials
    assert (
        trials.choice.isna().equals(real.trials.choice.isna())
        and (trials.choice != real.trials.choice).mean() > 0.2
    )
    choices, scale = trials.choice.map(lambda a: ord(a) - 65, na_action="ignore"), real.outcome.width
    schedule, made = trials.filter(like="schedule").to_numpy() / scale, choices.notna().to_numpy()
    chosen = np.eye(options)[choices[made].astype(int)]
    own, others = (np.sum(schedule[made] * each, axis=1) for each in (chosen, 1 - chosen))
    weights = np.linalg.lstsq(np.column_stack([own, others]), trials.reward[made] / scale)[0]
    assert_allclose(weights, [1, 0], atol=0.12)
    for _, block in trials.assign(code=choices).groupby("subject"):
        expected = expectations("delta", block.code, block.reward / scale, options, rate=0.2)[
            block.code.notna()
        ]
        taken = expected[np.arange(len(expected)), block.code.dropna().astype(int)]
        assert_allclose(taken, expected.max(axis=1), atol=1e-4)


def test_a_drawn_schedule_is_declared_and_checks_tell_learners_apart():
    frame = unrated(gamblers(WINS, trials=200, rate=0.5))
    group = conflearn.fit_group(load(frame), "delta")
    right, wrong = (group.predictive_checks(model) for model in ("delta", "constant"))
    assert right.outside.mean() < 0.3 < wrong.query("check != 'repeats'").outside.mean()
    assert set(right.schedule) == {"the study's own"} and "drawn" not in repr(conflearn.simulate(group))
    bare = conflearn.fit_group(load(unscheduled(frame), config=SMALL), "delta")
    for table in (bare.predictive_checks(), *bare.recovery()):
        assert set(table.schedule) == {"drawn from the task"}
    assert "drawn from the `task`" in repr(conflearn.simulate(bare))


def test_a_plan_has_power_and_recovers_its_rates():
    task, config = WINS | {"options": 2}, SMALL | {"design": {"blocks": 1, "stimuli": 200}}
    rates = conflearn.power(task=task, accounts=["hierarchical", "random"], config=config).set_index(
        "account"
    )
    rates = rates[(rates.test == "bandit.stay") & (rates.subjects == 20)].rate
    assert rates["hierarchical"] > 0.9 and rates["random"] < 0.3
    config["power"] = config["power"] | {"own_recovery_subjects": 30}
    models, parameters = conflearn.recovery(task=task, models=["delta", "constant"], config=config)
    taken_for_delta = models.query("model == 'delta'").set_index("generating_model").share
    assert taken_for_delta["delta"] > 0.8 and parameters.r.item() > 0.3
    # With a flat slope the delta rule chooses as `constant` does, so in those who learn nothing the two tie.
    assert taken_for_delta["constant"] == pytest.approx(0.5, abs=0.35)


def test_regressors_say_what_was_known_when():
    frame = gamblers(POINTS, subjects=2, missed=0.05, rate=0.3)
    table = conflearn.regressors(load(frame, POINTS), "delta", {"rate": 0.3})
    block, made = frame[:150], frame.door[:150].notna()
    expected = 100 * expectations("delta", block.door - 1, block.points / 100, 2, rate=0.3)[made]
    chosen = expected[np.arange(made.sum()), block.door[made].astype(int) - 1]
    assert_allclose(table[:150][made].prediction_error, block.points[made] - chosen)
    assert_allclose(table[:150][made].lead, 2 * chosen - expected.sum(axis=1), atol=1e-9)
    tuned = conflearn.regressors(load(frame, POINTS), "kalman")
    assert "bonus=0)" in tuned.model[0] and tuned[["estimate", "lead", "confidence"]].notna().all(axis=None)


def test_a_rate_can_differ_by_condition():
    parts = [
        unrated(gamblers(WINS, rate=rate, seed=seed)).assign(block=seed, load=seed)
        for seed, rate in enumerate([0.15, 0.6], 1)
    ]
    study = load(parts[0].merge(parts[1], "outer"), conditions={"load": "load"})
    effect = conflearn.fit_group(study, "delta").effects.query("parameter == 'rate'")
    assert effect.difference.item() == pytest.approx(0.45, abs=0.12)


def test_a_users_learner_of_wins_and_losses_is_recovered_and_simulated_on_its_own_choices():
    study = conflearn.load(predictors(0.5, 0.15, subjects=6), config=SMALL, **PREDICTING)
    fits = own_values(study, win_or_loss)
    assert [fits.win.median(), fits.loss.median()] == pytest.approx([0.5, 0.15], abs=0.15)
    values = {"win": 0.2, "loss": 0.6}
    simulated = conflearn.simulate(study, win_or_loss, values | {"choice_slope": 1e6, "choice_bias": 1e-6})
    beliefs, choices = (
        simulated.trace(simulated.models[win_or_loss].but(**values)).estimate,
        simulated.observed("choice"),
    )
    assert np.array_equal((beliefs < 0.5)[~np.isnan(choices)], choices[~np.isnan(choices)])


@pytest.mark.slow
def test_such_a_learner_has_checks_and_recovery():
    study = conflearn.load(predictors(0.5, 0.15, subjects=4, trials=100), config=SMALL, **PREDICTING)
    group = conflearn.fit_group(study, win_or_loss)
    assert group.predictive_checks("win_or_loss").outside.mean() < 0.4
    assert set(group.recovery()[1].parameter) == {"win", "loss"}


@pytest.mark.slow
def test_the_manuals_example_finds_what_it_planted():
    (code,) = re.findall(r"```python\n(import.*?)```", (ROOT / "docs/bandits.md").read_text(), re.DOTALL)
    exec(code, names := {})
    typical = names["group"].population.query("model == 'two_rates'").set_index("parameter")
    assert len(code.splitlines()) < 20 and names["group"].best() == "two_rates"
    assert (typical.low[["rate_up", "rate_down"]] < [0.6, 0.2]).all()
    assert (typical.high[["rate_up", "rate_down"]] > [0.6, 0.2]).all()
