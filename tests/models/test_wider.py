"""The window, the unknown rate, higher orders and more than two stimuli."""

from collections import Counter
from itertools import product

import numpy as np
import pandas as pd
import pytest
import twins
from numpy.testing import assert_allclose
from scipy import special, stats

import conflearn
from conflearn.models.observer import Observer
from conflearn.statistic import TRANSITIONS

GRID = {"lookahead": True, "grid": 20}


def drawn(seed, symbols, length):
    rng = np.random.default_rng(seed)
    return rng.choice(symbols, length, p=rng.dirichlet(np.full(symbols, 3))).tolist()


def options(order, symbols):
    return {"statistic": "transitions" if order else "frequency", "order": order, "symbols": "ABCD"[:symbols]}


def tally(stimuli, start, end, order):
    return Counter((tuple(stimuli[t - order : t]), stimuli[t]) for t in range(max(start, order), end))


def enumerated(stimuli, order, symbols, p_change, prior_range=(0, 1)):
    """Evidence, and each symbol's first two moments, summed over every set of changes."""

    def integral(counts):
        if symbols == 2:
            return twins.beta_integral(*counts, prior_range)
        return (
            special.gamma(symbols) * special.gamma(counts + 1).prod() / special.gamma(sum(counts) + symbols)
        )

    def counts_of(own, context):
        return np.array([own[context, symbol] for symbol in range(symbols)])

    n, evidence, moments = len(stimuli), 0, np.zeros((2, symbols))
    for flags in product([0, 1], repeat=n - order - 1):
        weight = p_change ** sum(flags) * (1 - p_change) ** (len(flags) - sum(flags))
        edges = [order, *(order + 1 + np.flatnonzero(flags)), n]
        for start, end in zip(edges, edges[1:], strict=False):
            own = tally(stimuli, start, end, order)
            weight *= np.prod([integral(counts_of(own, context)) for context in {key[0] for key in own}])
        counts = counts_of(own, tuple(stimuli[n - order :]))
        evidence += weight
        moments += [
            [weight * integral(counts + power * unit) / integral(counts) for unit in np.eye(symbols)]
            for power in (1, 2)
        ]
    return evidence / symbols**order, moments / evidence


@pytest.mark.parametrize(
    ("column", "settings", "tolerance"),
    [
        ("window_transitions", {"model": "window", "length": 25}, 1e-9),
        ("flat_order2", {"model": "flat", "leak": 20.3, "order": 2}, 1e-9),
        ("hierarchical_order2", {"p_change": 1 / 75, "grid": 10, "lookahead": True, "order": 2}, 1e-9),
        ("volatility_frequency", {"model": "volatility", "statistic": "frequency", **GRID}, 3e-3),
        ("volatility_transitions", {"model": "volatility", **GRID}, 3e-3),
    ],
)
def test_matches_the_authors_toolbox(column, settings, tolerance, shared):
    reference = pd.read_csv(shared("reference/learner_traces.tsv"), sep="\t")
    trace = conflearn.observe(reference.stimulus, **settings)
    # Until a context has shown a stimulus, the toolbox prints the continuous prior and not its grid's.
    start = 2 if "grid" in settings else 0
    assert_allclose(trace.estimate[start:], reference[column][start:], atol=tolerance, rtol=0)
    spread = np.exp(-trace.confidence / 2)
    assert_allclose(spread[start:], reference[f"{column}_sd"][start:], atol=tolerance, rtol=0)


@pytest.mark.parametrize("statistic", ["frequency", "transitions"])
def test_three_stimuli_match_the_authors_toolbox(statistic, shared):
    reference = pd.read_csv(shared("reference/three_stimuli.tsv"), sep="\t")
    trace = conflearn.observe(reference.stimulus, "flat", statistic, leak=20.3, symbols="ABC")
    assert trace.probabilities.shape == (240, 3)
    assert_allclose(trace.probabilities, reference.filter(like=statistic), atol=1e-9, rtol=0)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("order", "symbols", "prior_range"),
    [(2, 2, (0, 1)), (3, 2, (0, 1)), (2, 2, (0.2, 0.7)), (0, 3, (0, 1)), (1, 3, (0, 1)), (2, 4, (0, 1))],
)
def test_the_hierarchical_model_equals_enumeration(order, symbols, prior_range, seed):
    stimuli = drawn(seed, symbols, 9)
    trace = conflearn.observe(stimuli, p_change=0.2, prior_range=prior_range, **options(order, symbols))
    for n in (order + 1, 6, 9):
        evidence, (mean, square) = enumerated(stimuli[:n], order, symbols, 0.2, prior_range)
        assert_allclose(trace.probabilities[n - 1], mean, atol=1e-12)
        assert_allclose(trace.confidence[n - 1], -np.log(np.mean(square - mean**2)), atol=1e-9)
        assert_allclose(trace.log_evidence[n - 1], np.log(evidence), atol=1e-10)


