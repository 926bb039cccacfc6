from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from studies import CONFIG, awkward_study, built_in, coverage, design, simulated

import conflearn
from conflearn.analyses.declaration import measure_allowed, run_allowed
from conflearn.analyses.registry import chosen, run_named
from conflearn.analyses.streaks.effect import Effects
from conflearn.analyses.streaks.targets import target_streaks
from conflearn.fitting.exclusion import after_exclusion
from conflearn.fitting.least_squares.fits import least_squares_fits
from conflearn.stats import bins
from conflearn.study import Study

STREAK_TEST = "streak.subjects.confidence.difference"


def test_the_streak_test_finds_hierarchical_subjects():
    assert run_named(simulated("sim2019", 23, noise=0.2), ["streaks"])[STREAK_TEST].t > 4
    assert run_named(simulated("sim2019", 400), ["streaks"])[STREAK_TEST].t > 4


def test_the_streak_test_holds_its_rate_with_labels_permuted_within_subjects():
    study, rng = simulated("sim2019", 23, noise=0.2), np.random.default_rng(0)
    changes = target_streaks(study).change_in(study.table.confidence.to_numpy()).reshape(23, 16)
    effects = Effects(study)
    for _ in range(600):
        effects.add("subjects", "confidence", rng.permuted(changes, axis=1).ravel())
    low, high = stats.binom.interval(0.999, 600, 0.05)
    assert (
        low <= sum(row.p < 0.05 for row in effects.result({}).statistics if row.test == STREAK_TEST) <= high
    )


def test_the_learning_rate_over_a_streak_by_hand():
    study = Study.of(design("sim2019", 1).filter(regex="^(?!generative)"), built_in("sim2019"), CONFIG)
    rises = {True: [], False: []}
    for start, end, suspicious in zip(*target_streaks(study), strict=True):
        opening = start // 380 * 380
        stimuli = study.stimuli[opening : opening + 380]
        trace = conflearn.observe(stimuli)
        theta = trace.p_a_given_a if study.stimuli[start] else trace.p_a_given_b
        if end + 2 - opening < 380:
            before, after = (
                (theta[t] - theta[t - 1]) / (1 - stimuli[t] - theta[t - 1])
                for t in (start - opening, end + 2 - opening)
            )
            rises[suspicious].append(after - before)
    got = run_named(study, ["streaks, models"])["streak.hierarchical.learning_rate_fall.difference"].value
    assert got == pytest.approx(np.mean(rises[True]) - np.mean(rises[False]))


@pytest.mark.parametrize(
    ("account", "parameter"), [("hierarchical", 1 / 75), ("uncoupled", 1 / 150), ("flat", 20.3)]
)
def test_fits_recover_a_noiseless_subject(account, parameter):
    study = simulated("sim2015", 2, account, noise=0)
    trace = study.trace(study.models[account])
    study = study.with_columns(
        estimate=np.where(study.asked, trace.estimate, np.nan),
        confidence=np.where(study.asked, trace.confidence / 9, np.nan),
    )
    fits = least_squares_fits(replace(study, config=CONFIG.but(**{"fits": {"grid_points": 33}})))
    winners = fits.loc[fits.groupby(["subject", "response"]).cv_mse.idxmin()]
    assert winners.model.tolist() == [account] * 4
    assert winners["leak" if account == "flat" else "p_change"].tolist() == pytest.approx(
        [parameter] * 4, rel=0.005
    )


def test_measuring_alone_gives_the_same_numbers_and_bins_nothing(monkeypatch):
    study = simulated("sim2019", 4)
    analyses = [each for each in chosen(study) if each.is_about_people]
    whole = run_allowed(study, analyses)
    assert type(whole.tables["estimate_bins"]) is type(whole.tables["u_shape"]) is pd.DataFrame
    monkeypatch.setattr(bins, "summarise", lambda *_: pytest.fail("a table was made"))
    alone = measure_allowed(study, analyses)
    assert len(alone) > 100
    np.testing.assert_array_equal(
        [(row.value, row.p) for row in alone], [(whole[row.test].value, whole[row.test].p) for row in alone]
    )


