"""Are the conclusions right, about simulated subjects whose truth is known and whose noise is not ours?"""

from contextlib import nullcontext
from functools import partial

import numpy as np
import pandas as pd
import people
import pytest
from groups import BRIEF, QUICK
from people import choosers, in_log_odds, on_the_slider, raters, slow_movers, stayers
from scipy import stats
from scipy.special import expit

import conflearn
from conflearn.errors import LeftOutWarning
from conflearn.fitting.checks.recovery import fitted_parameter_recovery
from conflearn.fitting.own_fits import own_fits
from conflearn.fitting.selection import select

pytestmark = pytest.mark.slow

RIVALS = ["hierarchical", "flat", "delta"]
ONCE = {"recover": False}
loaded = partial(people.loaded, config=QUICK)
STAYING = {"statistic": "frequency", "p_change": 0.005}


def winner(fits):
    return conflearn.compare(fits).set_index("model").protected_exceedance.idxmax()


@pytest.mark.parametrize("truth", RIVALS)
def test_groups_of_23_are_identified_at_the_2015_design(truth):
    halves = [
        raters(1, truth, 25, in_log_odds),
        raters(2, truth, 25, on_the_slider).eval("subject = subject + 40"),
    ]
    fits = conflearn.fit(loaded(pd.concat(halves), config=BRIEF), RIVALS, **ONCE)
    evidence, rng = (
        fits.pivot(index="subject", columns="model", values="log_evidence")[RIVALS].to_numpy(),
        np.random.default_rng(0),
    )
    winners = [select(rng.choice(evidence, 23), rng)[1].argmax() for _ in range(60)]
    assert winners.count(RIVALS.index(truth)) >= 0.95 * 60


@pytest.mark.parametrize("drift", [0, 0.97])
def test_an_observer_behind_a_slider_that_seldom_moves_is_identified(drift):
    study = loaded(stayers(0, subjects=4, blocks=5, drift=drift), STAYING, config=BRIEF)
    fits = conflearn.fit(study, RIVALS, **ONCE)
    assert set(fits.response_model) == {"sticky"} and conflearn.compare(fits).best_in.tolist() == [4, 0, 0, 0]
    assert fits.query("model == 'hierarchical'").p_change.between(0.0025, 0.01).all()


@pytest.mark.parametrize(("reach", "moves"), [(0.5, 0.6), (0.3, 1), (0.1, 0.6)])
def test_behind_a_slow_slider_p_change_is_found_or_is_said_to_be_unknown(reach, moves):
    study = loaded(slow_movers(0, reach, moves), {"statistic": "frequency", "p_change": 0.05})
    assert study.response_models["estimate"].name == "sticky"
    with pytest.warns(LeftOutWarning, match="`p_change` cannot be known") if reach < 0.15 else nullcontext():
        group = conflearn.fit_group(study, "hierarchical")
    typical = group.population.query("parameter == 'p_change'").value.item()
    assert np.isnan(typical) if reach < 0.15 else 0.025 < typical < 0.1
    if reach < 0.15:  # nor does the figure of recovery show it as found
        assert fitted_parameter_recovery(group.posteriors[0]).r.isna().all()


def test_a_slider_that_keeps_up_is_not_taken_for_a_slow_one():
    study = loaded(slow_movers(0, reach=1, moves=1), {"statistic": "frequency", "p_change": 0.05})
    assert study.response_models["estimate"].name == "scaled"


def test_groups_that_differ_in_gain_or_in_noise_do_not_differ_in_p_change():
    def logarithms(seed, **habits):
        study = loaded(raters(seed, "hierarchical", 120, **habits))
        return np.log(
            own_fits(study, {"": study.observer}, study.response_models, brief=True).p_change.to_numpy()
        )

    rng, usual = np.random.default_rng(0), logarithms(1)
    for other in (logarithms(2, gain=1.1), logarithms(3, noise=0.5)):
        found = stats.ttest_ind(rng.choice(usual, (24, 2000)), rng.choice(other, (24, 2000)), equal_var=False)
        assert np.mean(found.pvalue < 0.05) <= 0.1


def test_a_contrast_finds_a_difference_in_gain_in_the_gain():
    bold = raters(5, "hierarchical", 16, gain=1.2).eval("subject = subject + 16").assign(dx="bold")
    trials = pd.concat([raters(4, "hierarchical", 16, gain=0.5).assign(dx="cautious"), bold])
    study = loaded(
        trials,
        groups={"dx": "dx"},
        contrasts=["fit.*.p_change", "fit.*.estimate_gain"],
        config=BRIEF | {"analysis": {"permutations": 10}},
    )
    table = conflearn.contrast(study, fits=conflearn.fit(study, "hierarchical", **ONCE)).set_index("test")
    assert table.p["fit.hierarchical.estimate_gain"] < 0.01 and table.p["fit.hierarchical.p_change"] > 0.05
    assert table.note["fit.hierarchical.p_change"].startswith("tested on its natural logarithm")
    assert table.note.str.contains("a difference in one parameter can show up in another").all()


def test_choosers_who_saturate_and_lapse_are_not_called_flat():
    trials = choosers(1, "delta", lambda belief: expit(8 * (2 * belief - 1)), subjects=30)
    assert (
        winner(conflearn.fit(loaded(trials, {"statistic": "frequency", "p_change": 0.04}), RIVALS, **ONCE))
        == "delta"
    )


@pytest.mark.parametrize("response", ["estimate", "confidence"])
def test_shuffled_responses_favour_no_learner(response):
    study, rng = conflearn.load("mulders2023", config=QUICK), np.random.default_rng(0)
    given = study.trials.dropna(subset=response).groupby("subject")[response].transform(rng.permutation)
    # Subject 7 often answers exactly 0.5. Once shuffled, they have two modes, which chains may not settle.
    subjects = [subject for subject in study.subjects[:16] if subject != "7"]
    shuffled = study.with_columns(**{response: given}).of_subjects(subjects)
    table = conflearn.compare(conflearn.fit(shuffled, ["constant", "flat", "window"], response, **ONCE))
    assert set(table.outcome) == {"none"} and table.model[table.log_evidence.idxmax()] == "constant"
