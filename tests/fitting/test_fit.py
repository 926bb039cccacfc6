"""Fits by least squares, which is the papers' method."""

import numpy as np
import pandas as pd
import pytest
from learners import anchored, slow_counter
from scipy import optimize, stats

import conflearn
from conflearn import Parameter

SHORT = {"design": {"blocks": 3, "stimuli": 100, "question_interval": 4, "question_jitter": 1}}
PLAIN = {"estimate": "identity", "confidence": "linear"}
FREQUENCY = {"statistic": "frequency", "p_change": 0.03}


@pytest.fixture(scope="module")
def study():
    return conflearn.simulate(
        model=anchored, task=FREQUENCY, subjects=2, config=SHORT, parameters={"rate": 0.15, "anchor": 0.2}
    )


def errors(trials, model, response, train, **values):
    """Residuals on every question, by `observe` and numpy alone."""
    blocks = trials.groupby("block", sort=False).stimulus
    x = np.concatenate(
        [getattr(conflearn.observe(s, model, "frequency", **values), response) for _, s in blocks]
    )
    asked = trials[response].notna().to_numpy()
    if response == "confidence":
        x = np.polyval(np.polyfit(x[asked & train], trials[response][asked & train], 1), x)
    return trials[response] - x


@pytest.mark.parametrize(
    ("model", "response", "ranges"),
    [
        (anchored, "estimate", {"rate": (0.001, 0.9), "anchor": (0, 1)}),
        ("flat", "estimate", {"leak": (1, 1000)}),
        ("flat", "confidence", {"leak": (1, 1000)}),
    ],
)
def test_the_fit_and_each_fold_equal_an_independent_global_search(study, model, response, ranges):
    trials = study.trials.query("subject == '1'").reset_index(drop=True)
    logged = np.log(np.array(list(ranges.values())) + 1e-3)

    def best(train):
        def residuals(x):
            return errors(trials, model, response, train, **dict(zip(ranges, np.exp(x) - 1e-3, strict=True)))

        found = optimize.differential_evolution(
            lambda x: (residuals(x)[train] ** 2).mean(), logged, seed=0, popsize=6, x0=logged[:, 0] + 1e-6
        )
        return residuals(found.x) ** 2

    row = conflearn.fit(study, [model], response_model=PLAIN[response]).iloc[0]
    held_out = [best((trials.block != block).to_numpy())[trials.block == block] for block in "123"]
    assert row.mse == pytest.approx(best(np.ones(len(trials), bool)).mean(), rel=1e-5)
    assert row.cv_mse == pytest.approx(pd.concat(held_out).mean(), rel=1e-3)


def test_the_likelihood_is_that_of_an_autoregression_in_each_block(study):
    row = conflearn.fit(study, [anchored], response_model="identity").iloc[0]
    trials = study.trials.query("subject == '1'")
    residuals = errors(trials, anchored, "estimate", None, rate=row.rate, anchor=row.anchor).dropna()

    def surprise(x):
        rho, variance = np.tanh(x[0]), np.exp(x[1])
        lags = [abs(np.subtract.outer(*[np.arange(len(e))] * 2)) for _, e in residuals.groupby(trials.block)]
        blocks = zip(residuals.groupby(trials.block), lags, strict=True)
        return -sum(stats.multivariate_normal.logpdf(e, cov=variance * rho**lag) for (_, e), lag in blocks)

    assert row.log_likelihood == pytest.approx(-optimize.minimize(surprise, [0.1, -3]).fun, abs=1e-6)
    assert row.bic == pytest.approx(4 * np.log(len(residuals)) - 2 * row.log_likelihood)
    assert row.n == len(residuals)


@pytest.mark.parametrize("seed", range(4))
def test_the_search_finds_a_narrow_optimum_among_many(seed):
    @conflearn.learner(pitch=Parameter(0, 12), depth=Parameter(0, 1), level=Parameter(0.3, 0.7))
    def wave(stimuli, pitch, depth, level):
        return level + 0.3 * depth * np.sin(pitch * np.arange(len(stimuli)) / 15)

    truth = dict(
        zip(wave.parameters, np.random.default_rng(seed).uniform([1, 0.3, 0.4], [11, 1, 0.6]), strict=True)
    )
    study = conflearn.simulate(
        model=wave, task=FREQUENCY, subjects=2, noise=0, habits=False, config=SHORT, parameters=truth
    )
    fits = conflearn.fit(study, wave, response_model="identity")
    assert np.allclose(fits[list(truth)], list(truth.values()), atol=1e-3) and fits.cv_mse.max() < 1e-8


def test_an_optimum_past_the_range_is_flagged():
    study = conflearn.simulate(
        model="flat", subjects=2, noise=0, habits=False, config=SHORT, parameters={"leak": 0.3}
    )
    assert (
        conflearn.fit(study, "flat", response_model="identity")[["leak", "at_bound"]].values.tolist()
        == [[1, True]] * 2
    )


def test_only_a_learner_with_a_confidence_is_fitted_to_it(study):
    @conflearn.learner()
    def coin(stimuli):
        return [0.5] * len(stimuli)

    fits = conflearn.fit(study, [anchored, slow_counter, coin], response_model=PLAIN.values())
    assert fits.query("response == 'confidence'").model.unique().tolist() == ["slow_counter"]
    assert fits.query("model == 'coin'").cv_mse.tolist() == pytest.approx(
        fits.query("model == 'coin'").mse.tolist()
    )
    with pytest.raises(ValueError, match="no model gives a confidence"):
        conflearn.fit(study, [anchored], "confidence", response_model="linear")


def test_least_squares_names_no_winner(study):
    with pytest.raises(ValueError, match="gives no evidence to compare"):
        conflearn.compare(conflearn.fit(study, [anchored, "flat"], response_model="identity"))
