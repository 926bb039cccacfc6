import itertools

import loops
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import conflearn
from conflearn.models.registry import find_learner
from conflearn.plugins import COMPARED_LEARNERS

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


PUBLISHED = {"ritz_pid": [0.3, 0.05, 0.1, 0.8], "pearce_hall_1980": [0.3, 0.05], "two_state": [0.8, 0.04]}
STIMULI = np.where(np.random.default_rng(0).random(120) < np.repeat([0.2, 0.95, 0.5], 40), "A", "B")


def values(name):
    return dict(zip(find_learner(name).parameters, (SETTINGS | PUBLISHED)[name], strict=True))


@pytest.mark.parametrize("name", ["ritz_pid", "pearce_hall_1980"])
def test_a_published_form_equals_its_plain_loop(name):
    expected = getattr(loops, name)((STIMULI == "A").astype(float).tolist(), *PUBLISHED[name])
    assert_allclose(conflearn.observe(STIMULI, name, "frequency", **values(name)).estimate, expected)


def test_the_published_forms_contain_the_delta_rule():
    delta = conflearn.observe(STIMULI, "delta", rate=0.2).estimate
    alone = {"proportional": 0.2, "integral": 0, "derivative": 0, "memory": 0.5}
    assert_allclose(conflearn.observe(STIMULI, "ritz_pid", **alone).estimate, delta)
    assert_allclose(conflearn.observe(STIMULI, "pearce_hall_1980", rate=0.2, weight=0).estimate, delta)


def test_the_two_state_observer_equals_a_sum_over_every_path_of_states():
    is_a = STIMULI[36:46] == "A"
    paths = np.array(list(itertools.product([0.8, 0.2], repeat=len(is_a))))
    switches = (np.diff(paths) != 0).sum(axis=1)
    weights = 0.04**switches * 0.96 ** (len(is_a) - 1 - switches) * np.where(is_a, paths, 1 - paths).prod(1)
    mean = np.average(paths[:, -1], weights=weights)
    variance = np.average((paths[:, -1] - mean) ** 2, weights=weights)
    trace = conflearn.observe(STIMULI[36:46], "two_state", "frequency", **values("two_state"))
    assert_allclose([trace.estimate[-1], trace.confidence[-1]], [mean, -np.log(variance)])


def test_the_constant_learner_gives_chance():
    assert conflearn.observe("AAB", "constant").estimate.tolist() == [0.5] * 3
    assert_allclose(conflearn.observe("AAC", "constant", symbols="ABC").surprise, np.log(3))


@pytest.mark.parametrize("name", COMPARED_LEARNERS)
def test_every_published_form_is_sound_and_symmetric(name):
    assert "passed" in conflearn.check_learner(name)


def test_the_benchmarks_pid_depends_on_which_stimulus_is_called_a():
    with pytest.raises(ValueError, match="depends on which stimulus is called A.*symmetric=False"):
        conflearn.check_learner("pid")
    assert "passed" in conflearn.check_learner("pid", symmetric=False)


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
    assert conflearn.fit(study, name, response_model="identity", cross_validate=False).mse.max() < 1e-8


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
