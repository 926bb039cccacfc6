import numpy as np
import pandas as pd
import pytest
import twins
from numpy.testing import assert_allclose

import conflearn
from conflearn.models.observer import Observer


def changing_sequence(rng, chunks, length):
    return (rng.random(chunks * length) < np.repeat(rng.uniform(0.1, 0.9, chunks), length)).astype(int)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("statistic", ["transitions", "frequency"])
@pytest.mark.parametrize("model", ["hierarchical", "uncoupled"])
def test_exact_observers_equal_enumeration(model, statistic, seed):
    rng = np.random.default_rng(seed)
    stimuli, p_change = rng.integers(0, 2, 8).tolist(), rng.uniform(0.01, 0.6)
    prior_range = (rng.uniform(0, 0.3), rng.uniform(0.6, 1)) if seed % 2 else (0, 1)
    lookahead, transitions = seed % 4 > 1, statistic == "transitions"
    trace = conflearn.observe(
        stimuli, model, statistic, p_change, prior_range=prior_range, lookahead=lookahead
    )
    for t in range(len(stimuli)):
        relevant = stimuli[t] if transitions else 0
        own, other = (
            twins.enumerate_belief(
                stimuli[: t + 1],
                c,
                p_change,
                transitions,
                prior_range,
                (c,) if model == "uncoupled" else (0, 1),
                lookahead,
            )
            for c in (relevant, 1 - relevant)
        )
        evidence = own[2] * (other[2] if model == "uncoupled" else 1) * (0.5 if transitions else 1)
        got = [trace.estimate[t], trace.confidence[t], trace.log_evidence[t]]
        assert_allclose(got, [*own[:2], np.log(evidence)], atol=1e-10, rtol=0)
        got = [trace.irrelevant_estimate[t], trace.irrelevant_confidence[t]]
        assert_allclose(got, other[:2] if transitions else [np.nan] * 2, atol=1e-10, rtol=0)


TOOLBOX = {
    "hierarchical_transitions": {"p_change": 1 / 75, "grid": 20, "lookahead": True},
    "hierarchical_frequency": {"p_change": 1 / 75, "grid": 20, "lookahead": True},
    "uncoupled_transitions": {"p_change": 1 / 150, "grid": 20, "lookahead": True},
    "flat_transitions": {"leak": 20.3, "prior_count": 1},
    "flat_frequency": {"leak": 20.3, "prior_count": 1},
    "matlab_hierarchical_transitions": {"p_change": 1 / 75, "grid": 20},
}


@pytest.mark.parametrize("prefix", TOOLBOX)
def test_matches_the_authors_toolboxes(prefix, shared):
    reference = pd.read_csv(shared("reference/toolbox_traces.tsv"), sep="\t")
    assert len(reference.columns) == 2 + 2 * len(TOOLBOX)
    model, statistic = prefix.split("_")[-2:]
    trace = conflearn.observe(reference.stimulus, model, statistic, **TOOLBOX[prefix])
    start = int(statistic == "transitions")
    assert_allclose(trace.estimate[start:], reference[f"{prefix}_estimate"][start:], atol=1e-8, rtol=0)
    assert_allclose(
        np.exp(-trace.confidence / 2)[start:], reference[f"{prefix}_sd"][start:], atol=1e-8, rtol=0
    )


