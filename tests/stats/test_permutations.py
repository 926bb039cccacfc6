"""Each permutation test holds its false-positive rate, and finds a planted effect."""

import numpy as np
import pandas as pd
import pytest
from scipy import signal, special, stats
from studies import CONFIG, built_in

from conflearn.analyses.changes.reports import score_reports
from conflearn.analyses.confidence.accuracy import accuracy_within_subjects
from conflearn.analyses.confidence.error import subject_error
from conflearn.stats import shuffles
from conflearn.stats.group import permutation_test
from conflearn.stats.informedness import Scoring
from conflearn.stats.subjects import PerSubject
from conflearn.study import Study
from conflearn.task.sequences import draw_blocks

SUBJECTS, TRIALS, EXPERIMENTS = 6, 100, 200
MOST_FALSE_POSITIVES = stats.binom.ppf(0.999, EXPERIMENTS, 0.05)
VARIABLES = ["estimate", "confidence", "generative", "observer_estimate", "observer_confidence"]


def study_of(columns, seed, dense_gap=1):
    """Every row is a question; `dense_gap` decides whether they are shuffled (1) or rotated (5)."""
    subject, trial = np.indices((SUBJECTS, len(next(iter(columns.values()))) // SUBJECTS)).reshape(2, -1)
    table = pd.DataFrame(
        {"subject": pd.Categorical(subject.astype(str)), "block": 1, "trial": trial + 1} | columns
    )
    settings = {
        "seed": seed,
        "analysis": {"permutations": 99, "dense_gap": dense_gap, "other_windows": [], "report_latency": 20},
    }
    return Study(table, built_in("sim2015"), CONFIG.but(**settings))


def unrelated(seed, memory=0.0):
    noise = np.random.default_rng(seed).normal(size=(len(VARIABLES), SUBJECTS * TRIALS))
    return dict(
        zip(
            VARIABLES,
            special.expit(signal.lfilter([np.sqrt(1 - memory**2)], [1, -memory], noise)),
            strict=True,
        )
    )


def permutation_ps(study, analyses=(subject_error, accuracy_within_subjects)):
    return {row.test: row.p for run in analyses for row in run(study).statistics if not np.isnan(row.p_error)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("memory", "dense_gap"), [(0.0, 1), (0.9, 5)], ids=["exchangeable", "autocorrelated"]
)
def test_shuffles_hold_their_rate(memory, dense_gap):
    ps = pd.DataFrame(
        permutation_ps(study_of(unrelated(seed, memory), seed, dense_gap)) for seed in range(EXPERIMENTS)
    )
    assert ps.shape[1] == 5
    assert ((ps <= 0.05).sum() <= MOST_FALSE_POSITIVES).all()
    assert ps.mean().between(0.42, 0.58).all()


@pytest.mark.parametrize("dense_gap", [1, 5])
def test_shuffles_find_planted_effects(dense_gap):
    data, rng = unrelated(0, 0.5), np.random.default_rng(1)
    lapse = rng.random(SUBJECTS * TRIALS)
    signs = rng.choice([-0.3, 0.3], (2, len(lapse)))
    error = data | {
        "estimate": data["generative"] + signs[0] * lapse,
        "confidence": data["confidence"] - lapse,
    }
    assert list(permutation_ps(study_of(error, 0, dense_gap), [subject_error]).values()) == [0.01] * 3
    shared = data | {
        name: data[f"observer_{name}"] + sign * lapse for name, sign in zip(VARIABLES, signs, strict=False)
    }
    assert (
        list(permutation_ps(study_of(shared, 0, dense_gap), [accuracy_within_subjects]).values())
        == [0.01] * 2
    )


def reports_study(seed, informed, positions):
    rng = np.random.default_rng(seed)
    change, decoy = (
        draw_blocks(built_in("sim2015").task, SUBJECTS, CONFIG.design, rng).change for _ in range(2)
    )
    # Reports come in bursts, so they are autocorrelated.
    reported = np.any([np.roll(change if informed else decoy, lag, axis=1) for lag in (2, 4)], axis=0).ravel()
    columns = {"change": change.ravel(), "reported_change": reported, "stimulus": "A"}
    if positions:
        columns["reported_position"] = np.where(reported, np.tile(np.arange(1, 381), SUBJECTS), np.nan)
    return study_of(columns, seed)


@pytest.mark.parametrize("positions", [True, False], ids=["by position", "by latency"])
def test_regenerated_sequences_hold_their_rate_and_find_real_detections(positions):
    ps = pd.DataFrame(
        permutation_ps(reports_study(seed, False, positions), [score_reports]) for seed in range(EXPERIMENTS)
    )
    assert (ps <= 0.05).sum().item() <= MOST_FALSE_POSITIVES
    assert 0.42 < ps.mean().item() < 0.58
    assert list(permutation_ps(reports_study(0, True, positions), [score_reports]).values()) == [0.01]


def test_rotating_kernels_draw_from_the_rotations_of_scipys_statistic():
    e, c, g, ideal_e, ideal_c = data = np.random.default_rng(2).random((5, 12))
    weights = [stats.linregress(stats.zscore(abs(np.roll(e, k) - g), ddof=1), c).slope for k in range(12)]

    def correlation(e, c):
        return stats.pearsonr(abs(e - ideal_e), abs(c - np.polyval(np.polyfit(ideal_c, c, 1), ideal_c)))[0]

    correlations = [correlation(np.roll(e, k), np.roll(c, k)) for k in range(12)]
    rng = np.random.default_rng(0)
    drawn = (
        shuffles.error_weights(data[:3], 0, 300, True, rng),
        shuffles.accuracy_correlations(data[:2], data[3:], True, 300, True, rng),
    )
    for got, expected in zip(drawn, (weights, correlations), strict=True):
        assert got[0] == pytest.approx(expected[0])
        assert set(got.round(9)) == set(np.round(expected, 9))


def test_shuffles_reach_every_order_equally_often():
    data = np.array([[0.0, 0.1, 0.5, 0.9], [0.3, 0.15, 0.8, 0.47], [0.0, 0.03, 0.01, 0.02]])
    counts = np.unique(
        shuffles.error_weights(data, 1, 24_000, False, np.random.default_rng(0)).round(9), return_counts=True
    )[1]
    assert len(counts) == 24
    assert stats.chisquare(counts).pvalue > 0.001


@pytest.mark.parametrize("seed", range(10))
def test_tallies_equal_counting_by_hand(seed):
    rng = np.random.default_rng(seed)
    reports, changes = rng.integers(0, 80, 5), np.sort(rng.choice(80, 4, replace=False))
    covered, near = ([any(abs(k - x) <= 5 for x in marks) for k in range(80)] for marks in (reports, changes))
    hits, far = sum(covered[c] for c in changes), [k for k in range(80) if not near[k]]
    assert Scoring(5, 5).tally(reports, changes[None], 80)[0].tolist() == [
        hits,
        4,
        sum(covered[k] for k in far),
        len(far),
    ]
    assert Scoring(5, 5, "per_trial").tally(reports, changes[None], 80)[0].tolist() == [
        hits,
        4,
        sum(not near[r] for r in reports),
        76,
    ]


def test_p_counts_the_data_among_the_draws():
    observed = np.array([1.0, 2.0, 3.0])
    null = np.column_stack([observed, -observed, -observed, -observed])
    result, excess = permutation_test(
        "", PerSubject.of(np.array(list("abc")), observed, ""), null, +1, "draws"
    )
    assert np.isnan([result.t, result.low, result.high]).all()  # they would be another test's
    assert (excess.t, excess.p) == pytest.approx(stats.ttest_1samp(observed * (1 + 1 / 5), 0))
    assert (result.p, result.p_error) == pytest.approx((2 / 5, np.sqrt(0.4 * 0.6 / 4)))
