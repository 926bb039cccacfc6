import pandas as pd
import pytest
from projects import ROOT, copy_checkout, snakemake
from studies import CONFIG, built_in, coverage

from conflearn.analyses.registry import run_named
from conflearn.datasets.trials import read_trials
from conflearn.papers.mulders2023 import source
from conflearn.study import Study
from conflearn.tables import read_table

SHIPPED = ROOT / "data/mulders2023/trials.csv"


def study(p_change=None):
    descriptor = built_in("mulders2023")
    config = CONFIG.but(**{"observer": {"p_change": p_change}})
    return Study.of(read_trials(descriptor, [SHIPPED]), descriptor, config)


@pytest.mark.slow
def test_the_shipped_table_equals_a_fresh_recovery(shared, tmp_path):
    mirror = shared(f"data/mulders2023/{source.FILE}").parents[1]
    assert "trials.csv equals" in snakemake(copy_checkout(tmp_path), "recover", mirror=str(mirror))
    assert (tmp_path / "results/mulders2023/recovery/trials.csv").read_bytes() == SHIPPED.read_bytes()
    checks = read_table(tmp_path / "results/mulders2023/recovery/checks.tsv")
    assert checks.subject[checks.recovered == 0].tolist() == ["8", "19", "25", "26"]
    assert checks.largest_difference.max() < 1e-14


def test_the_shipped_table_equals_an_independent_recovery(shared):
    pd.testing.assert_frame_equal(
        pd.read_csv(SHIPPED), pd.read_csv(shared("reference/mulders2023_trials.csv"))
    )


@pytest.mark.parametrize(
    ("p_change", "expected"), [(1 / 75, [0.630, 0.187, 0.50]), (None, [0.583, 0.111, 0.32])]
)
def test_correlations_match_those_of_the_independent_recovery(p_change, expected):
    result = run_named(study(p_change), ["estimates", "confidence", "accuracy between subjects"])
    tests = {"estimate.correlation": 3, "confidence.correlation": 3, "accuracy.between_subjects": 2}
    assert [round(result[test].value, digits) for test, digits in tests.items()] == expected


def test_what_cannot_be_tested_says_why():
    reasons = coverage(study())
    assert set(reasons[["streaks", "change uncertainty", "model comparison"]]) == {"the task has no changes"}
    result = run_named(study(), ["four factors", "four factors, observer"])
    for test in (
        "confidence.joint.samples",
        "confidence.beyond_factors",
        "observer_confidence.joint.least_t",
    ):
        assert result[test].note == "not tested: collinear regressors: entropy and irrelevant_entropy"
    assert "same entropy" in result["confidence.irrelevant_entropy"].note
    assert result["confidence.entropy"].n == 27
