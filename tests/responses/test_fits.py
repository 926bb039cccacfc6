"""Fits of a learner with a response model."""

import pickle

import numpy as np
import pandas as pd
import pytest
from groups import QUICK
from people import choosers, loaded, raters
from scipy import optimize
from scipy.special import expit, logit

import conflearn
from conflearn import Parameter
from conflearn.fitting.choosing import chosen_observers, chosen_response_models
from conflearn.fitting.own_fits import own_fits

ONCE = {"recover": False}
CHOICE_TASK = {"statistic": "frequency", "p_change": 0.04}


@pytest.fixture(scope="module")
def chosen():
    return choosers(2, "delta", lambda belief: expit(2 * logit(belief)), subjects=2, lapses=0.1)


def lapsing(trials, rate, slope, bias, perseveration, lapse):
    """Each choice's log likelihood, by `observe` and NumPy alone."""
    blocks = trials.groupby("block")
    belief = np.concatenate(
        [conflearn.observe(s, "delta", "frequency", rate=rate).estimate for _, s in blocks.stimulus]
    )
    last = blocks.choice.shift().map({"A": 1, "B": -1}).fillna(0).to_numpy()
    chance = lapse / 2 + (1 - lapse) * expit(
        slope * logit(belief.clip(0.01, 0.99)) + bias + perseveration * last
    )
    return np.log(np.where(trials.choice == "A", chance, 1 - chance))


def test_the_fit_equals_an_independent_search_of_the_reported_posterior(chosen):
    trials = chosen.query("subject == 1")
    row = conflearn.fit(loaded(trials, CHOICE_TASK), "delta", recover=False).iloc[0]
    names = ["rate", "choice_slope", "choice_bias", "choice_perseveration", "choice_lapse"]
    assert row.log_likelihood == pytest.approx(lapsing(trials, *row[names].astype(float)).sum(), abs=1e-3)
    assert row.bic == pytest.approx(5 * np.log(400) - 2 * row.log_likelihood)

    def values(z):
        rate, *others = expit(z)
        return [1e-4 * 1e4**rate, *(np.multiply(others, [20, 10, 10, 0.5]) - [0, 5, 5, 0])]

    best = optimize.minimize(lambda z: z @ z / 6.5 - lapsing(trials, *values(z)).sum(), [2, -2, 0, 0, 0])
    assert row[names].tolist() == pytest.approx(values(best.x), rel=0.02, abs=0.005)


def test_an_interpolated_learner_has_the_likelihood_of_the_learner_itself():
    study = loaded(raters(0, "hierarchical", subjects=1, lapses=0))
    row = conflearn.fit(study, "hierarchical", **ONCE).iloc[0]
    held = study.models["hierarchical"].learner.fixing("held", p_change=row.p_change)
    assert conflearn.fit(study, held, **ONCE).log_likelihood.item() == pytest.approx(
        row.log_likelihood, abs=0.02
    )


@pytest.mark.slow
def test_a_learner_fits_at_least_as_well_as_one_that_it_contains():
    fits = conflearn.fit(
        loaded(raters(1, "delta", 4), config=QUICK),
        ["constant", "delta", "ritz_pid", "pearce_hall_1980"],
        response_model="scaled",
        **ONCE,
    )
    heights = fits.pivot(index="subject", columns="model", values="log_likelihood")
    assert (heights.delta > heights.constant - 0.5).all()
    # Pearce and Hall's rule is a delta rule only at the end of a range, from which the prior keeps it.
    assert (heights.ritz_pid > heights.delta - 1.5).all() and (
        heights.pearce_hall_1980 > heights.delta - 4
    ).all()


def test_any_learner_works_with_any_response_model():
    plan = {"design": {"blocks": 2, "stimuli": 60, "question_interval": 2, "question_jitter": 0}}
    config = plan | {"fits": {"grid_points": 7, "candidates": 8, "starts": 1}}
    study = conflearn.simulate(subjects=2, response_model="lapsing", config=config).of_subjects(["1"])
    learners = chosen_observers(study, [*study.models.every(), "pid", "pearce_hall"])
    for model in ("scaled", "log_odds", "sticky", "bounded", "lapsing"):
        fits = own_fits(study, learners, chosen_response_models(study, None, model), brief=True)
        fitted = [name for name, each in learners.items() if model != "bounded" or each.has_confidence]
        assert set(fitted) <= set(fits.model) and np.isfinite(fits[["bic", "mse"]]).all(axis=None)


