import csv
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from conflearn.papers.claims import load_claims, load_readings
from conflearn.report.baseline import compare
from conflearn.report.human_rules import judge_human_claim
from conflearn.report.judgement import Evidence
from conflearn.report.model_rules import judge_model_claim
from conflearn.report.printed_p import p_mismatch

CLAIMS = {claim.id: claim for claim in load_claims()}
BLANK = replace(CLAIMS["m15.u_shape.observer"], t="", p="")
YES, SAME, NO = "reproduced", "same direction", "not reproduced"


def evidence(cohorts=200, **centres):
    """Each test's t is spread evenly over its centre ± 1; its value is the same number."""
    spread = np.linspace(-1, 1, cohorts) if cohorts > 1 else np.zeros(1)
    table = pd.concat(pd.DataFrame({"test": test, "t": centre + spread}) for test, centre in centres.items())
    return Evidence(
        table.assign(value=table.t, df=17, p=2 * stats.t.sf(table.t.abs(), 17), low=np.nan, high=np.nan)
    )


def test_the_copy_has_the_published_numbers(shared):
    with shared("claims.tsv").open(encoding="utf-8") as file:
        published = list(csv.DictReader(file, delimiter="\t"))
    listed = {name for name in CLAIMS if not name.startswith(("c25.", "v17.", "f24.magnitude."))}
    assert listed - {row["id"] for row in published} == {
        "m15.heuristic.hits",
        "m15.confidence.other_metrics_weaker",
        "h19.design.uniform_probabilities",
    }
    for row in published:
        for name in ("where", "basis", "kind", "value", "sem", "t", "df", "p"):
            assert getattr(CLAIMS[row["id"]], name) == row[name]


@pytest.mark.parametrize(
    ("fields", "centres", "verdict"),
    [
        ({"kind": "effect", "t": "5.5", "tests": "a:+"}, {"a": 5}, YES),
        ({"kind": "effect", "t": "6.0", "tests": "a:+"}, {"a": 5}, YES),  # by its rounding alone
        ({"kind": "effect", "t": "6.00", "tests": "a:+"}, {"a": 5}, SAME),
        ({"kind": "effect", "t": "9", "tests": "a:+"}, {"a": 2}, NO),
        ({"kind": "effect", "t": "9", "tests": "a:+"}, {"a": -5}, NO),
        ({"kind": "effect", "tests": "a:-"}, {"a": -3}, YES),
        ({"kind": "effect", "tests": "a:- b:-"}, {"a": -3, "b": -2}, YES),  # but fragile
        ({"kind": "effect", "tests": "a:- b:-"}, {"a": -3, "b": -1}, NO),
        ({"kind": "no effect", "tests": "a:0", "comparison": "b"}, {"a": 1.2, "b": 2}, YES),
        ({"kind": "no effect", "tests": "a:0", "comparison": "b"}, {"a": -3, "b": 16}, YES),  # in 5%
        ({"kind": "no effect", "tests": "a:0", "comparison": "b"}, {"a": -3.2, "b": 16}, NO),
        ({"kind": "no effect", "tests": "a:0"}, {"a": 1.45}, YES),  # in 83%, which would do for an effect
        ({"kind": "no effect", "t": "-1.1", "tests": "a:0", "comparison": "b"}, {"a": 6.4, "b": 99}, NO),
        ({"kind": "no effect", "t": "-1.1", "tests": "a:0"}, {"a": -2}, YES),
        ({"kind": "no effect", "t": "-1.1", "tests": "a:0"}, {"a": 0.5}, NO),
        ({"kind": "parameter", "value": "20.3", "tests": "a"}, {"a": 20}, YES),
        ({"kind": "parameter", "value": "20.3", "tests": "a"}, {"a": 13}, NO),
        ({"kind": "bound", "value": "8.7", "tests": "a:>8.7 b:-"}, {"a": 7.8, "b": -5}, YES),
        ({"kind": "bound", "value": "8.7", "tests": "a:>8.7 b:-"}, {"a": 5, "b": -5}, SAME),
        ({"kind": "bound", "value": "8.7", "tests": "a:>8.7 b:-"}, {"a": 12, "b": 5}, NO),
        ({"kind": "criterion", "tests": "a:2..5", "comparison": "a:>0"}, {"a": 4.9}, YES),
        ({"kind": "criterion", "tests": "a:2..5", "comparison": "a:>0"}, {"a": 6}, SAME),
        ({"kind": "criterion", "tests": "a:2..5", "comparison": "a:>0"}, {"a": -1}, NO),
    ],
)
def test_model_rules(fields, centres, verdict):
    assert judge_model_claim(replace(BLANK, **fields), evidence(**centres)).verdict == verdict


def test_a_reproduced_number_can_be_a_fragile_conclusion():
    judgement = judge_model_claim(replace(BLANK, t="2.9", tests="a:+"), evidence(a=2.11))
    assert (judgement.verdict, judgement.holds_in) == (YES, 0.5)


