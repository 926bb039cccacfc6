"""Codes and labels mean the same however a lab's files spell them."""

import numpy as np
import pytest
from groups import QUICK
from labs import CHOICES, lab_table, read

import conflearn
from conflearn.datasets.inspection import inspect_file

TABLE = lab_table(4, trials=40)
CLEAN = read(TABLE, **CHOICES)[0].trials
KEYS = {"labels": {"choice": {"f": "A", "j": "B"}}}


@pytest.mark.parametrize("missing", [[999], {"anxiety": [999], "site": [999], "offer": [999], "load": [999]}])
def test_a_missing_code_applies_to_every_factor_and_input(missing):
    is_coded = TABLE.subject == 3
    table = TABLE.assign(**{name: (TABLE.subject % 2).mask(is_coded, 999) for name in "abcd"})
    keys = {"covariates": {"anxiety": "a"}, "groups": {"site": "b"}, "inputs": {"offer": "c"}}
    trials = read(table, missing=missing, conditions={"load": "d"}, **keys, **CHOICES)[0].trials
    assert trials.loc[is_coded, ["anxiety", "site", "offer", "load"]].isna().all(axis=None)
    assert trials.loc[~is_coded, ["anxiety", "site", "load"]].notna().all(axis=None)


def test_a_shared_code_that_is_a_groups_own_stays_and_draws_a_warning():
    study, said = read(TABLE.assign(sex=TABLE.subject % 2), groups={"sex": "sex"}, missing=[0], **CHOICES)
    assert set(study.trials.sex) == {"0", "1"} and "missing: {sex: [0]}" in said


@pytest.mark.parametrize(
    ("missing", "warning"), [({"choice": [0]}, ""), ([0], ""), ([9], "The choice 0 is not under")]
)
def test_a_declared_miss_is_no_choice_though_a_stimulus_has_its_code(missing, warning):
    is_missed = TABLE.trial % 5 == 0
    table = TABLE.assign(
        key=TABLE.key.map({"A": 1, "B": 2}).mask(is_missed, 0), stimulus=1 * (TABLE.stimulus == "A")
    )
    study, said = read(table, stimulus_a=1, labels={"choice": {1: 1, 2: 0}}, missing=missing, **CHOICES)
    assert warning in said
    if not warning:
        assert study.trials.choice.equals(CLEAN.choice.mask(TABLE.trial % 5 == 4))


def test_a_key_is_the_same_in_capitals_and_in_a_list():
    key = TABLE.key.map({"A": "f", "B": "j"})
    typed = np.select([TABLE.subject == 2, TABLE.subject == 3], [key.str.upper(), "['" + key + "']"], key)
    assert read(TABLE.assign(key=typed), **KEYS, **CHOICES)[0].trials.equals(CLEAN)


def test_naming_the_block_column_as_a_condition_keeps_the_blocks():
    table = TABLE.assign(
        trial=TABLE.trial + 40 * (TABLE.block - 1), block=TABLE.block.map({1: "calm", 2: "rough"})
    )
    trials = read(table, conditions={"regime": "block"}, **CHOICES)[0].trials
    assert trials.trial.equals(CLEAN.trial) and trials.regime.equals(trials.block)


@pytest.mark.parametrize(
    "spellings", [("0.5", "0.50"), ("1", "01"), ("0.5", ".5"), ("0.5", "0,5"), ("10", "10.000")]
)
@pytest.mark.parametrize("kind", ["conditions", "groups"])
def test_two_spellings_of_a_number_are_one_level(spellings, kind):
    table = TABLE.assign(level=np.where(TABLE.subject > 2, "7", np.where(TABLE.subject == 1, *spellings)))
    study, said = read(table, **{kind: {"odds": "level"}}, **CHOICES)
    assert set(study.trials.odds) == {spellings[0], "7"} and "read as one" in said


@pytest.mark.parametrize("word", ["n/a", "NA", "NaN", "-"])
def test_a_word_for_nothing_is_no_level_of_a_condition(word):
    table = TABLE.assign(regime=np.where(TABLE.trial <= 10, word, TABLE.block.map({1: "none", 2: "some"})))
    study, _ = read(table, conditions={"regime": "regime"}, contrasts=["choice.agreement"], **CHOICES)
    assert conflearn.contrast(study)[["level", "reference"]].values.tolist() == [["some", "none"]]


@pytest.mark.parametrize("prefix", ["", "s"])
def test_an_id_with_a_leading_zero_is_the_same_person_unless_both_did_the_same_trials(prefix):
    ids = prefix + TABLE.subject.astype(str)
    study, said = read(
        TABLE.assign(subject=ids.mask((TABLE.subject == 3) & (TABLE.block == 2), prefix + "03")), **CHOICES
    )
    assert len(study.subjects) == 4 and "03" in said
    study, said = read(TABLE.assign(subject=ids.mask(TABLE.subject == 4, prefix + "03")), **CHOICES)
    assert len(study.subjects) == 4 and "kept apart" in said


@pytest.mark.parametrize("rule", [{"hand": "left"}, {"subject": [1, 3]}, {"side": "LEFT"}])
def test_counterbalanced_keys_and_scales_can_be_declared(rule):
    is_turned, columns = TABLE.subject % 2 == 1, {"choice": "key", "confidence": "sure"}
    table = TABLE.assign(
        key=np.where((TABLE.key == "A") != is_turned, "f", "j"),
        sure=TABLE.sure.mask(is_turned, 1 - TABLE.sure),
        hand=np.where(is_turned, "left", "right"),
    )
    keys = {"columns": columns, "choice_timing": "before", "groups": {"side": "hand"}}
    study, said = read(table, reversed={"choice": rule, "confidence": rule}, **KEYS, **keys)
    assert study.trials.choice.equals(CLEAN.choice) and not said
    assert np.allclose(study.trials.confidence[:39], TABLE.sure[1:40])
    with pytest.raises(ValueError, match="no 'hand' is 'lfet'"):
        read(table, reversed={"choice": {"hand": "lfet"}}, **KEYS, **keys)


@pytest.mark.parametrize("name", ["test", "value", "rate", "model", "level", "low"])
def test_a_condition_may_share_a_name_with_a_column_of_the_results(name):
    study, _ = read(
        TABLE.assign(when=TABLE.block.map({1: "pre", 2: "post"})),
        conditions={name: "when"},
        config=QUICK,
        **CHOICES,
    )
    fits = conflearn.fit(study, by=name, recover=False)
    assert fits.rate.dtype == float and set(fits.model) == {"delta"}
    assert set(fits.get(f"condition_{name}", fits.get(name))) == {"pre", "post"}
    assert "fit.delta.rate" in set(conflearn.contrast(study, fits=fits).test)
    assert conflearn.simulate(study, fits=fits).trials.choice.count() == CLEAN.choice.count()


@pytest.mark.parametrize("name", ["outcome", "stimulus", "bag_position"])
def test_real_valued_outcomes_point_to_a_changing_mean(tmp_path, name):
    rng = np.random.default_rng(0)
    table = TABLE[["subject", "block", "trial"]].assign(
        estimate=TABLE.belief, hit=rng.integers(2, size=len(TABLE))
    )
    table[name] = rng.normal(150, 30, len(table)).round()
    with pytest.raises(ValueError, match="real-valued outcomes.* `task.statistic: mean`"):
        read(table, columns={"stimulus": name})
    table.to_csv(tmp_path / "export.csv", index=False)
    draft = inspect_file(tmp_path / "export.csv", "utf-8")
    assert "statistic: mean" in draft and f"stimulus: {name}" in draft
