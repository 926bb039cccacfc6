"""Each response model's sampler draws from its own likelihood, and that likelihood is the one described."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit, logit, softmax

import conflearn
from conflearn import Parameter
from conflearn.outcomes.real import RealValue
from conflearn.outcomes.symbols import Symbols
from conflearn.responses.observations import Belief, Responses
from conflearn.responses.registry import BUILT_IN
from conflearn.responses.scale import Scale

LENGTH = 3  # of a block
ESTIMATES, CONFIDENCES = np.array([0.85, 0.3, 0.6]), np.array([2.0, 3.5, 3.0])
THREE = np.array([[0.6, 0.1, 0.3], [0.3, 0.2, 0.5], [0.1, 0.7, 0.2]])


@conflearn.response_model("choice", slope=Parameter(0.1, 30, log=True), habit=Parameter(-5, 5))
def habitual(estimate, previous, slope, habit):
    return expit(slope * (2 * estimate - 1) + habit * (2 * previous - 1))


@conflearn.response_model("estimate", inertia=Parameter(0, 1))
def sluggish(estimate, previous, inertia):
    return inertia * previous + (1 - inertia) * estimate


SLIDER = {"noise": 0.2, "tails": 0.3, "autocorrelation": 0.4, "lapse": 0.1}
CASES = {
    "identity": {"noise": 0.2, "autocorrelation": 0.4},
    "scaled": SLIDER | {"gain": 0.8, "bias": 0.1},
    "log_odds": SLIDER | {"gain": 0.8, "bias": 0.3, "noise": 1.5},
    "sticky": SLIDER
    | {"gain": 0.9, "bias": 0.05, "growth": 0.3, "floor": 0.3, "threshold": 0.4, "reach": 0.7},
    "sluggish": SLIDER | {"inertia": 0.4},
    "linear": {"level": 0.6, "weight": 0.1, "noise": 0.2, "autocorrelation": 0.4},
    "bounded": SLIDER
    | {"level": 0.3, "weight": 0.6, "extremity": 0.8, "noise": 1.5, "width_3": 2, "width_4": 0.6},
    "logistic": {"slope": 1.2, "bias": 0.3, "bias_2": -0.4},
    "lapsing": {"slope": 1.2, "bias": 0.3, "bias_2": -0.4, "perseveration": 0.8, "lapse": 0.15},
    "softmax": {"slope": 3, "bias": 0.3, "bias_2": -0.4, "perseveration": 0.8, "lapse": 0.15},
    "leading": SLIDER
    | {"level": 0.3, "weight": 0.6, "lead": 0.8, "noise": 1.5, "width_3": 2, "width_4": 0.6},
    "habitual": {"slope": 2, "habit": 0.7},
    "surprise": {"level": -0.7, "slope": 0.2, "noise": 0.3, "tails": 0.1, "autocorrelation": 0.4},
    "log_linear": {"level": -0.7, "slope": 0.2, "noise": 0.3, "autocorrelation": 0.4},
}
MODELS = BUILT_IN | {"habitual": habitual, "sluggish": sluggish}
RATINGS = [name for name in CASES if MODELS[name].response in ("estimate", "confidence")]
CHOICES = [("logistic", 2), ("logistic", 3), ("lapsing", 2), ("lapsing", 3), ("habitual", 2)]
CHOICES += [("softmax", 2), ("softmax", 3)]


CONTINUOUS = Scale()


def blank(name, blocks, scale=CONTINUOUS, symbols=2):
    count = blocks * LENGTH
    rows = np.arange(count)
    responses = Responses(
        MODELS[name].response,
        "s1",
        rows,
        np.full(count, np.nan),
        rows // LENGTH,
        np.ones(count, bool),
        rows % LENGTH % 2,
        Symbols(symbols),
        scale,
        own_choices=rows % LENGTH % 2 * 1.0,
    )
    probabilities = np.tile(THREE, blocks).T[..., None] if symbols > 2 else None
    return responses, Belief(
        np.tile(ESTIMATES, blocks)[:, None],
        np.tile(CONFIDENCES, blocks)[:, None],
        probabilities,
        probabilities,
    )


def sampled(name, responses, belief, noise=1):
    values = {
        key: np.full((len(responses), 1), float(value))
        for key, value in CASES[name].items()
        if key in MODELS[name].parameters_for(responses)
    }
    return replace(
        responses, values=MODELS[name].sample(responses, belief, values, np.random.default_rng(0), noise)
    )


def by_block(name, responses, belief, **changes):
    known = MODELS[name].parameters_for(responses)
    values = {
        key: np.array([[float(value)]]) for key, value in (CASES[name] | changes).items() if key in known
    }
    return np.log(MODELS[name].likelihood(responses, belief, values)).reshape(-1, LENGTH).sum(axis=1)


def test_every_built_in_model_is_tried():
    assert set(BUILT_IN) <= set(CASES)


@pytest.mark.parametrize(
    ("name", "steps", "symbols"),
    [*itertools.product(RATINGS, [2, 5], [2]), *((name, symbols, symbols) for name, symbols in CHOICES)],
)
def test_every_possible_block_comes_as_often_as_its_likelihood_says(name, steps, symbols):
    scale = Scale.of_steps(steps)
    levels = range(symbols) if MODELS[name].response == "choice" else scale.levels
    patterns = np.array(list(itertools.product(levels, repeat=LENGTH)), dtype=float)
    every, belief = blank(name, len(patterns), scale, symbols)
    chances = np.exp(by_block(name, replace(every, values=patterns.ravel()), belief))
    drawn = sampled(name, *blank(name, 6000, scale, symbols)).values.reshape(-1, 1, LENGTH)
    counts = (drawn == patterns).all(axis=2).sum(axis=0)
    if name == "sticky":  # it takes a block's first rating as given
        chances *= np.mean(drawn[..., 0] == patterns[:, 0], axis=0)
    assert chances.sum() == pytest.approx(1, abs=1e-6)
    groups = np.where(chances > 1e-3, np.arange(len(chances)), len(chances))  # the rare ones count together
    expected = np.bincount(groups, 6000 * chances / chances.sum())
    assert stats.chisquare(np.bincount(groups, counts)[expected > 0], expected[expected > 0]).pvalue > 1e-3


def worst_ratio(name, scale, noise=1, **changes):
    """Over a model's own samples, the likelihood under any other values has a mean of 1 against its own."""
    responses, belief = blank(name, 8000, scale)
    responses, distances = sampled(name, replace(responses, **changes), belief, noise), []
    for key in MODELS[name].parameters_for(responses):
        ratios = np.exp(
            by_block(name, responses, belief, **{key: 0.9 * CASES[name][key]})
            - by_block(name, responses, belief)
        )
        distances.append(abs(ratios.mean() - 1) / stats.sem(ratios))
    return max(distances)


