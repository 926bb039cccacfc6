import numpy as np
import pandas as pd
import pytest
from helicopter import CIRCLE
from scipy import stats
from studies import built_in

from conflearn.datasets.design import Task
from conflearn.papers.claims import load_claims, terms_of
from conflearn.report.claim_records import Other
from conflearn.report.independent import People, independent_rows, is_conceptual, key_of, overall
from conflearn.report.judgement import by_setting
from conflearn.stats.effect_sizes import d_interval, implied_power
from conflearn.stats.group import statistics_table, t_test
from conflearn.stats.subjects import PerSubject

CLAIMS = {claim.id: claim for claim in load_claims()}
NOISE = stats.zscore(np.arange(25.0), ddof=1)
CHANGING = Task(statistic="transitions", p_change=0.02)


def rows(claim, means, task=CHANGING, one_tailed=False, simulated=None, **keys):
    """25 subjects with a standard deviation of 1, so that t is five times the mean."""
    tests = [
        t_test(test, PerSubject.of(NOISE.astype(str), mean + NOISE, ""), one_tailed=one_tailed)
        for test, mean in means.items()
    ]
    descriptor = built_in("mancini2022").but(task=task, **keys)
    evidence = by_setting(statistics_table(tests, "human").assign(observer="ideal"))
    terms = CLAIMS[claim].terms
    expectations = {("stated", key_of(terms), term.test): simulated for term in terms if simulated}
    people = People(descriptor, evidence, expectations=expectations)
    return independent_rows(CLAIMS[claim], [people], ["stated"], CLAIMS)


@pytest.mark.parametrize(("mean", "outcome"), [(1, "supported"), (-1, "contradicted"), (0.3, "inconclusive")])
def test_an_effect(mean, outcome):
    (row,) = rows("m15.confidence.observer", {"confidence.weight": mean})
    assert (row["outcome"], row["published_effect_size"]) == (outcome, pytest.approx(3.94 / 18**0.5))
    assert ("excludes the published" in row["note"]) == (outcome == "inconclusive")


def test_a_result_for_the_healthy_subjects_alone_names_their_group():
    keys = {"groups": {"group": "diagnosis"}, "healthy": {"group": "control"}}
    (row,) = rows("m15.confidence.observer", {"confidence.weight": 1}, **keys)
    assert row["sample"] == "Mancini et al. (2022), control group"


@pytest.mark.parametrize(
    ("null", "positive", "outcome"),
    [
        (0, 1, "supported"),
        (0.3, 0.6, "inconclusive"),
        (-0.3, 0.3, "inconclusive"),
        (0, -1, "inconclusive"),
        (1, 2, "contradicted"),
    ],
)
def test_a_null_result_needs_a_positive_effect_beside_it(null, positive, outcome):
    means = {"confidence.irrelevant_confidence": null, "confidence.relevant_confidence": positive}
    assert rows("h19.relevance.irrelevant", means)[0]["outcome"] == outcome


def test_of_several_tests_the_clearest_contradiction_is_shown():
    claim = CLAIMS["m15.confidence.other_metrics_weaker"]
    means = dict(zip((term.test for term in terms_of(claim.stand_ins)), (-1, 0.5, 1.2, 0.1), strict=True))
    assert rows(claim.id, means)[0]["t"] == pytest.approx(6)


@pytest.mark.parametrize(("second_mean", "specific"), [(1, [0, 0]), (1.1, [1, 0])])
def test_one_test_under_two_observers_has_the_less_favourable_answer(second_mean, specific):
    claim, tables, expectations = CLAIMS["m15.confidence.observer"], [], {}
    for setting, mean, without in (("stated", 1, 0.39), ("papers_rate", second_mean, 0.55)):
        test = t_test("confidence.weight", PerSubject.of(NOISE.astype(str), mean + NOISE, ""))
        tables.append(statistics_table([test], "human").assign(observer=setting, setting=setting))
        simulated = {"expected": 1, "without": without, "theory_low": 2, "theory_high": 8, "rival": "mapped"}
        expectations[setting, key_of(claim.terms), test.test] = simulated
    people = People(built_in("mulders2023"), by_setting(pd.concat(tables)), expectations=expectations)
    found = independent_rows(claim, [people], ["stated", "papers_rate"], CLAIMS)
    assert [row["specific"] for row in found] == specific
    assert [row["observer"] for row in found] == ["stated", "papers_rate"]


def test_a_row_is_two_tailed_throughout():
    (row,) = rows(
        "h19.relevance.difference", {"confidence.relevant_minus_irrelevant_confidence": 0.37}, one_tailed=True
    )
    expected = stats.ttest_1samp(0.37 + NOISE, 0)
    assert [row[name] for name in ("t", "p", "low", "high")] == pytest.approx(
        [*expected, *expected.confidence_interval()]
    )
    assert row["outcome"] == "inconclusive"


def test_a_shuffle_claim_rests_on_the_excess_over_chance_alone():
    means = {"confidence.error.reassigned_generative": -1, "confidence.error.reassigned_generative.excess": 1}
    assert rows("m15.error.shuffle_generative", means)[0]["outcome"] == "contradicted"


