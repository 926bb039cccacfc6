"""The benchmark's published errors, from its table in claims.tsv."""

import pytest

import conflearn
from conflearn.papers.ccn2025 import folds
from conflearn.papers.ccn2025.errors import held_out_errors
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
