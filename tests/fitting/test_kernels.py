"""What makes fits fast, against what is slow and obvious."""

import loops
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, stats
from studies import CONFIG

from conflearn.fitting.interpolation import interpolant
from conflearn.fitting.mixture import DEGREES, Gaussians, Normal, draw_particles
from conflearn.fitting.optimiser import Tolerances, descend
from conflearn.fitting.space import Space
from conflearn.models import elementary
from conflearn.models.observer import Observer
from conflearn.papers.ccn2025.folds import MODELS

OBSERVERS = {name: each for name, each in MODELS.items() if hasattr(loops, name)}
OBSERVERS |= {name: Observer.of(name, "frequency") for name in ("flat", "window")}


@pytest.mark.parametrize("name", OBSERVERS)
def test_a_sweep_of_many_settings_equals_a_plain_loop_for_each(name):
    rng, observer = np.random.default_rng(0), OBSERVERS[name]
    stimuli, first = (
        (rng.random(150) < np.repeat([0.2, 0.8, 0.4], 50)).astype(np.int8),
        np.arange(150) % 90 == 0,
    )
    space, rows = Space.of(observer, CONFIG), np.arange(1, 150, 2)
    settings = space.settings(rng.uniform(*space.bounds, (19, len(space.names))))
    (swept,) = observer.sweep(stimuli, first, [("estimate", rows)])(settings)
    blocks = [(1.0 - each).tolist() for each in (stimuli[:90], stimuli[90:])]
    looped = np.transpose(
        [
            np.concatenate([getattr(loops, name)(block, *point) for block in blocks])[rows]
            for point in np.transpose(list(settings.values())).tolist()
        ]
    )
    defined = np.isfinite(looped).all(axis=0)
    assert defined.sum() > 9 and np.isnan(swept[:, ~defined]).any(axis=0).all()
    assert_allclose(swept[:, defined], looped[:, defined], atol=1e-9)


def test_exp_and_log_equal_the_c_librarys():
    x = np.r_[0, np.random.default_rng(0).uniform(-700, 700, 2000), np.linspace(-2, 2, 2000)]
    assert_allclose([elementary.exp(each) for each in x], np.exp(x), rtol=1e-15)
    assert_allclose([elementary.log(each) for each in np.exp(x)], np.log(np.exp(x)), rtol=1e-15, atol=1e-16)
    assert np.isnan(elementary.exp(np.nan))


def test_the_descent_finds_what_scipy_finds_inside_the_range_and_on_its_ends():
    rng = np.random.default_rng(1)
    centres, mixing = rng.uniform(-0.3, 1.3, (12, 3)), rng.normal(size=(12, 3, 3))

    def error(x, problem):
        return 1 + np.log1p(((x - centres[problem]) @ mixing[problem]) ** 2).sum(axis=-1)

    def errors_at(shares, problems):
        return np.array([error(x, problem) for x, problem in zip(shares, problems, strict=True)])

    found, errors = descend(
        errors_at, np.full((12, 3), 0.5), np.arange(12), Tolerances(1e-5, 0.1, 0.03, True)
    )
    polished = [optimize.minimize(error, x, args=k, bounds=[(0, 1)] * 3).fun for k, x in enumerate(found)]
    assert_allclose(errors, polished, rtol=1e-4)
    assert ((found < 1e-4) | (found > 1 - 1e-4)).any()


def test_a_start_at_the_edge_of_where_the_errors_are_defined_is_not_lost():
    def errors_at(shares, problems):
        return np.where(shares[..., 0] < 0.5 + 1e-9, 2 - shares[..., 0], np.inf)

    found, errors = descend(errors_at, np.array([[0.5]]), np.arange(1), Tolerances(1e-5, 0.1, 0.03, True))
    assert_allclose([found[0, 0], errors[0]], [0.5, 1.5])


@pytest.mark.parametrize("axes", [1, 2])
def test_an_interpolant_gives_a_smooth_function_and_refuses_a_rough_one(axes):
    def smooth(shares):
        return {"estimate": np.array([np.exp(-3 * shares.sum(axis=0)), 1 / (1 + 4 * shares[0] * shares[-1])])}

    shares = np.random.default_rng(0).random((axes, 50))
    assert_allclose(
        interpolant(smooth, axes, 2).at(shares)["estimate"], smooth(shares)["estimate"], atol=2e-5
    )
    assert interpolant(lambda shares: {"estimate": 1.0 * (shares[:1] > 0.3)}, axes, 1) is None


def test_particles_have_the_density_of_a_mixture_of_t_distributions():
    rng, wide = np.random.default_rng(0), Normal(np.zeros(3), np.full(3, 3.0))
    roots = 0.3 * rng.normal(size=(2, 3, 3))
    factors = Gaussians(
        np.array([0.7, 0.3]), rng.normal(size=(2, 3)), roots @ roots.swapaxes(1, 2)
    ).divided_by(wide)
    priors, present = (
        Normal(rng.normal(size=(1, 1, 2, 3)), rng.uniform(0.5, 2, (1, 1, 2, 3))),
        np.ones((1, 1, 3)),
    )
    points, log_ratio = draw_particles(factors, np.array([0, 2]), priors, 20_000, rng, present)
    assert_allclose(points[0, 0, 0, 0], 1)
    for candidate in range(2):
        prior, own = Normal(*(part[0, 0, candidate] for part in priors)), points[0, 0, candidate]
        mixture = factors.times(prior)
        density = sum(
            w * stats.multivariate_t(c, s, DEGREES).pdf(own) for w, c, s in zip(*mixture, strict=True)
        )
        expected = stats.norm.logpdf(own, *prior).sum(axis=1) - np.log(density)
        assert_allclose(log_ratio[0, 0, candidate], expected, atol=1e-6)
        assert_allclose(own.mean(axis=0), mixture.merged().centres[0], atol=0.03)