@pytest.mark.parametrize(("chunks", "p_change"), [(40, 1 / 75), (1, 1 / 75), (40, 1e-12), (4, 0.4)])
def test_pruning_changes_nothing(chunks, p_change):
    stimuli = changing_sequence(np.random.default_rng(chunks), chunks, 3000 // chunks)
    trace = conflearn.observe(stimuli, p_change=p_change)
    assert_allclose(
        [trace.estimate, trace.confidence], twins.unpruned_filter(stimuli, p_change), atol=1e-10, rtol=0
    )


def test_a_million_stimuli_do_not_underflow():
    stimuli = changing_sequence(np.random.default_rng(0), 12_500, 80)
    trace, tail = conflearn.observe(stimuli), conflearn.observe(stimuli[-5000:])
    assert np.isfinite(trace.confidence).all()
    assert_allclose(trace.confidence[-100:], tail.confidence[-100:], atol=1e-9, rtol=0)


@pytest.mark.parametrize("stimuli", [np.zeros(380, int), changing_sequence(np.random.default_rng(1), 1, 380)])
def test_quadrature_is_exact_on_a_whole_block(stimuli):
    nearly_full = conflearn.observe(stimuli, p_change=1e-4, prior_range=(1e-15, 1))
    assert_allclose(
        nearly_full.confidence, conflearn.observe(stimuli, p_change=1e-4).confidence, atol=1e-9, rtol=0
    )


def test_grid_equals_its_numpy_twin():
    stimuli = changing_sequence(np.random.default_rng(2), 5, 40)
    trace = conflearn.observe(stimuli, grid=20)
    assert_allclose([trace.estimate, trace.confidence], twins.numpy_grid_filter(stimuli), atol=1e-12)


@pytest.mark.parametrize("statistic", ["transitions", "frequency"])
@pytest.mark.parametrize(
    ("model", "options"),
    [
        ("hierarchical", {}),
        ("hierarchical", {"grid": 20}),
        ("uncoupled", {}),
        ("uncoupled", {"grid": 9}),
        ("flat", {}),
    ],
)
def test_blocks_laid_end_to_end_restart(model, options, statistic):
    rng = np.random.default_rng(3)
    blocks = [rng.integers(0, 2, n).astype(np.int8) for n in (30, 1, 2, 25)] + [np.ones(6, np.int8)]
    observer = Observer.of(model, statistic, **options)
    together = observer.run(np.concatenate(blocks), np.concatenate([np.arange(len(b)) == 0 for b in blocks]))
    apart = pd.concat([observer.run(block).to_frame() for block in blocks], ignore_index=True)
    pd.testing.assert_frame_equal(together.to_frame(), apart, atol=1e-12)


def test_first_order_metrics_by_hand():
    # With no change, estimates follow Laplace's rule of succession.
    trace = conflearn.observe("AABA", p_change=0)
    assert_allclose(trace.estimate, [1 / 2, 2 / 3, 1 / 2, 1 / 2])
    assert_allclose(trace.p_a_given_b, [1 / 2, 1 / 2, 1 / 2, 2 / 3])
    assert_allclose(trace.prediction_error, [1 / 2, 1 / 2, 2 / 3, 1 / 2])
    assert_allclose(trace.surprise, np.log([2, 2, 3, 2]))
    assert_allclose(trace.revision, [0, 1 / 6, 0, 1 / 6], atol=1e-15)
    assert_allclose(trace.entropy, [1, np.log2(3) - 2 / 3, 1, 1])


@pytest.mark.parametrize("model", ["hierarchical", "uncoupled", "flat"])
def test_swapping_the_stimuli_mirrors_the_trace(model):
    stimuli = changing_sequence(np.random.default_rng(4), 4, 50)
    one, mirrored = conflearn.observe(stimuli, model), conflearn.observe(1 - stimuli, model)
    assert_allclose([one.estimate, one.confidence], [1 - mirrored.estimate, mirrored.confidence], atol=1e-11)


@pytest.mark.parametrize(
    ("stimuli", "options", "message"),
    [
        (["A", "C"], {}, r"stimuli\[1\] is 'C'"),
        (pd.Series(["A", None]), {}, r"stimuli\[1\]"),
        ([1, 2], {}, r"stimuli\[1\] is 2"),
        ([0, 256], {}, "is 256"),
        ([0.0, np.nan], {}, "is nan"),
        ([0.0, 0.5], {}, "is 0.5"),
        ([True, False], {}, r'np.where\(stimuli, "A", "B"\)'),
        (np.ma.array([0, 1, 0], mask=[0, 1, 0]), {}, r"stimuli\[1\] is masked"),
        ([], {}, "non-empty"),
        ([[0, 1]], {}, "shape"),
        ("AB", {"model": "deep"}, "model must be"),
        ("AB", {"statistic": "pairs"}, "statistic must be"),
        ("AB", {"leak": 3}, "leak does not apply"),
        ("AB", {"model": "flat", "p_change": 0.1}, "p_change does not apply"),
        ("AB", {"model": "flat", "lookahead": True}, "lookahead does not apply"),
        ("AB", {"model": "flat", "leak": 0}, "leak must be"),
        ("AB", {"p_change": np.nan}, "p_change must be"),
        ("AB", {"grid": 100_000}, "past the limit of 4,000,000"),
        (np.arange(10**6) % 2, {}, "show no change, which is past the limit"),
        ("AB", {"grid": 2.5}, "grid must be"),
        ("AB", {"prior_range": (0.9, 0.1)}, "prior_range must be"),
        ("AB", {"grid": 3, "prior_range": (0.1, 0.9)}, "fewer than 2 points"),
        (np.zeros(10**6, int), {"p_change": 1e-9, "prior_range": (0.1, 0.9)}, "too slow"),
    ],
)
def test_bad_arguments_are_named(stimuli, options, message):
    with pytest.raises(ValueError, match=message):
        conflearn.observe(stimuli, **options)


@pytest.mark.parametrize("statistic", ["transitions", "frequency"])
def test_skipping_detail_changes_nothing_that_is_asked_for(statistic):
    rng = np.random.default_rng(0)
    stimuli, first = changing_sequence(rng, 6, 50).astype(np.int8), np.arange(300) % 100 == 0
    observer, detailed = (
        Observer.of("hierarchical", statistic, grid=20, lookahead=True),
        rng.random(300) < 0.2,
    )
    whole, sparse = observer.run(stimuli, first), observer.run(stimuli, first, detailed=detailed)
    assert np.array_equal(sparse.estimate, whole.estimate)
    assert np.array_equal(sparse.confidence[detailed], whole.confidence[detailed])
    assert not np.isfinite(sparse.confidence[~detailed & ~first]).any()
