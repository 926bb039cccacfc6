"""One subject or one block must neither hide in the pooled sample, nor decide its result."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from labs import CHOICES, lab_table, read

import conflearn
from conflearn.analyses.cell_means import mean_over_conditions
from conflearn.stats.contrasts import adjusted_test
from conflearn.stats.group import t_test
from conflearn.stats.outliers import with_influence
from conflearn.stats.subjects import PerSubject

TABLE = lab_table(12, 3)
COLUMNS = {"choice": "key", "estimate": "belief", "confidence": "sure", "stimulus_rt": "rt"}
EVERYTHING = {"columns": COLUMNS, "choice_timing": "before", "estimate_timing": "before"}
WHERE = {
    "subject 3": TABLE.subject == 3,
    "subjects 2, 4, 6, 8, 10, 12": TABLE.subject % 2 == 0,
    "block 2 of subject 5": (TABLE.subject == 5) & (TABLE.block == 2),
}


@pytest.mark.parametrize("where", WHERE)
@pytest.mark.parametrize("response", ["choice", "estimate", "confidence"])
def test_reversed_responses_are_named(response, where):
    column = TABLE[COLUMNS[response]]
    turned = column.map({"A": "B", "B": "A"}) if response == "choice" else 1 - column
    said = read(TABLE.assign(**{column.name: column.mask(WHERE[where], turned)}), **EVERYTHING)[1]
    assert f" in {where}. " in said and f"`reversed.{response}`" in said


@pytest.mark.parametrize("seed", range(6))
def test_sound_data_and_pure_noise_draw_no_warning(seed):
    table, rng = lab_table(10, 3, seed=seed), np.random.default_rng(seed + 100)
    noise = table.assign(**{name: rng.permutation(table[name]) for name in COLUMNS.values()})
    assert read(table.round(3), **EVERYTHING)[1] == read(noise, **EVERYTHING)[1] == ""


@pytest.mark.parametrize("name", ["stimulus_rt", "estimate_rt", "choice_rt"])
@pytest.mark.parametrize(
    ("change", "warning"),
    [
        (lambda rt: rt.mask(WHERE["block 2 of subject 5"], 1000 * rt), "in block 2 of subject 5"),
        (lambda rt: rt.mask(WHERE["subject 3"], rt / 1000), "in subject 3"),
        (lambda rt: rt.mask(rt.index == 7, 999), "exactly 999 on 1 trial"),
        (lambda rt: rt.mask(rt.index % 90 == 7, 2.0), "exactly 2 on"),
    ],
)
def test_a_time_in_another_unit_and_a_timeout_code_are_named(name, change, warning):
    keys = EVERYTHING | {"columns": {"choice": "key", "estimate": "belief", name: "rt"}}
    assert warning in read(TABLE.assign(rt=change(TABLE.rt.round(3))), **keys)[1]


def test_durations_in_another_unit_than_onsets_are_named():
    table = TABLE.assign(onset=2.0 * TABLE.trial, duration=np.where(WHERE["subject 3"], 500, 0.5))
    assert (
        "`duration` is 500 seconds in subject 3"
        in read(table, columns={"onset": "onset", "duration": "duration"})[1]
    )


def test_one_subject_on_another_scale_is_named():
    table = TABLE.assign(belief=TABLE.belief * np.where(WHERE["subject 3"], 1, 100))
    assert (
        "No estimate of subject(s) '3' passes" in read(table, scales={"estimate": [0, 100]}, **EVERYTHING)[1]
    )


@pytest.mark.parametrize("timing", ["before", "after"])
def test_rewards_given_as_the_stimulus_draw_a_warning(timing):
    table = TABLE.assign(stimulus=np.where(TABLE.key == TABLE.stimulus, "A", "B"))
    assert "`columns.reward`" in read(table, **CHOICES | {"choice_timing": timing})[1]


@pytest.mark.slow
@pytest.mark.parametrize("slips", [0, 1])
def test_one_subject_who_always_follows_the_observer_does_not_erase_the_slope(slips):
    expected = read(TABLE, **CHOICES)[0].traces.groupby(["subject", "block"]).estimate.shift().fillna(0.5)
    is_a = (expected >= 0.5) != (TABLE.index == 3) * slips
    study, _ = read(TABLE.assign(key=TABLE.key.mask(TABLE.subject == 1, np.where(is_a, "A", "B"))), **CHOICES)
    row = conflearn.analyse(study, ["choices"]).set_index("test").loc["choice.slope"]
    assert row.p < 0.001 and "subject(s) 1 is limited" in row.note


def test_an_outcome_that_turns_on_one_subject_says_so():
    values = np.append(np.random.default_rng(0).normal(1, 0.3, 15), 900)
    subjects = PerSubject.of(np.arange(1, 17), values, "")
    assert "turns on subject 16" in with_influence(t_test("x", subjects), [subjects], t_test).note
    sound = PerSubject.of(np.arange(15), values[:-1], "")
    assert not with_influence(t_test("x", sound), [sound], t_test).note


def test_dropouts_make_no_group_effect():
    table = lab_table(16).assign(dx=lambda rows: np.where(rows.subject > 8, "patient", "control"))
    table = table.assign(rt=table.rt ** (2 * table.block - 1)).query("block == 1 or subject <= 10")
    keys = {"groups": {"dx": "dx"}, "conditions": {"regime": "block"}, "contrasts": ["stimulus_rt.slope"]}
    row = conflearn.contrast(read(table, columns={"stimulus_rt": "rt"}, **keys)[0]).iloc[0]
    assert row.factor == "dx" and row.p > 0.05 and "6 subject(s) lack a condition" in row.note


def test_means_over_conditions_are_those_of_least_squares():
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(
        {"subject": np.repeat(list("abcdef"), 3), "cell": list("xyz") * 6, "y": rng.normal(size=18)}
    )
    kept = rows.drop([1, 5, 6, 7])
    predicted = smf.ols("y ~ subject + cell", kept).fit().predict(rows).groupby(rows.subject).mean()
    assert np.allclose(mean_over_conditions(kept.set_index("subject"), ["cell"]).y, predicted)


def test_an_adjusted_contrast_is_statsmodels_regression():
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(
        {"x": np.arange(30) % 2.0, "age": rng.normal(size=30), "site": rng.choice(list("abc"), 30)}
    )
    rows["y"] = rows.x + rows.age + rng.normal(size=30)
    theirs = smf.ols("y ~ x + age + site", rows).fit(cov_type="HC3", use_t=True)
    ours = adjusted_test("y", rows.x, rows.y, rows[["age", "site"]], is_group=True)
    assert (ours.value, ours.p) == pytest.approx((theirs.params["x"], theirs.pvalues["x"]))


@pytest.mark.slow
def test_a_measure_that_is_zero_up_to_rounding_is_in_no_contrast():
    study = conflearn.load("mulders2023", models=["flat"], config={"analysis": {"permutations": 20}})
    table = conflearn.contrast(study, fits=conflearn.fit(study, response_model="identity"))
    assert table.p.count() > 100 and not (table.value[table.p.notna()].abs() < 1e-12).any()


def test_a_set_of_regressors_can_be_collinear_though_no_pair_is():
    a, b, noise = np.random.default_rng(0).normal(size=(3, 4000))
    table = pd.DataFrame({"surprise": a, "update": b, "entropy": a + b + 0.4 * noise}).assign(
        subject="1", source="simulated"
    )
    assert conflearn.collinearity(table).variance_inflation.max() < 2.1
    assert conflearn.variance_inflation(table).variance_inflation.tolist() == pytest.approx(
        [7.25, 7.25, 13.5], rel=0.1
    )


def test_the_order_of_three_stimuli_does_not_change_their_regressors():
    rng, colours = np.random.default_rng(0), ["red", "green", "blue"]
    shown = np.concatenate(
        [rng.choice(colours, 25, p=np.roll([0.6, 0.1], k).tolist() + [0.3]) for k in range(24)]
    )
    table = pd.DataFrame({"subject": 1, "block": 1, "stimulus": shown, "onset": 2.0 * np.arange(600)})
    one, other = (
        conflearn.regressors(
            read(table, columns={"onset": "onset"}, stimuli=order, models=["flat"])[0], "flat"
        )
        for order in (colours, colours[::-1])
    )
    assert np.allclose(one.surprise, other.surprise, atol=1e-3)