def test_subjects_are_excluded_by_name():
    study = simulated("sim2015", 4)
    named = replace(study, descriptor=study.descriptor.but(exclude_subjects=("2",)))
    result = run_named(after_exclusion(named), ["exclusion", "estimates"])
    assert (result["exclusion.count"].note[-8:], result["estimate.slope"].n) == ("names: 2", 3)
    with pytest.raises(ValueError, match="`exclude_subjects` names '22', who is not among"):
        after_exclusion(replace(study, descriptor=study.descriptor.but(exclude_subjects=("22",))))


def test_exclusion_is_applied_reported_and_undone():
    study = simulated("sim2019", 8, noise=0.5)
    reversed_ = study.table.estimate.mask(study.table.subject == "3", 1 - study.table.estimate)
    result = run_named(
        after_exclusion(study.with_columns(estimate=reversed_)),
        ["exclusion", "estimates", "without exclusion"],
    )
    assert (result["exclusion.count"].value, result["exclusion.count"].note[-3:]) == (1, ": 3")
    assert (result["estimate.slope"].n, result["all_subjects.estimate.slope"].n) == (7, 8)


@pytest.mark.filterwarnings("ignore::conflearn.errors.MiscodingWarning")
@pytest.mark.parametrize("case", ["never moves", "hardly answers"])
def test_a_subject_without_usable_ratings_is_in_no_test_and_no_fit(case):
    study = simulated("sim2019", 4)
    study = replace(
        study, descriptor=study.descriptor.but(exclude_below=None, models=("hierarchical", "flat"))
    )
    spoilt, ratings = (study.table.subject == "2") & study.asked, {}
    for name in study.responses:
        few = study.table[name].where(spoilt.cumsum() < 8)
        ratings[name] = study.table[name].mask(spoilt, 0.5 if case == "never moves" else few)
    statistics, tables = conflearn.analyse(study.with_columns(**ratings), tables=True)
    others = conflearn.analyse(study.of_subjects(["1", "3", "4"])).set_index("test")
    own = statistics.set_index("test").filter(
        regex=r"^(estimate\.|confidence\.|cv\.|mse.*fitted|streak\.(subj|fitted))", axis=0
    )
    own = own[~own.index.str.contains("uncertainty|reassigned")]  # these pool the sequences, or draw anew
    assert len(own) > 100 and np.allclose(own.value, others.value[own.index], equal_nan=True)
    reason = "their estimate never varies" if case == "never moves" else "too few estimate ratings"
    assert own.left_out.str.contains(f"2 ({reason}", regex=False).all()
    assert f"2 ({reason}" in " ".join(tables["quality_warnings"].warning)


def test_long_blocks_leave_out_the_change_map_with_the_reason():
    study = replace(simulated("sim2015", 2), config=CONFIG.but(**{"analysis": {"max_map_stimuli": 300}}))
    reasons = coverage(study)
    assert "too long" in reasons["four factors"] and pd.isna(reasons["confidence"])


@pytest.mark.filterwarnings("ignore::conflearn.errors.MiscodingWarning")
@pytest.mark.parametrize("name", ["sim2015", "sim2019"])
@pytest.mark.parametrize(
    "case",
    [
        "one subject",
        "one block",
        "short blocks",
        "a block of one stimulus",
        "constant ratings",
        "extreme estimates",
        "a silent subject",
        "one stimulus throughout",
        "no generative",
        "gaps in generative",
    ],
)
def test_awkward_data_never_give_a_silent_nan(case, name):
    table = conflearn.analyse(awkward_study(name, case))
    assert table.test.is_unique and table.description.notna().all()
    assert table[table.value.isna() & table.note.isna() & table.left_out.isna()].test.tolist() == []
