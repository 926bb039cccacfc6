"""A changing mean, from a file to analyses, fits, simulations and regressors."""

import warnings

import numpy as np
import pandas as pd
import pytest
import yaml
from helicopter import CIRCLE, LINE, PLACES, arc, autocorrelated, delta_subjects, sequence
from numpy.testing import assert_allclose
from scipy.special import expit, logit
from scipy.stats import zscore
from studies import QUICK, coverage

import conflearn
from conflearn.analyses.comparison.rotated import compare_beyond_drift
from conflearn.analyses.declaration import measure_allowed
from conflearn.datasets.inspection import inspect_file
from conflearn.errors import MiscodingWarning
from conflearn.fitting.own_fits import own_fits
from conflearn.fitting.task import GroupTask

SHORT = QUICK | {"group_fits": {"warm_up": 40, "draws": 100, "most_draws": 100, "replicates": 20}}
TASKS = pytest.mark.parametrize("task", [LINE, CIRCLE], ids=["line", "circle"])
pytestmark = pytest.mark.filterwarnings("ignore::conflearn.errors.ConvergenceWarning")


def load(frame, task, config=SHORT, **keys):
    return conflearn.load(frame, task=task, source="simulated", config=config, **keys)


def turned(frame, angle):
    return frame.assign(**(frame[PLACES] + angle) % 360)


@TASKS
def test_the_trial_table_keeps_the_files_units_and_reads_back(task):
    frame = delta_subjects(task)
    with warnings.catch_warnings(action="error"):
        study = load(frame, task)
    assert_allclose(study.trials[PLACES], frame[PLACES])
    alone = conflearn.observe(frame.stimulus[:60], **task)
    assert_allclose(study.traces[["estimate", "confidence"]][:60].T, [alone.estimate, alone.confidence])
    pd.testing.assert_frame_equal(load(study.trials, task).trials, study.trials)


def test_an_estimate_before_a_blocks_first_outcome_is_kept():
    frame = delta_subjects(CIRCLE)
    before = frame.assign(estimate=frame.groupby(["subject", "block"]).estimate.shift(fill_value=77))
    study = load(before.drop(columns="confidence"), CIRCLE, estimate_timing="before")
    assert study.trials.first_estimate.dropna().tolist() == [77] * 12
    assert_allclose(study.trials.estimate[:59], frame.estimate[:59])
    pd.testing.assert_frame_equal(load(study.trials, CIRCLE).trials, study.trials)


@pytest.mark.parametrize(
    ("task", "keys", "message"),
    [
        (LINE | {"prior_range": [0, 100]}, {}, "row .*outside the `prior_range`, 0 to 100"),
        (LINE | {"noise": None}, {}, "needs `noise`"),
        (LINE | {"statistic": "frequency"}, {}, "`noise` is for `statistic: mean`"),
        (LINE, {"stimulus_a": "1"}, "no meaning for a changing mean"),
        (LINE, {"models": ["flat_frequency"]}, "`frequency` is for probabilities"),
        (LINE, {"models": ["two_state"]}, "does not learn a changing mean"),
        (LINE, {"response_models": {"estimate": "log_odds"}}, "not for a changing mean"),
        (LINE, {"role": "meyniel2015_main"}, "is not of a changing mean"),
        (LINE, {"scales": {"estimate": [0, 100]}}, "outside the scale 0 to 100"),
    ],
)
def test_a_descriptor_that_does_not_fit_names_the_cause(task, keys, message):
    with pytest.raises(ValueError, match=message):
        conflearn.fit(load(delta_subjects(LINE), task, **keys))


@TASKS
def test_a_code_for_no_response_is_refused_until_it_is_declared(task):
    frame = delta_subjects(task)
    frame.loc[5, "estimate"] = 999
    with pytest.raises(ValueError, match="list it under `missing.estimate`"):
        load(frame, task)
    assert load(frame, task, missing=[999]).trials.estimate.isna().sum() == 1


@TASKS
@pytest.mark.parametrize("columns", [[], ["generative_mean"]])
@pytest.mark.parametrize("factor", [0.5, 2])
def test_a_noise_that_the_data_belie_is_named(task, columns, factor):
    with pytest.warns(MiscodingWarning, match=r"SD of about (9\.|1[0-3])"):
        load(delta_subjects(task).drop(columns=columns), task | {"noise": task["noise"] * factor})