def test_a_control_says_nothing_where_its_effect_is_absent():
    excess = {"confidence.error.reassigned_generative.excess": -1}
    (effect,) = terms_of(CLAIMS["m15.error.shuffle_generative"].controls)
    assert rows("m15.error.shuffle_generative", excess | {effect.test: -1})[0]["outcome"] == "supported"
    assert rows("m15.error.shuffle_generative", excess | {effect.test: -0.1}) == []


@pytest.mark.parametrize(("lowest", "outcome"), [(-4.9, "contradicted"), (-5.1, "inconclusive")])
def test_a_contradiction_lies_outside_what_the_theorys_own_groups_give(lowest, outcome):
    simulated = {"expected": 0.05, "theory_low": lowest, "theory_high": 2, "without": 0.0, "rival": "mapped"}
    (row,) = rows("m15.confidence.observer", {"confidence.weight": -1}, simulated=simulated)
    assert (row["outcome"], row["expected"]) == (outcome, 0.05)
    assert ("follow the paper's theory" in Other(row).excuse) == (outcome == "inconclusive")


@pytest.mark.parametrize(("without", "specific"), [(0.05, 1), (0.9, 0)])
def test_support_that_rivals_give_too_is_not_specific(without, specific):
    simulated = {"expected": 1.0, "theory_low": 3, "theory_high": 9, "without": without, "rival": "mapped"}
    (row,) = rows("m15.confidence.observer", {"confidence.weight": 1}, simulated=simulated)
    assert (row["outcome"], row["specific"]) == ("supported", specific)


def test_an_estimate_inside_the_published_interval_contradicts_no_null():
    claim = CLAIMS["h19.rt.residual"]
    (test,) = (term.test for term in claim.terms)

    def row(mean):
        values = PerSubject.of(NOISE.astype(str), mean + 0.1 * NOISE, "")
        table = statistics_table([t_test(test, values)], "human").assign(observer="ideal")
        people = People(built_in("mancini2022"), by_setting(table))
        return independent_rows(claim, [people], ["stated"], CLAIMS)[0]

    assert (row(-0.107)["outcome"], row(-0.5)["outcome"]) == ("inconclusive", "contradicted")
    assert Other(row(-0.107)).excuse == "it lies inside the published interval"


def test_a_dataset_counts_only_where_the_test_means_the_same():
    slope, uncoupled = {"estimate.slope": 1}, CHANGING.but(changes="independent")
    assert rows("h19.estimate.slope", slope) and not rows("h19.estimate.slope", slope, uncoupled)
    assert rows("h19.control.estimate_slope", slope, uncoupled) and not rows(
        "h19.control.estimate_slope", slope
    )
    error = {"mse.estimate.fitted.hierarchical_minus_flat": -1}
    assert rows("h19.mse.estimate_fitted", error)
    assert not rows("h19.mse.estimate_fitted", error, Task(statistic="transitions", p_change=0))
    weight = {"confidence.weight": 1}
    assert rows("m15.control.confidence", weight) and not rows("m15.control.confidence", weight | slope)
    assert not rows("h19.fit.estimate_leak", {"fit.estimate.flat.leak": 34})
    assert not rows("h19.estimate.slope", slope, source="original", role="heilbron2019_main")


def test_a_changing_mean_counts_as_conceptual_and_only_for_the_claims_that_mean_the_same():
    helicopter, weight = Task(**CIRCLE), {"confidence.weight": 1}
    (other,), (same,) = (rows("m15.confidence.observer", weight, task) for task in (helicopter, CHANGING))
    assert (other["conceptual"], same["conceptual"]) == (1, 0)
    assert (is_conceptual([other]), is_conceptual([other, same])) == (1, 0)
    for claim in CLAIMS.values():
        if any(word in claim.id for word in ("u_shape", "entropy", "streak", "modalit", "relevance")):
            means = {term.test: 1 for term in claim.terms}
            assert not means or rows(claim.id, means, helicopter) == [], claim.id


@pytest.mark.parametrize(
    ("outcomes", "answer"),
    [
        ("supported supported", "supported"),
        ("supported contradicted", "mixed"),
        ("supported inconclusive", "mixed"),
        ("inconclusive contradicted", "contradicted"),
        ("inconclusive", "inconclusive"),
        ("", "no data"),
    ],
)
def test_rows_combine(outcomes, answer):
    assert overall([{"outcome": each} for each in outcomes.split()]) == answer


@pytest.mark.parametrize("t", [-55.8, -2.0, 0.0, 3.1, 300.0])
def test_an_interval_of_d_leaves_two_and_a_half_percent_on_each_side(t):
    rng = np.random.default_rng(0)
    for end, share in zip(d_interval(t, 17, 1.0), (0.025, 0.975), strict=True):
        drawn = rng.normal(end, 1, 200_000) / np.sqrt(rng.chisquare(17, 200_000) / 17)
        assert np.mean(drawn > t) == pytest.approx(share, abs=0.002)


def test_implied_power_is_that_of_cohens_tables():
    assert implied_power(-0.5, 34) == pytest.approx(0.808, abs=0.001)
