"""Numbers published for the public datasets."""

import pytest
from numpy.testing import assert_allclose
from studies import built_in

import conflearn
from conflearn.analyses.registry import run_named
from conflearn.config import load_config
from conflearn.datasets.trials import read_trials
from conflearn.fitting.own_fits import own_fits
from conflearn.fitting.subjects import fit
from conflearn.papers.claims import load_claims, rounding
from conflearn.study import Study


@pytest.fixture
def human(shared):
    def load(name):
        descriptor = built_in(name)
        study = Study.of(
            read_trials(descriptor, [shared(f"data/{name}/{descriptor.file}")]), descriptor, load_config()
        )
        assert run_named(study, ["quality"]).tables["quality_warnings"].empty
        return study

    return load


def test_foucault_2024_to_its_printed_digits(human):
    study = human("foucault2024")
    assert list(study.subjects) == [str(number) for number in range(1, 97)]
    result = run_named(study, ["estimates", "learning rate"])
    claims = [claim for claim in load_claims() if claim.role == "foucault2024"]
    assert claims
    for claim in claims:
        for name in ("value", "sem", "t", "df", "p"):
            printed = getattr(claim, name)
            assert abs(getattr(result[claim.terms[0].test], name) - float(printed)) <= rounding(printed)


def test_mancini_2022(human):
    assert round(run_named(human("mancini2022"), ["estimates"])["estimate.correlation"].value, 3) == 0.572


def test_gallistel_2014_fits(human):
    # From TheComputationalBrain/adaptive_prob_learning.
    published = [
        0.000824,
        0.000115,
        0.0001,
        0.006484,
        0.010225,
        0.007536,
        0.004408,
        0.0001,
        0.001767,
        0.002155,
    ]
    fits = fit(human("gallistel2014"), response_model="identity").query("model == 'hierarchical'")
    assert_allclose(fits.p_change, published, rtol=0.02)
    assert fits.at_bound.tolist() == [value == 0.0001 for value in published]


def test_the_search_finds_a_mode_whose_first_guess_is_poor(shared):
    """This subject's best `p_change` is at the top of its range, 390 log units above a broad optimum."""
    study = conflearn.load("foucault2024", config={"mirror": str(shared("data"))})
    alone = study.of_subjects([study.subjects[48]])
    fits = own_fits(alone, {"": study.models["hierarchical_transitions"]}, study.response_models)
    assert fits.p_change.item() > 0.8
