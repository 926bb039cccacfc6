import numpy as np
import pytest
import twins
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage, stats

import conflearn
from conflearn.models.changes.chunks import ChunkPosterior
from conflearn.models.changes.detections import detect_changes, patches_at, samples_since
from conflearn.models.changes.metrics import confidence_metrics, midpoints
from conflearn.papers.meyniel2015 import gibbs
from conflearn.papers.meyniel2015.forward_backward import grid_change_probability
from conflearn.statistic import FREQUENCY, STATISTICS, TRANSITIONS

BLOCK = (np.random.default_rng(5).random(90) < np.repeat([0.15, 0.85, 0.4], 30)).astype(np.int8)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("statistic", ["transitions", "frequency"])
def test_change_map_and_chunk_length_equal_enumeration(statistic, seed):
    rng = np.random.default_rng(seed)
    stimuli, p_change, window = rng.integers(0, 2, 9).tolist(), rng.uniform(0.01, 0.5), seed // 2
    prior_range, transitions = ((0.1, 0.8) if seed % 2 else (0.0, 1.0)), statistic == "transitions"
    got = conflearn.change_probability(
        stimuli, p_change, window, statistic=statistic, prior_range=prior_range
    )
    mean, variance = ChunkPosterior.infer(
        np.int8(stimuli), STATISTICS[statistic], p_change, prior_range
    ).length_moments()
    for t in range(len(stimuli)):
        changes, starts, weights = zip(
            *twins.partitions(stimuli[: t + 1], p_change, transitions, prior_range), strict=True
        )
        near = [[any(abs(c - k) <= window for c in each) for k in range(t + 1)] for each in changes]
        assert_allclose(got[t, : t + 1], np.average(near, weights=weights, axis=0), atol=1e-10, rtol=0)
        assert np.isnan(got[t, t + 1 :]).all()
        lengths = t + 1 - np.array(starts)
        assert mean[t] == pytest.approx(np.average(lengths, weights=weights), abs=1e-10)
        assert variance[t] == pytest.approx(np.average((lengths - mean[t]) ** 2, weights=weights), abs=1e-10)


def test_gibbs_converges_to_the_exact_posterior():
    exact, trace = conflearn.change_probability(BLOCK)[-1], conflearn.observe(BLOCK)
    errors = []
    for sweeps in (200, 100_000):
        samples = gibbs.sample_partitions(BLOCK, 1 / 75, sweeps, 20, np.random.default_rng(0))
        errors.append(np.abs(gibbs.sampled_change_probability(samples, 5) - exact).max())
    assert errors[1] < min(0.02, errors[0] / 4)
    assert_allclose(gibbs.final_belief(BLOCK, samples), [trace.estimate[-1], trace.confidence[-1]], atol=0.02)


@pytest.mark.parametrize("window", [0, 5])
def test_the_grid_converges_to_the_exact_posterior(window):
    exact = conflearn.change_probability(BLOCK, window=window)[-1]
    errors = [np.abs(grid_change_probability(BLOCK, 1 / 75, window, n) - exact).max() for n in (20, 80, 320)]
    assert errors[2] < errors[1] / 2 < errors[0] / 4
    assert errors[2] < 0.01


@pytest.mark.parametrize("prior_range", [(0.0, 1.0), (0.1, 0.9)])
@pytest.mark.parametrize("statistic", ["transitions", "frequency"])
def test_densities_have_the_traces_moments(statistic, prior_range):
    transitions = statistic == "transitions"
    posterior = ChunkPosterior.infer(BLOCK, STATISTICS[statistic], 1 / 75, prior_range)
    trace = conflearn.observe(BLOCK, statistic=statistic, prior_range=prior_range)
    theta = midpoints(prior_range, 4000)
    density = posterior.densities(np.arange(90), BLOCK * transitions, theta)
    assert_allclose(density @ theta * (theta[1] - theta[0]), trace.estimate, atol=1e-5)
    assert_allclose(np.log(confidence_metrics(posterior, np.arange(90))[:, 0]), trace.confidence, atol=2e-3)


def test_joint_density_has_the_traces_means():
    theta, trace = midpoints((0, 1), 200), conflearn.observe(BLOCK)
    joint = ChunkPosterior.infer(BLOCK, TRANSITIONS, 1 / 75, (0.0, 1.0)).joint_density(50, theta)
    means = [joint.sum(axis=1) @ theta, joint.sum(axis=0) @ theta]
    assert_allclose(means, [trace.p_a_given_a[50], trace.p_a_given_b[50]], atol=1e-3)


def test_metrics_of_a_single_beta_equal_scipys():
    posterior = ChunkPosterior.infer(np.int8([0] * 6 + [1] * 3), FREQUENCY, 0.0, (0.0, 1.0))
    beta = stats.beta(7, 4)
    expected = [1 / beta.var(), beta.pdf(beta.mean()), beta.pdf(6 / 9), -beta.entropy()]
    assert_allclose(confidence_metrics(posterior, np.array([8]))[0], expected, rtol=1e-4)


@pytest.mark.parametrize("threshold", [0.1, 0.25, 0.6])
def test_patches_equal_scipys_connected_components(threshold):
    change_map = conflearn.change_probability(BLOCK)
    labels, count = ndimage.label(change_map >= threshold)
    found = detect_changes(change_map, threshold, 0)
    assert sorted(labels[found[:, 0], found[:, 1]]) == list(range(1, count + 1))
    assert sorted(found[:, 0]) == sorted(rows.start for rows, _ in ndimage.find_objects(labels))


@pytest.mark.parametrize("seed", range(4))
def test_patches_at_many_thresholds_equal_scipys_at_each(seed):
    ragged = np.tril(np.random.default_rng(seed).random((60, 60)))
    for threshold, found in patches_at(ragged, [0.7, 0.1, 0.4, 0.5, 1.5]).items():
        labels, count = ndimage.label(ragged >= threshold)
        assert labels[found[:, 0], found[:, 1]].tolist() == list(range(1, count + 1))
        assert found[:, 0].tolist() == [rows.start for rows, _ in ndimage.find_objects(labels)]


@pytest.mark.parametrize("window", [0, 5, 120])
def test_a_long_change_map_equals_one_that_is_made_row_by_row(window):
    stimuli = np.tile(BLOCK, 3)
    posterior, position = ChunkPosterior.infer(stimuli, TRANSITIONS, 1 / 75, (0.0, 1.0)), np.arange(270)
    expected, given_start = np.zeros((2, 270, 270))
    for t in range(2, 270):
        given_start[t] = np.where(position + window < t, expected[t - 1], abs(position - t) <= window)
        expected[t] = posterior.starts[t] @ given_start
    assert_allclose(np.tril(posterior.change_map(window)), np.tril(expected), atol=1e-12)


def test_fragments_of_one_change_are_merged():
    change_map = np.zeros((40, 40))
    change_map[12, 10] = change_map[15, 12] = change_map[35, 30] = 1
    assert_array_equal(detect_changes(change_map, 0.5, 10), [[12, 10], [35, 30]])


def test_samples_restart_only_once_a_change_is_detected():
    stimuli, detection = np.int8([0, 0, 0, 1, 0, 0, 0]), np.array([[5, 3]])
    assert samples_since(stimuli, TRANSITIONS, detection).tolist() == [0, 1, 2, 0, 3, 2, 3]
    assert samples_since(stimuli, FREQUENCY, detection).tolist() == [1, 2, 3, 4, 5, 3, 4]


def test_a_block_too_long_for_the_map_is_refused():
    with pytest.raises(ValueError, match="limited to 5000"):
        conflearn.change_probability(np.zeros(5001, int))