@TASKS
def test_misplaced_or_mis_scaled_estimates_are_named(task):
    frame = delta_subjects(task, rate=0.9)
    with pytest.warns(MiscodingWarning, match="estimate_timing: before"):
        load(frame.assign(estimate=frame.groupby(["subject", "block"]).estimate.shift()), task)
    with pytest.warns(MiscodingWarning, match="same units"):
        load(frame.assign(estimate=frame.estimate / 300), task)


def test_noise_by_condition_reaches_every_learner_on_its_own_trials():
    rng, frame = np.random.default_rng(0), delta_subjects(LINE).drop(columns=["generative_mean", "change"])
    frame["level"] = np.where(frame.block == 1, "low", "high")
    frame["stimulus"] = sequence(LINE, len(frame), rng, np.where(frame.block == 1, 10, 25))[0]
    frame["estimate"] = frame.stimulus.clip(0, 300)
    task = LINE | {"noise": {"by": "level", "values": {"low": 10, "high": 25}}}
    with warnings.catch_warnings(action="error"):
        study = load(frame, task, conditions={"level": "level"})
    for rows, noise in ((slice(0, 60), 10), (slice(60, 120), 25)):
        for model in ("hierarchical", "reduced_bayes"):
            alone = conflearn.observe(frame.stimulus[rows], model, **LINE | {"noise": noise})
            found = conflearn.regressors(study, model, {"p_change": 0.1})
            assert_allclose(found.confidence[rows], alone.confidence, atol=1e-7)
    high = study.within({"level": "high"})
    assert_allclose(
        high.trace(high.observer).confidence, study.traces.confidence[frame.block == 2], atol=1e-7
    )
    assert len(conflearn.contrast(study, fits=conflearn.fit(study, "flat", "estimate", recover=False)))


@TASKS
def test_what_has_no_meaning_is_listed_as_left_out(task):
    reasons = coverage(load(delta_subjects(task), task))
    assert "changing mean" in reasons["U shape"] and "changing mean" in reasons["relevant transition"]
    assert reasons[["estimates", "confidence", "four factors", "recent hits", "learning rate"]].isna().all()


def test_turning_a_circle_changes_no_statistic():
    frame = delta_subjects(CIRCLE, stay=0.3).round({"stimulus": 0, "estimate": 0})
    one, other = (conflearn.analyse(load(each, CIRCLE)) for each in (frame, turned(frame, 137.3)))
    assert one.test.tolist() == other.test.tolist() and len(one) > 60
    assert_allclose(one[["value", "t", "p"]], other[["value", "t", "p"]], rtol=1e-5, atol=1e-7)


@pytest.mark.parametrize("stay", [0, 0.4])
def test_turning_a_circle_changes_no_fit(stay):
    frame = delta_subjects(CIRCLE, subjects=3, stay=stay)
    studies = [load(each, CIRCLE, QUICK) for each in (frame, turned(frame, 137.3))]
    assert {study.response_models["estimate"].name for study in studies} == {"sticky" if stay else "scaled"}
    tasks = [
        GroupTask.of_responders(study, {"estimate": study.response_models["estimate"]}, [])
        for study in studies
    ]
    for name in ("hierarchical", "delta"):
        likelihoods = [task.likelihood(task.study.models[name]) for task in tasks]
        points = np.random.default_rng(0).normal(size=(3, 50, likelihoods[0].size))
        assert_allclose(*(likelihood.of_all(points) for likelihood in likelihoods), rtol=1e-6)
    # Rounding sends the two samplers down different paths, so their evidence agrees only within its error.
    one, other = (
        conflearn.fit_group(study, ["hierarchical", "delta"], "estimate").evidence for study in studies
    )
    assert (abs(one.log_evidence - other.log_evidence) < 5 * np.hypot(one.error, other.error)).all()
    fits = [own_fits(study, study.rivals, study.response_models).select_dtypes(float) for study in studies]
    assert_allclose(*fits, rtol=2e-2, atol=1e-3)


