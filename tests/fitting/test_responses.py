"""Choices and reaction times, against statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from groups import BRIEF
from projects import ROOT
from scipy.special import logit

import conflearn
from conflearn import Parameter
from conflearn.errors import MiscodingWarning
from conflearn.plugins import BANDIT_RIVALS, BUILT_IN_LEARNERS

QUICK = BRIEF | {"fits": {"grid_points": 9, "candidates": 8, "starts": 1}}
ONCE = {"cross_validate": False, "recover": False}
TASK = {"statistic": "frequency", "p_change": 0.02}


@pytest.fixture(scope="module")
def study():
    return conflearn.load(ROOT / "docs/examples/choices/plan.yaml", simulate={"subjects": 8}, config=QUICK)


@pytest.fixture(scope="module")
def own(study):
    return study.trials.query("subject == '1'")


def traced(trials, quantity, rate):
    blocks = trials.groupby("block", sort=False).stimulus
    traces = (conflearn.observe(each, "delta", "frequency", rate=rate) for _, each in blocks)
    return np.concatenate([getattr(trace, quantity) for trace in traces])


def logistic(trials, rate, rows):
    x = sm.add_constant(logit(traced(trials, "estimate", rate)))
    return sm.Logit((trials.choice == "A").to_numpy()[rows], x[rows]).fit(disp=0), x


def test_a_fit_to_choices_is_the_best_logistic_regression_on_the_log_odds(study, own):
    row, given = (
        conflearn.fit(study, "delta", response_model="logistic", **ONCE).iloc[0],
        own.choice.notna().to_numpy(),
    )
    fit, _ = logistic(own, row.rate, given)
    assert [row.choice_bias, row.choice_slope] == pytest.approx(fit.params, abs=1e-5)
    assert row.log_likelihood == pytest.approx(fit.llf)
    assert row.bic == pytest.approx(fit.bic + np.log(row.n))
    assert all(logistic(own, rate, given)[0].llf <= fit.llf for rate in np.geomspace(0.01, 0.6, 15))


def test_held_out_choices_are_predicted_by_a_fit_that_never_saw_them(study, own):
    errors, given = [], own.choice.notna().to_numpy()
    for block in own.block.unique():
        out = (own.block == block).to_numpy()
        rest = conflearn.load(own[~out].drop(columns="regime"), task=TASK, columns={"choice": "choice"})
        fit, x = logistic(
            own, conflearn.fit(rest, "delta", response_model="logistic", **ONCE).rate.item(), given & ~out
        )
        errors += [(fit.predict(x) - (own.choice == "A"))[given & out] ** 2]
    cv_mse = conflearn.fit(study, "delta", response_model="logistic").cv_mse[0]
    assert cv_mse == pytest.approx(pd.concat(errors).mean(), rel=2e-3)


def test_a_fit_to_reaction_times_is_the_best_line_in_the_surprise(study, own):
    row, later = (
        conflearn.fit(study, "delta", response_model="log_linear", **ONCE).iloc[0],
        (own.trial > 1).to_numpy(),
    )

    def line(rate):
        return sm.OLS(
            np.log(own.stimulus_rt[later]), sm.add_constant(traced(own, "surprise", rate)[later])
        ).fit()

    assert row.surprise_slope == pytest.approx(line(row.rate).params.iloc[1])
    assert row.mse == pytest.approx(line(row.rate).ssr / later.sum())
    assert all(line(rate).ssr >= line(row.rate).ssr for rate in np.geomspace(0.01, 0.6, 15))


@pytest.mark.parametrize("name", sorted({*BUILT_IN_LEARNERS} - {*BANDIT_RIVALS}))
def test_every_learner_is_fitted_to_both(study, name):
    fits = conflearn.fit(study.of_subjects(["1"]), name, **ONCE).set_index("response")
    assert fits.index.tolist() == ["choice", "stimulus_rt"] and np.isfinite(fits.bic).all()
    assert fits.log_likelihood["choice"] > fits.n["choice"] * np.log(0.5)


def test_fits_by_condition_find_each_conditions_rate(study):
    fits = conflearn.fit(study, "delta", "choice", by="regime", **ONCE)
    assert fits.groupby("regime").rate.median().to_dict() == pytest.approx(
        {"stable": 0.1, "volatile": 0.25}, rel=0.45
    )
    with pytest.raises(ValueError, match=r"one of the study's conditions \(regime\)"):
        conflearn.fit(study, "delta", by="block")


def test_each_condition_has_the_observer_of_its_own_rate(study, own):
    for _, rows in own.groupby("block"):
        rate = {"stable": 0, "volatile": 0.05}[rows.regime.iloc[0]]
        expected = conflearn.observe(rows.stimulus, statistic="frequency", p_change=rate)
        assert np.allclose(study.traces.confidence[rows.index], expected.confidence)


def test_choices_mapped_to_the_estimate_get_a_warning_that_names_choice(study):
    frame = study.trials[["subject", "block", "stimulus"]].assign(estimate=1.0 * (study.trials.choice == "A"))
    with pytest.warns(MiscodingWarning, match=r"columns\.choice"):
        conflearn.load(frame, task=TASK)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"labels": {"choice": {"A": "B", "B": "A"}}}, "labels.choice"),
        ({"choice_timing": "before"}, "choice_timing"),
    ],
)
def test_miscoded_choices_warn_as_the_file_is_read(study, keys, message):
    with pytest.warns(MiscodingWarning, match=message):
        conflearn.load(study.trials, task=TASK, columns={"choice": "choice"}, **keys)


@pytest.mark.slow
def test_three_stimuli_get_traces_fits_and_regressors_and_a_reason_for_the_rest():
    rng, names, blocks = np.random.default_rng(0), np.array(["red", "green", "blue"]), []
    for subject, block in np.ndindex(3, 2):
        shown = np.concatenate([rng.choice(3, 50, p=rng.dirichlet([0.6] * 3)) for _ in range(4)])
        given = conflearn.observe(shown, "flat", "frequency", symbols="ABC", leak=8).probabilities
        guess = (2 * np.log(given) + rng.gumbel(size=given.shape)).argmax(axis=1)
        blocks += [
            pd.DataFrame({"subject": subject, "block": block, "hue": names[shown], "guess": names[guess]})
        ]
    study = conflearn.load(
        pd.concat(blocks),
        task=TASK,
        stimuli=list(names),
        columns={"stimulus": "hue", "choice": "guess"},
        source="simulated",
        config=QUICK,
    )
    assert set(study.trials.stimulus) == set(study.trials.choice) == set("ABC")
    fits = conflearn.fit(study, "flat", **ONCE)
    assert fits.leak.median() == pytest.approx(8, rel=0.4) and fits.choice_slope.median() == pytest.approx(
        2, rel=0.3
    )
    expected = conflearn.observe(
        study.trials.stimulus[:200], statistic="frequency", symbols="ABC", p_change=0.02
    )
    assert np.allclose(conflearn.regressors(study).surprise[1:200], expected.surprise[1:])
    _, tables = conflearn.analyse(study, fits=fits, tables=True)
    assert "fit.flat.leak" in tables["subjects"]
    assert "the task has more than two stimuli" in set(tables["coverage"].left_out)


def test_a_parameter_that_moves_nothing_is_flagged_and_one_that_matters_is_not():
    @conflearn.learner(rate=Parameter(0.02, 0.5, log=True), idle=Parameter(0, 1))
    def padded(stimuli, rate, idle):
        return conflearn.observe(stimuli, "delta", "frequency", rate=rate).estimate

    design = {"design": {"blocks": 1, "stimuli": 100, "question_interval": 2, "question_jitter": 0}}
    # Recovery is a correlation over subjects, so their true rates must differ.
    keys = {"subjects": 2, "task": TASK, "noise": 0.1, "habits": False, "config": QUICK | design}
    trials = pd.concat(
        conflearn.simulate(None, "delta", {"rate": rate}, **keys)
        .trials.query("subject == '1'")
        .assign(subject=subject)
        for subject, rate in enumerate([0.04, 0.1, 0.3], 1)
    )
    study = conflearn.load(trials, task=TASK, source="simulated", config=QUICK)
    fits = conflearn.fit(study, [padded, "delta"], "estimate")
    assert fits.groupby("model").unrecoverable.first().to_dict() == {"padded": "idle", "delta": "none"}
