"""The two public datasets of a changing mean, and simulated subjects on their trials."""

import numpy as np
import pandas as pd
import pytest
from benchmarks.means import identified, null_rates
from helicopter import arc
from scipy.io import loadmat

import conflearn
from conflearn.papers.roles import WITH_PATIENTS
from conflearn.report.evidence import gather_evidence, healthy_part

pytestmark = pytest.mark.xdist_group("means of people")


@pytest.fixture(scope="module")
def config(shared):
    return {"mirror": str(shared("data")), "analysis": {"permutations": 199}}


@pytest.fixture(scope="module")
def vaghi(config):
    return conflearn.load("vaghi2017", config=config)


def test_the_magnitude_task_gives_its_authors_numbers(config):
    study = conflearn.load("foucault2024_magnitude", config=config)
    values = conflearn.analyse(study).set_index("test").value
    tests = ["estimate.correlation", "estimate.slope", "learning_rate.change", "learning_rate.uncertainty"]
    assert values[tests].tolist() == pytest.approx([0.95984, 0.94872, 0.42559, 0.14316], abs=1e-5)


def test_the_hits_are_those_that_people_were_shown(vaghi, shared):
    shown = loadmat(shared("data/vaghi2017/Vortex_ocd_fulldata.mat"), simplify_cells=True)["data"]["hit"]
    trials = vaghi.trials
    buckets = trials.first_estimate.fillna(trials.estimate.shift())
    ours = vaghi.outcome.is_hit(buckets.to_numpy(), trials.stimulus.to_numpy())
    assert np.mean(ours == shown) > 0.95
    assert arc(trials.stimulus - trials.generative_mean, 360).std() == pytest.approx(12, abs=0.3)


def test_claims_are_judged_on_the_controls_and_the_authors_rates_on_everyone(vaghi):
    evidence = gather_evidence(vaghi, conflearn.analyse(vaghi)).set_index(["setting", "test"])
    assert [evidence.n[setting, "confidence.weight"] for setting in ("stated", WITH_PATIENTS)] == [25, 49]
    rates = evidence.value["stated"].filter(like="absolute_rate")
    assert sorted(rates) == pytest.approx([0.308, 0.519], abs=5e-4)


@pytest.mark.slow
def test_ratings_that_only_drift_rarely_pass_a_test(vaghi):
    """`./run benchmark nulls` has enough studies to judge each test alone."""
    rates = pd.Series(null_rates(healthy_part(vaghi), 12))
    assert len(rates) > 12 and rates.mean() < 0.1 and rates.max() < 0.4


@pytest.mark.slow
@pytest.mark.parametrize("model", ["hierarchical", "flat", "delta"])
def test_simulated_subjects_on_these_trials_are_identified(vaghi, model):
    assert identified(vaghi, model, 6).comparison.set_index("model").gain.idxmax() == model