def test_a_plain_fit_has_response_models_and_least_squares_is_on_request():
    study = conflearn.simulate(subjects=2, response_model="surprise", config=QUICK)
    usual = conflearn.fit(study, "flat", **ONCE)
    assert usual.response_model.tolist() == ["scaled", "bounded", "surprise"] * 2
    assert usual.log_evidence.notna().all() and set(usual.method) == {"maximum a posteriori"}
    named = conflearn.fit(study, "flat", response_model=["identity", "linear", "log_linear"])
    assert named.cv_mse.notna().all() and set(named.method) == {"least squares"} and len(named) == 6


@pytest.mark.slow
def test_a_rate_nears_1_with_a_response_model_and_any_range_can_be_set(chosen):
    staying = chosen.assign(choice=chosen.stimulus)

    def fitted(model, **ranges):
        return conflearn.fit(
            loaded(staying, CHOICE_TASK, ranges=ranges, config=QUICK), "delta", response_model=model, **ONCE
        )

    noisy = staying.assign(
        estimate=np.where(staying.stimulus == "A", 0.8, 0.2) + np.resize([0.01, 0, -0.01], len(staying))
    ).drop(columns="choice")
    study = loaded(noisy, CHOICE_TASK, config=QUICK)
    assert conflearn.fit(study, "delta", response_model="scaled", **ONCE).rate.min() > 0.99
    assert fitted("logistic").rate.max() <= 0.9
    narrow = fitted("lapsing", delta={"rate": [0.01, 0.3]}, lapsing={"slope": [0, 2]})
    assert narrow[["rate", "choice_slope"]].values.ravel() == pytest.approx([0.3, 2] * 2, rel=0.05)
    assert narrow.at_bound.all()
    assert fitted("logistic", delta={"rate": [0.01, 0.3]}).rate.tolist() == pytest.approx([0.3] * 2, rel=1e-2)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"ranges": {"detla": {"rate": [0.1, 1]}}}, "ranges.detla.*did you mean 'delta'"),
        ({"ranges": {"delta": {"rat": [0.1, 1]}}}, "ranges.delta.*did you mean 'rate'"),
        ({"ranges": {"delta": {"rate": [0.1, 2]}}}, "rate must be from 0 to 1"),
        ({"ranges": {"delta": {"rate": [0, 1]}}}, "ranges.delta.*low > 0"),
        ({"ranges": {"lapsing": {"lapse": [0, 2]}}}, "ranges.lapsing.*lapse must be from 0 to 1"),
        ({"response_models": {"choice": "lapsng"}}, "response_models.choice.*did you mean 'lapsing'"),
        ({"response_models": {"choice": "scaled"}}, "scaled is a model of estimate, and not of choice"),
    ],
)
def test_mistakes_in_the_descriptor_are_named(chosen, keys, message):
    with pytest.raises(ValueError, match=message):
        conflearn.fit(loaded(chosen, CHOICE_TASK, **keys), "delta", response_model="auto", **ONCE)


def test_a_condition_keeps_the_previous_response_of_any_other():
    rng, trials = np.random.default_rng(0), choosers(0, "delta", lambda belief: belief, subjects=2)
    cue = np.resize(["copy", "free"], len(trials))[::-1]
    copies = (cue == "copy") & (rng.random(len(trials)) < 0.9)
    trials = trials.assign(cue=cue, choice=trials.choice.mask(copies, trials.choice.shift()))
    fits = conflearn.fit(
        loaded(trials, CHOICE_TASK, conditions={"cue": "cue"}, config=QUICK),
        "delta",
        response_model="lapsing",
        by="cue",
        **ONCE,
    )
    pulls = fits.groupby("cue").choice_perseveration.mean()
    assert pulls["copy"] > 2 and abs(pulls["free"]) < 0.5 and set(fits.n) == {200}


def test_a_notebooks_learner_is_fitted_again_as_itself_and_its_fits_can_be_saved(chosen):
    @conflearn.learner(rate=Parameter(0.7, 0.9))
    def delta(stimuli, rate):
        return conflearn.observe(stimuli, "delta", "frequency", rate=rate).estimate

    study = loaded(chosen, CHOICE_TASK, config=QUICK)
    fits = conflearn.fit(study, delta, **ONCE)
    joined = pickle.loads(pickle.dumps(pd.concat([conflearn.fit(study, "flat", **ONCE), fits])))
    table = conflearn.subject_table(study, fits=joined)
    assert table["fit.delta.rate"].min() >= 0.7 and "fit.delta.choice_lapse" in table
    assert (
        conflearn.simulate(study, "delta", fits=joined).models["delta"].learner.parameters["rate"].low == 0.7
    )
    with pytest.raises(ValueError, match="your own delta, and only the built-in one is at hand"):
        conflearn.simulate(study, fits=pd.DataFrame(fits))
