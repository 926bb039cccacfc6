"""No changes, and no prior count."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import conflearn

PRIORS = [{}, {"grid": 20}, {"prior_range": (0.1, 0.9)}, {"grid": 9, "prior_range": (0, 0.7)}]


@pytest.mark.parametrize("prior", PRIORS)
@pytest.mark.parametrize("statistic", ["transitions", "frequency"])
@pytest.mark.parametrize("model", ["hierarchical", "uncoupled"])
def test_no_changes_is_the_limit_of_rare_changes(model, statistic, prior):
    stimuli = (np.random.default_rng(0).random(300) < 0.3).astype(int)
    never, rarely = (
        conflearn.observe(stimuli, model, statistic, p_change, **prior).to_frame() for p_change in (0, 1e-30)
    )
    for trace in (never, rarely):  # the logarithm would magnify the rounding of a tiny variance
        trace.update(np.exp(-trace.filter(like="confidence")))
    pd.testing.assert_frame_equal(never, rarely, atol=1e-10, rtol=0)


@pytest.mark.parametrize("prior", [{}, {"grid": 3}, {"grid": 21}, {"prior_range": (0.1, 0.9)}])
def test_order_does_not_matter_without_changes(prior):
    trace = conflearn.observe(np.repeat([0, 1], 3000), statistic="frequency", p_change=0, **prior)
    assert trace.estimate[-1] == pytest.approx(0.5, abs=1e-12)


def test_a_long_unchanging_block_has_the_beta_posterior():
    stimuli = np.tile([0, 0, 1], 70_000)
    a, b = 140_001, 70_001
    for prior in ({}, {"prior_range": (0.1, 0.9)}):
        trace = conflearn.observe(stimuli, statistic="frequency", p_change=0, **prior)
        assert trace.estimate[-1] == pytest.approx(a / (a + b), abs=1e-12)
        assert np.exp(-trace.confidence[-1]) == pytest.approx(a * b / (a + b) ** 2 / (a + b + 1), rel=1e-8)


def test_a_context_keeps_a_prior_count_of_one_until_it_has_shown_both_stimuli():
    trace = conflearn.observe("AABA", "flat", "frequency", leak=np.inf, prior_count=0)
    assert_allclose(trace.estimate, [2 / 3, 3 / 4, 2 / 3, 3 / 4])


@pytest.mark.parametrize("leak", [0.01, 1, 20.3])
def test_no_prior_count_never_gives_certainty(leak):
    trace = conflearn.observe("AAABBA" + "A" * 3000 + "B", "flat", leak=leak, prior_count=0)
    assert np.isfinite(trace.to_frame().drop(columns="stimulus")).all(axis=None)