@pytest.mark.parametrize(("order", "symbols"), [(0, 2), (1, 2), (2, 2), (1, 3)])
def test_volatility_equals_enumeration_over_rates_and_changes(order, symbols):
    stimuli, rates = drawn(3, symbols, 9), [0, 0.05, 0.4, 1]
    trace = conflearn.observe(stimuli, "volatility", rates=rates, **options(order, symbols))
    evidence, moments = zip(*(enumerated(stimuli, order, symbols, rate) for rate in rates), strict=True)
    mean, square = np.average(moments, axis=0, weights=evidence)
    assert_allclose(trace.rate_posterior[-1], np.array(evidence) / sum(evidence), atol=1e-12)
    assert_allclose(trace.probabilities[-1], mean, atol=1e-12)
    assert_allclose(trace.confidence[-1], -np.log(np.mean(square - mean**2)), atol=1e-9)
    assert_allclose(trace.log_evidence[-1], np.log(np.mean(evidence)), atol=1e-10)


def test_volatility_finds_the_rate_of_a_long_block():
    rng = np.random.default_rng(0)
    stimuli = rng.random(4000) < rng.random(4000)[np.cumsum(rng.random(4000) < 1 / 32)]
    trace = conflearn.observe(stimuli.astype(int), "volatility", "frequency")
    assert 1 / 50 < trace.rate_posterior[-1] @ trace.rates < 1 / 22
    assert not hasattr(conflearn.observe("AB"), "rate_posterior")


@pytest.mark.parametrize(("order", "symbols"), [(0, 2), (1, 2), (3, 2), (0, 3), (2, 3)])
@pytest.mark.parametrize("length", [1, 7, 1000])
def test_the_window_counts_the_latest_stimuli(order, symbols, length):
    stimuli = drawn(length, symbols, 60)
    trace = conflearn.observe(stimuli, "window", length=length, prior_count=0.5, **options(order, symbols))
    for n in range(order or 1, 61):
        own = tally(stimuli, n - length, n, order)
        belief = stats.dirichlet([own[tuple(stimuli[n - order : n]), each] + 0.5 for each in range(symbols)])
        assert_allclose(trace.probabilities[n - 1], belief.mean())
        assert_allclose(trace.confidence[n - 1], -np.log(belief.var().mean()))


def test_dropping_old_starts_changes_nothing():
    rng = np.random.default_rng(1)
    stimuli = (rng.random(1500) < np.repeat([0.02, 0.98] * 3, 250)).astype(int)
    pruned = conflearn.observe(stimuli, order=2)
    kept = conflearn.observe(stimuli, order=2, prior_range=(0, 1 - 1e-14))
    assert_allclose(pruned.estimate, kept.estimate, atol=1e-10)


@pytest.mark.parametrize(
    ("model", "values"),
    [
        ("hierarchical", {}),
        ("flat", {}),
        ("window", {"length": 9}),
        ("volatility", {}),
        ("delta", {"rate": 0.2}),
    ],
)
def test_blocks_are_learned_apart(model, values):
    symbols = 2 if model == "delta" else 3
    blocks = [np.array(drawn(n, symbols, n), np.int8) for n in (30, 1, 2, 25)]
    observer = Observer.of(model, TRANSITIONS.widened(2, symbols), **values)
    first = np.concatenate([np.arange(len(block)) == 0 for block in blocks])
    together = observer.run(np.concatenate(blocks), first, tuple("ABC"[:symbols])).to_frame()
    apart = pd.concat([observer.run(block, None, tuple("ABC"[:symbols])).to_frame() for block in blocks])
    pd.testing.assert_frame_equal(together, apart.reset_index(drop=True))


def test_the_quantities_of_three_stimuli():
    words = ["low", "mid", "high"]
    trace = conflearn.observe(["high", "high", "low"], "flat", "frequency", leak=np.inf, symbols=words)
    assert_allclose(trace.surprise, -np.log([1 / 3, 2 / 4, 1 / 5]))
    assert_allclose(trace.entropy[0], 1.5)
    assert_allclose(trace.revision[:2], [1 / 6, 1 / 10])
    assert trace.to_frame().iloc[-1][["stimulus", "probability_high"]].tolist() == ["low", 0.5]
    assert_allclose(conflearn.observe("AB", "flat").probabilities.sum(axis=1), 1)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"symbols": "AAB"}, "different stimuli"),
        ({"symbols": {"A", "B", "C"}}, "in order"),
        ({"symbols": "ACD"}, r'stimuli\[1\] is .B.; expected "A", "C" or "D", or 0 to 2'),
        ({"symbols": "ABC", "grid": 20}, "for two stimuli"),
        ({"symbols": "ABC", "model": "delta", "rate": 0.1}, "learns two stimuli"),
        ({"order": 2, "model": "uncoupled"}, "first-order"),
        ({"order": 2, "statistic": "frequency"}, "needs statistic='transitions'"),
        ({"order": 10**9}, "past the limit"),
        ({"order": 1.5}, "order must be an integer"),
        ({"model": "window"}, "needs a value for length"),
        ({"model": "window", "length": 2.5}, "whole number"),
        ({"model": "volatility", "rates": [0.1, 2]}, "rates must be"),
        ({"model": "volatility", "p_change": 0.1}, "does not apply"),
    ],
)
def test_refusals_name_their_cause(settings, message):
    with pytest.raises(ValueError, match=message):
        conflearn.observe("ABA", **settings)


def test_too_long_a_block_is_refused():
    with pytest.raises(ValueError, match="100,001 stimuli is past the limit"):
        conflearn.observe(np.zeros(100_001), order=2)