@pytest.mark.parametrize(
    "scale", [Scale(), Scale((), 0.1, 0.9), Scale.of_steps(101)], ids=["whole", "narrow", "fine"]
)
@pytest.mark.parametrize("name", [*RATINGS, "surprise", "log_linear"])
def test_on_a_finer_scale_no_other_values_fit_the_samples_better(name, scale):
    assert worst_ratio(name, scale) < 4 < worst_ratio(name, scale, noise=1.3)


@pytest.mark.parametrize("name", ["scaled", "sticky", "sluggish"])
def test_nor_do_they_on_a_circle(name):
    circle = {"outcome": RealValue.of(12, None, 360)}
    assert worst_ratio(name, CONTINUOUS, **circle) < 4 < worst_ratio(name, CONTINUOUS, 1.3, **circle)


@pytest.mark.parametrize("name", CASES)
def test_values_that_differ_by_cell_hold_on_their_own_responses(name):
    """Here each block is a cell, so that the cells' likelihoods can be worked out apart."""
    responses, belief = blank(name, 2, Scale.of_steps(5))
    responses, model = replace(sampled(name, responses, belief), cell=responses.block), MODELS[name]
    factors = np.repeat([[1.0], [0.7]], LENGTH, axis=0)
    values = {key: CASES[name][key] * factors for key in model.parameters_for(responses)}
    changed = {key: 0.7 * value for key, value in CASES[name].items()}
    apart = [by_block(name, replace(responses, cell=None), belief, **changes) for changes in ({}, changed)]
    together = np.log(model.likelihood(responses, belief, values)).reshape(2, LENGTH).sum(axis=1)
    assert together == pytest.approx(np.diag(apart))


def test_the_scaled_likelihood_is_a_censored_autoregression_with_lapses():
    responses, belief = blank("scaled", 1)
    given = np.array([1.0, 0.42, 0.7])
    mean, fresh = 0.6 + 0.8 * (ESTIMATES - 0.5), 0.2 * np.sqrt(1 - 0.4**2)
    expected = np.array([0.1 * 0.005, 0.1, 0.1])
    for share, noise in ((0.9 * 0.7, stats.norm()), (0.9 * 0.3, stats.t(2))):
        expected += share * np.array(
            [
                noise.sf((0.995 - mean[0]) / 0.2),
                noise.pdf((0.42 - mean[1] - 0.4 * (0.9975 - mean[0])) / fresh) / fresh,
                noise.pdf((0.7 - mean[2] - 0.4 * (0.42 - mean[1])) / fresh) / fresh,
            ]
        )
    assert by_block("scaled", replace(responses, values=given), belief) == pytest.approx(
        np.log(expected).sum(), abs=1e-4
    )


def test_the_lapsing_likelihood_is_a_softmax_with_a_pull_toward_the_last_choice():
    responses, belief = blank("lapsing", 1)
    scores = 1.2 * logit(ESTIMATES) + 0.3 + 0.8 * np.array([0, -1, 1])
    chance_of_a = 0.075 + 0.85 * softmax([scores, np.zeros(3)], axis=0)[0]
    expected = np.log([1 - chance_of_a[0], chance_of_a[1], chance_of_a[2]]).sum()
    assert by_block("lapsing", replace(responses, values=np.array([1.0, 0, 0])), belief) == pytest.approx(
        expected, abs=1e-4
    )


@pytest.mark.parametrize(
    ("ratings", "levels", "ends"),
    [
        (np.tile([0.0, 1.0], 20), 2, (0, 1)),
        (np.tile([1, 2, 4, 6], 20) / 6, 4, (1 / 6, 1)),
        (np.linspace(0.03, 0.9, 300).round(2), 101, (0, 1)),
        (np.linspace(0, 1, 997).clip(0.1, 0.9), 0, (0.1, 0.9)),
        (np.sqrt(np.linspace(0.1, 0.9, 15)), 0, (0, 1)),
    ],
)
def test_a_scale_is_read_off_the_ratings(ratings, levels, ends):
    scale = Scale.of_ratings(ratings)
    assert len(scale.levels) == levels and (scale.low, scale.high) == pytest.approx(ends)
