"""Simulated subjects come from the response models."""

import numpy as np
import pytest
from groups import QUICK
from people import loaded, raters, stayers

import conflearn

ONCE = {"recover": False}


@pytest.fixture(scope="module")
def study():
    trials = raters(0, "delta", 8, noise=0.4, lapses=0)
    sure = (trials.estimate - 0.5).abs() + np.random.default_rng(0).normal(0, 0.1, len(trials)) > 0.15
    return loaded(
        trials.assign(
            confidence=sure.astype(float).where(trials.estimate.notna()), subject=trials.subject + 100
        ),
        config=QUICK,
    )


@pytest.fixture(scope="module")
def fits(study):
    return conflearn.fit(study, ["delta", "flat"], **ONCE)


def test_each_subject_gets_their_own_values_from_a_table_of_fits(study, fits):
    again = conflearn.simulate(study, "delta", fits=fits)
    assert again.subjects.equals(study.subjects) and set(again.trials.source) == {"simulated"}
    assert again.trials.stimulus.equals(study.trials.stimulus)
    first, second = (
        table.query("model == 'delta' and response == 'estimate'").reset_index()
        for table in (fits, conflearn.fit(again, "delta", **ONCE))
    )
    for name in ("rate", "estimate_gain", "estimate_noise"):
        assert first[name].corr(second[name]) > 0.8, name


def test_a_simulated_response_has_the_real_ones_scale(study, fits):
    for simulated in (conflearn.simulate(study), conflearn.simulate(study, "flat", fits=fits, subjects=3)):
        assert set(simulated.trials.confidence.dropna()) == {0, 1}
        assert np.allclose(
            simulated.trials.estimate.dropna() * 100, (simulated.trials.estimate.dropna() * 100).round()
        )


def test_fits_by_least_squares_can_be_simulated_from_too(study):
    fits = conflearn.fit(study, "flat", response_model="identity")
    again = conflearn.fit(conflearn.simulate(study, fits=fits), "flat", response_model="identity")
    assert again.mse.tolist() == pytest.approx(fits.mse.tolist(), rel=0.5)


def test_fits_by_condition_give_each_condition_its_values():
    trials = raters(0, "delta", 3, noise=0.3).assign(
        pace=lambda rows: np.where(rows.block > 2, "fast", "slow")
    )
    study = loaded(trials, conditions={"pace": "pace"}, config=QUICK)
    fits = conflearn.fit(study, "delta", by="pace", **ONCE)
    fits = fits.assign(
        rate=fits.pace.map({"slow": 0.05, "fast": 0.5}), estimate_gain=0.8, estimate_noise=0.03
    )
    again = conflearn.fit(conflearn.simulate(study, fits=fits), "delta", by="pace", **ONCE)
    assert again.groupby("pace").rate.median().to_dict() == pytest.approx(
        {"slow": 0.05, "fast": 0.5}, rel=0.2
    )


def test_a_slider_that_stays_is_simulated_as_one():
    study = loaded(
        stayers(0, subjects=2, blocks=2, length=300), {"statistic": "frequency", "p_change": 0.005}
    )
    assert (conflearn.simulate(study).trials.estimate.diff() == 0).mean() > 0.7


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (
            {"estimate_noise": -0.1},
            "subject 103: the response model scaled cannot have estimate_noise = -0.1",
        ),
        ({"estimate_lapse": 1.5}, "subject 103: the response model scaled .* must be from 0 to 1"),
        ({"estimate_gain": np.nan}, "subject 103: the response model scaled cannot have estimate_gain = nan"),
        ({"leak": -2}, "subject 103, under the flat model: leak must be above 0"),
        ({"subject": "nobody"}, "a subject 'nobody'"),
        ({"subject": "101"}, "subject 101's estimate twice"),
    ],
)
def test_a_bad_value_names_the_model_and_the_subject(study, fits, changes, message):
    fits = fits.copy()
    fits.loc[fits.subject == "103", list(changes)] = list(changes.values())
    with pytest.raises(ValueError, match=message):
        conflearn.simulate(study, "flat", fits=fits)


def test_a_table_of_several_models_needs_one_named(study, fits):
    with pytest.raises(ValueError, match=r"one of those in the fits \(delta, flat\)"):
        conflearn.simulate(study, fits=fits)