def test_a_null_result_that_fails_gives_its_size():
    claim = replace(BLANK, kind="no effect", tests="a:0", comparison="b")
    assert "25% of the matching positive one" in judge_model_claim(claim, evidence(a=4, b=16)).note


def test_every_claim_that_involves_the_flat_model_is_read_without_a_prior_count():
    read = {reading.id for reading in load_readings() if reading.setting == "no_prior_count"}
    words = ("flat", "similarity", "graded")
    involved = {name for name, claim in CLAIMS.items() if any(word in claim.tests for word in words)}
    assert involved - read == {"h19.supplement.delta_rule"}  # which has none as stated


def test_a_verdict_near_its_edge_is_borderline():
    central, edge = (
        judge_model_claim(replace(BLANK, t=t, tests="a:+"), evidence(a=5)) for t in ("5.00", "5.95")
    )
    assert (central.obtained, central.percentile, central.borderline) == (pytest.approx(5), 50, False)
    assert (edge.verdict, edge.borderline) == (YES, True)


@pytest.mark.parametrize(
    ("fields", "t", "verdict"),
    [
        ({"t": "8.8", "tests": "a:+"}, 8.5, YES),
        ({"t": "8.8", "tests": "a:+"}, 5, SAME),
        ({"t": "8.8", "tests": "a:+"}, 1, NO),
        ({"p": "0.003", "tests": "a:+"}, 3.4, YES),
        ({"p": "0.003", "tests": "a:+"}, 9, SAME),
        ({"p": "<0.01", "tests": "a:+"}, 9, YES),
        ({"p": "<0.01", "tests": "a:+"}, -9, NO),
        ({"kind": "no effect", "tests": "a:0"}, 1, YES),
        ({"kind": "no effect", "tests": "a:0"}, 3, NO),
        ({"kind": "no effect", "t": "-0.76", "tests": "a:0"}, -0.4, YES),
        ({"kind": "no effect", "t": "-0.76", "tests": "a:0"}, 1, SAME),
        ({"kind": "parameter", "value": "16", "tests": "a"}, 12, NO),
        ({"kind": "parameter", "value": "18", "tests": "a"}, 18, YES),
        ({"kind": "parameter", "value": "18", "tests": "a"}, 17, SAME),  # not "every subject"
        ({"p": "0.047", "tests": "a:+"}, 1.8, NO),  # p = 0.09
        ({"t": "2.15", "p": "0.046", "tests": "a:+"}, 2.08, NO),  # near, but p = 0.053
        ({"t": "-1.8", "p": "0.084", "tests": "a:-"}, -1.75, YES),
        ({"t": "-1.8", "p": "0.084", "tests": "a:-"}, -1, SAME),
        ({"t": "-1.8", "p": "0.084", "tests": "a:-"}, 1, NO),
        ({"kind": "parameter", "value": "34.4", "quartiles": "25.9 100.5", "tests": "a"}, 37, YES),
        ({"kind": "parameter", "value": "34.4", "quartiles": "25.9 100.5", "tests": "a"}, 90, SAME),
        ({"kind": "parameter", "value": "34.4", "quartiles": "25.9 100.5", "tests": "a"}, 13, NO),
    ],
)
def test_human_rules(fields, t, verdict):
    assert judge_human_claim(replace(BLANK, **fields), evidence(1, a=t)).verdict == verdict


def test_printed_p_values_that_their_t_contradicts():
    assert [name for name, claim in CLAIMS.items() if p_mismatch(claim)] == [
        "m15.control.joint_u_shape",
        "m15.factors.irrelevant_entropy",
        "h19.rt.estimate",
    ]


def test_the_baseline_is_checked_dataset_by_dataset():
    def statistics(value, test="a"):
        return pd.DataFrame(
            {"test": [test], "value": value, "t": np.nan, "df": 3, "p": 0.5, "source": "human"}
        )

    def verdicts(dataset, verdict):
        return pd.DataFrame(
            {
                "id": ["c"],
                "dataset": dataset,
                "verdict": verdict,
                "obtained": 1,
                "low": 0,
                "high": 2,
                "source": "human",
            }
        )

    recorded = {"one": statistics(1), "gone": statistics(1), "replication": verdicts("gone", YES)}
    outcome = compare(
        {"one": statistics(1.00001), "added": statistics(5), "replication": verdicts(None, "needs data")},
        recorded,
    )
    assert (outcome.moved, outcome.absent, outcome.new) == ([], ["gone"], ["added"])
    assert outcome.passed(require_all=False) and not outcome.passed(require_all=True)
    grown = compare(recorded | {"one": pd.concat([statistics(1), statistics(2, "b")])}, recorded)
    assert grown.passed(require_all=True) and grown.added == ["one has no baseline for b"]
    for change in (
        {"one": statistics(1.001)},
        {"one": statistics(np.nan)},
        {"one": statistics(1, "b")},
        {"replication": verdicts("gone", NO)},
    ):
        assert not compare(recorded | change, recorded).passed(require_all=False)