def test_on_a_circle_estimates_that_ignore_the_outcomes_do_not_follow_the_observer():
    frame, rng = delta_subjects(CIRCLE, subjects=30), np.random.default_rng(0)
    for estimates in (rng.uniform(0, 360, len(frame)), rng.normal(0, 20, len(frame)) % 360):
        with pytest.warns(MiscodingWarning):
            study = load(frame.assign(estimate=estimates), CIRCLE)
        assert abs(study.regress("estimate", ["observer_estimate"]).beta().values.mean()) < 0.04
    study = study.with_columns(estimate=study.table.observer_estimate)
    assert_allclose(study.regress("estimate", ["observer_estimate"]).slope().values, 1)
    with pytest.raises(ValueError, match="a place on a circle"):
        study.regress("confidence", ["estimate"])


@TASKS
@pytest.mark.parametrize("stay", [0, 0.4])
def test_a_planted_rate_and_its_learner_are_found(task, stay):
    group = conflearn.fit_group(load(delta_subjects(task, stay=stay), task), response="estimate")
    assert group.comparison.set_index("model").gain.idxmax() == "delta"
    typical = group.population.query("model == 'delta'").set_index("parameter").value
    assert typical["rate"] == pytest.approx(0.6, abs=0.02)


@TASKS
def test_squared_errors_are_in_the_files_units(task):
    study = load(delta_subjects(task), task)
    plain = conflearn.fit(study, ["delta"], response_model="identity")
    assert_allclose(plain.rate, 0.6, atol=0.03)
    fitted = conflearn.fit(study, ["delta"], "estimate", recover=False)
    assert_allclose([plain.mse.mean(), plain.cv_mse.mean(), fitted.mse.mean()], 9, rtol=0.15)


@pytest.mark.parametrize(("model", "sign"), [("hierarchical", -1), ("flat", 1), (None, 0)])
def test_beyond_drift_the_model_that_gave_the_confidence_fits_it_better(model, sign):
    frame = delta_subjects(CIRCLE, subjects=12)
    drift = autocorrelated(frame.trial == 1, np.full(len(frame), 0.7), np.random.default_rng(1))
    options = CIRCLE if model == "hierarchical" else CIRCLE | {"p_change": None, "leak": 3}
    frame["confidence"] = drift
    for _, block in frame.groupby(["subject", "block"]) if model else ():
        followed = conflearn.observe(block.stimulus, model, **options).confidence
        frame.loc[block.index, "confidence"] = expit(zscore(followed) + logit(block.confidence))
    (row,) = measure_allowed(load(frame, CIRCLE), [compare_beyond_drift])
    assert np.sign(row.value) * (row.p < 0.05) == sign


@TASKS
def test_simulated_subjects_without_noise_are_their_learner(task):
    study = conflearn.simulate(
        task=task, model="delta", parameters={"rate": 0.4}, subjects=2, noise=0, habits=False
    )
    block = study.trials[:380]
    learned = conflearn.observe(block.stimulus, "delta", rate=0.4, **task | {"p_change": None}).estimate
    assert_allclose(
        arc(block.estimate - (learned if "period" in task else learned.clip(0, 300)), 360), 0, atol=1e-9
    )
    assert arc(study.trials.stimulus - study.trials.generative_mean, 360).std() == pytest.approx(
        task["noise"], 0.05
    )
    assert study.trials.change.mean() == pytest.approx(task["p_change"], abs=0.02)


@TASKS
def test_a_fit_passes_its_own_predictive_checks_and_is_drawn(task):
    config = SHORT | {"design": {"blocks": 2, "stimuli": 75}}
    group = conflearn.fit_group(conflearn.simulate(task=task, subjects=6, config=config), ["hierarchical"])
    checks = group.predictive_checks("hierarchical")
    assert {"error_after_change", "around_outcome"} < set(checks.check) and checks.outside.mean() < 0.2
    predicted = group.predictions("hierarchical").query("response == 'estimate'")
    assert np.median(np.abs(arc(predicted.observed - predicted.predicted, 360))) < task["noise"]
    for figure in ("predictive_checks", "fitted_course"):
        assert conflearn.plot(group, figure).axes
    for figure in ("quality", "meyniel2015_fig2", "meyniel2015_fig4", "meyniel2015_fig5", "learning_rate"):
        assert not any("P(A" in ax.get_ylabel() for ax in conflearn.plot(group.study, figure).axes)


