import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import conflearn
from conflearn.models.registry import find_learner

# The settings of the reference traces, in the order of each learner's parameters.
SETTINGS = {
    "delta": [0.1],
    "pearce_hall": [0.3, 0.05],
    "reduced_bayes": [0.02, 0.5],
    "mixture": [4, 12, 0.02, 2],
    "vkf": [0.2, 0.1, 0.3],
    "hgf": [0.5, 1, -3],
    "pid": [0.3, 0.2, 0.1, 0.95],
}


def values(name):
    return dict(zip(find_learner(name).parameters, SETTINGS[name], strict=True))


@pytest.mark.parametrize("name", SETTINGS)
def test_matches_the_benchmarks_own_code(name, shared):
    reference = pd.read_csv(shared("reference/learner_traces.tsv"), sep="\t").dropna(subset=name)
    trace = conflearn.observe(reference.stimulus, name, "frequency", **values(name))
    assert len(reference) > 100
    assert_allclose(trace.estimate, reference[name], atol=1e-9, rtol=0)


@pytest.mark.parametrize("name", SETTINGS)
def test_a_fit_is_as_good_as_the_parameters_that_made_the_estimates(name):
    config = {"design": {"blocks": 2, "stimuli": 150, "question_interval": 3, "question_jitter": 0}}
    study = conflearn.simulate(
        model=name, subjects=2, noise=0, habits=False, config=config, parameters=values(name)
    )
    assert conflearn.fit(study, name, "estimate", cross_validate=False).mse.max() < 1e-8


def test_confidence_where_it_has_a_closed_form():
    stimuli = "ABAABAAA"
    counting = conflearn.observe(stimuli, "reduced_bayes", "frequency", p_change=0)
    assert_allclose(counting.confidence[-1], -np.log(stats.beta(6.5, 2.5).var()))
    one_node = conflearn.observe(stimuli, "mixture", "frequency", **values("mixture") | {"p_change": 1})
    m = one_node.estimate[-1]
    assert_allclose(one_node.confidence[-1], -np.log(stats.beta(3 * m, 3 * (1 - m)).var()))
    for name, variance in (("vkf", 0.4 * 0.1 / 0.5), ("hgf", 1 / (1 / (0.1 + np.exp(-2)) + 0.25))):
        trace = conflearn.observe("A", name, "frequency", **values(name))
        assert_allclose(np.exp(-trace.confidence), (trace.estimate * (1 - trace.estimate)) ** 2 * variance)


def test_the_hgf_says_where_it_is_undefined():
    with pytest.raises(ValueError, match=r"hgf\(meta_volatility=10.*undefined from index \d+.*precision"):
        conflearn.observe(
            "A" * 40 + "B" * 40, "hgf", "frequency", meta_volatility=10, coupling=1, tonic_volatility=-3
        )
