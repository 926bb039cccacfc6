"""The benchmark's published errors, from its table in claims.tsv."""

import pandas as pd
import pytest

import conflearn
from conflearn.papers.ccn2025 import folds
from conflearn.papers.ccn2025.errors import gain_from, held_out_errors
from conflearn.papers.claims import load_claims


@pytest.mark.parametrize("dataset", ["gallistel2014", "foucault2024"])
def test_the_delta_rule_matches_every_printed_digit_by_either_search(dataset, shared, monkeypatch):
    study = conflearn.load(dataset, config={"mirror": str(shared(f"data/{dataset}").parent)})
    monkeypatch.setattr(folds, "SETTINGS", {"powell": {"stated": ["delta"]}, "global": {"ours": ["delta"]}})
    (claim,) = (
        c for c in load_claims() if c.role == f"ccn2025_{dataset}" and c.terms[0].test == "held_out.delta"
    )
    for search in ("powell", "global"):
        error = held_out_errors(folds.fit_folds(study, study.subjects, search))["held_out.delta"].value
        assert f"{error:.5f}" == claim.value


@pytest.mark.parametrize(
    ("stated", "searched", "timed", "cause"),
    [
        (1.0, 0.99, 0.99, None),
        (1.0, 0.9, None, "search"),
        (1.0, 1.0, 0.8, "timing"),
        (1.0, 0.9, 0.8, "search and timing"),
        (0.6, 0.6, 0.6, "unknown"),
        (1.2, 1.1, None, None),
    ],
)
def test_a_gain_is_put_down_only_to_what_our_own_readings_show(stated, searched, timed, cause):
    errors = {"published": 1.0, "stated": stated, "global_search": searched, "right_timing": timed}
    assert gain_from(pd.Series(errors, dtype=float)) == cause