def test_a_users_response_model_and_reaction_times_work_on_a_circle():
    @conflearn.response_model("estimate", shift=conflearn.Parameter(-0.1, 0.1))
    def shifted(estimate, shift):
        return estimate + shift

    frame = delta_subjects(CIRCLE, subjects=3)
    errors = np.abs(arc(frame.stimulus - frame.estimate.shift(fill_value=0), 360))
    times = np.exp(0.1 * np.log1p((errors / 12) ** 2) + np.random.default_rng(0).normal(-1, 0.1, len(frame)))
    frame = frame.assign(estimate=(frame.estimate + 18) % 360, time=times)
    study = load(frame, CIRCLE, columns={"stimulus_rt": "time"})
    assert_allclose(
        conflearn.fit(study, "delta", response_model=shifted, recover=False).estimate_shift, 0.05, atol=0.003
    )
    assert_allclose(
        conflearn.fit(study, "delta", "stimulus_rt", recover=False).surprise_slope, 0.1, atol=0.03
    )


@TASKS
def test_regressors_have_a_value_on_every_row(task):
    table = conflearn.regressors(load(delta_subjects(task), task))
    names = ["surprise", "prediction_error", "update", "change_probability", "confidence", "prior_confidence"]
    assert table[names].notna().all(axis=None) and "entropy" not in table
    assert table.prediction_error.min() < -50 and len(conflearn.collinearity(table)) == 15


@TASKS
def test_a_plan_has_power_where_there_is_an_effect(task):
    config = {"power": {"pool": 60}, "design": {"blocks": 2, "stimuli": 75}}
    tests = {"confidence.beyond_hits": 1, "estimate.weight": 1}
    rates = conflearn.power(
        None, tests, ["hierarchical", "hits", "random"], task=task, subjects=[30], config=config
    )
    rate = rates[rates.subjects == 30].set_index(["test", "account"]).rate
    assert rate["confidence.beyond_hits", "hierarchical"] > 0.9 > 0.3 > rate["confidence.beyond_hits", "hits"]
    assert rate["estimate.weight", "hierarchical"] > 0.99 and rate["estimate.weight", "random"] < 0.2


@TASKS
def test_a_draft_reads_the_file_as_it_stands(tmp_path, task):
    frame = delta_subjects(task, subjects=12, rate=0.8).drop(columns="confidence")
    frame["estimate"] = frame.groupby(["subject", "block"]).estimate.shift(fill_value=150)
    names = {"stimulus": "outcome", "estimate": "bucket", "generative_mean": "centre"}
    frame.rename(columns=names).to_csv(tmp_path / "export.csv", index=False)
    (tmp_path / "dataset.yaml").write_text(inspect_file(tmp_path / "export.csv", "utf-8"))
    draft = yaml.safe_load((tmp_path / "dataset.yaml").read_text())
    assert names.items() <= draft["columns"].items() and draft["estimate_timing"] == "before"
    assert draft["task"].get("period") == task.get("period")
    assert [draft["task"][key] for key in ("noise", "p_change")] == pytest.approx(
        [task["noise"], task["p_change"]], 0.3
    )
    with warnings.catch_warnings(action="error"):
        assert_allclose(conflearn.load(tmp_path).trials.stimulus, frame.stimulus)


@TASKS
def test_a_plan_can_use_a_labs_own_sequences_or_optimise_them(tmp_path, task):
    frame = delta_subjects(task, subjects=1)[["block", "stimulus"]]
    frame.to_csv(tmp_path / "own.csv", index=False)
    plan = {"subjects": 2, "responses": ["estimate"]}
    own = {"file": "own.csv", "columns": {"subject": None}, "simulate": plan}
    optimised = {"simulate": plan | {"design": "optimised", "blocks": 2, "stimuli": 60}}
    studies = []
    for keys in (own, optimised):
        (tmp_path / "dataset.yaml").write_text(yaml.safe_dump({"task": task} | keys))
        studies.append(conflearn.load(tmp_path, config={"design": {"candidates": 200}}).trials)
    assert_allclose(studies[0].stimulus, np.tile(frame.stimulus, 2))
    errors = arc(studies[1].stimulus - studies[1].generative_mean, 360)
    assert errors.std() == pytest.approx(task["noise"], 0.2) and studies[1].estimate.notna().all()
