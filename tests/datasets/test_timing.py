"""A response keeps its condition, its inputs and its reaction time, on whichever row it was typed."""

import numpy as np
import pandas as pd
import pytest
from groups import BRIEF
from labs import CHOICES, lab_table, read

import conflearn

BOTH = {"columns": {"choice": "key", "confidence": "sure"}, "choice_timing": "before"}


@pytest.fixture(scope="module")
def alternating():
    """Subjects guess on every other trial."""
    table = lab_table(trials=120).assign(load=lambda rows: np.where(rows.trial % 2, "single", "dual"))
    guesses = np.random.default_rng(1).choice(["A", "B"], len(table))
    return table.assign(key=table.key.where(table.load == "single", guesses))


def test_every_result_gives_a_choice_the_condition_of_its_own_row(alternating):
    study, _ = read(alternating, conditions={"load": "load"}, config=BRIEF, **CHOICES)
    again, _ = read(study.trials, conditions={"load": "load"}, columns={"choice": "choice"})
    group = conflearn.fit_group(study)
    for each in (study, again, conflearn.simulate(group)):
        means = conflearn.subject_table(each).groupby("load")["choice.agreement"].mean()
        assert means["single"] > 0.25 and abs(means["dual"]) < 0.1


def test_a_reaction_to_the_stimulus_keeps_the_stimulus_condition(alternating):
    table = alternating.assign(rt=alternating.rt ** np.where(alternating.load == "dual", 3, 1))
    keys = {"columns": {"choice": "key", "stimulus_rt": "rt"}, "choice_timing": "before"}
    study, _ = read(table, conditions={"load": "load"}, **keys)
    slopes = conflearn.subject_table(study).groupby("load")["stimulus_rt.slope"].mean()
    assert slopes["dual"] > 2 * slopes["single"]
    assert conflearn.regressors(study).load.tolist() == table.load.tolist()


def next_row(table, name):
    return table.groupby(["subject", "block"])[name].shift(-1)


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        ({}, True),
        ({"confidence_timing": "after"}, False),
        ({"choice_timing": "after", "confidence_timing": "before"}, True),
        ({"columns": {"estimate": "belief"}}, False),
        ({"columns": {"estimate": "belief"}, "estimate_timing": "before"}, True),
    ],
)
def test_confidence_follows_the_estimate_or_else_the_choice(keys, moves):
    table = lab_table(2)
    columns = BOTH["columns"] | {"confidence_rt": "rt"} | keys.get("columns", {})
    trials = read(table, **BOTH | keys | {"columns": columns})[0].trials
    for ours, theirs in (("confidence", "sure"), ("confidence_rt", "rt")):
        assert np.allclose(trials[ours], next_row(table, theirs) if moves else table[theirs], equal_nan=True)


def test_a_choices_reaction_time_moves_with_it():
    table = lab_table(2)
    trials = read(table, columns={"choice": "key", "choice_rt": "rt"}, choice_timing="before")[0].trials
    assert np.allclose(trials.choice_rt, next_row(table, "rt"), equal_nan=True)


@pytest.mark.parametrize("with_rows", [True, False])
@pytest.mark.parametrize("labelled", ["both", "predict", "outcome"])
def test_a_prediction_row_above_an_outcome_row_reads_as_one_row_does(alternating, labelled, with_rows):
    table = alternating[alternating.subject <= 2].assign(offer=lambda rows: rows.index / 100)
    keys = BOTH | {"conditions": {"load": "load"}, "inputs": {"offer": "offer"}}
    predict = table.assign(part="predict", stimulus=None)
    outcome = table.assign(part="outcome", key=None, sure=None)
    if labelled == "predict":
        outcome = outcome.assign(offer=None)
    elif labelled == "outcome":
        predict = predict.assign(offer=None, load=None, block=None)
    long = (
        pd.concat([predict, outcome]).sort_index(kind="stable").drop(columns="trial").reset_index(drop=True)
    )
    rows = {"stimulus": {"part": "outcome"}, "choice": {"part": "predict"}, "confidence": {"part": "predict"}}
    study, _ = read(long, rows=rows if with_rows else {}, **keys)
    pd.testing.assert_frame_equal(study.trials, read(table, **keys)[0].trials, check_dtype=False)
    assert study.reading.rows.total() == len(long)


@pytest.mark.parametrize(
    ("columns", "keys", "warning"),
    [
        ({"confidence": "sure"}, {}, "try `confidence_timing: before`"),
        ({"confidence": "sure_after"}, {"confidence_timing": "before"}, "try `confidence_timing: after`"),
        ({"stimulus_rt": "late"}, {}, "`stimulus_rt` follows the surprise at lag 1"),
        ({"stimulus_rt": "early"}, {}, "`stimulus_rt` follows the surprise at lag -1"),
        ({"confidence": "sure"}, {"confidence_timing": "before"}, ""),
        ({"confidence": "sure_after", "stimulus_rt": "rt"}, {}, ""),
    ],
)
def test_every_response_is_checked_for_a_lag(columns, keys, warning):
    table = lab_table()
    table = table.assign(
        sure_after=next_row(table, "sure"), early=next_row(table, "rt"), late=table.rt.shift()
    )
    said = read(table, columns=columns, **keys)[1]
    assert warning in said and bool(said) == bool(warning)
