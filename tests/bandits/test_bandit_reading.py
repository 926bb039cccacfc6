"""A bandit's file becomes its trial table, and rewards are never taken for stimuli in silence."""

import warnings

import numpy as np
import pandas as pd
import pytest
from gamblers import COLUMNS, POINTS, WINS, gamblers, predictors, unrated, unscheduled

import conflearn
from conflearn.datasets.inspection import inspect_file
from conflearn.errors import InputError, MiscodingWarning

pytestmark = pytest.mark.filterwarnings("error::conflearn.errors.MiscodingWarning")
FRAME = gamblers(WINS, subjects=4, trials=80, missed=0.05, rate=0.4)


def load(frame=FRAME, task=WINS, columns=COLUMNS, **keys):
    return conflearn.load(frame, task=task, columns=columns, source="simulated", **keys)


def said(frame, **keys):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            conflearn.load(frame, **keys)
        except InputError as error:
            return str(error)
    return " ".join(str(each.message) for each in caught)


@pytest.mark.parametrize(("task", "options"), [(WINS, 2), (POINTS, 3), (WINS, 8)])
def test_a_row_is_a_trial_and_the_table_reads_back(task, options):
    frame = gamblers(task, subjects=3, options=options, missed=0.05, slope=4, rate=0.4)
    study = load(frame, task)
    trials = study.trials
    assert trials.choice.map(lambda a: ord(a) - 64, na_action="ignore").equals(frame.door)
    assert np.allclose(trials.reward, frame.points, equal_nan=True) and "stimulus" not in trials
    assert study.outcome.options == options
    assert load(trials, task, {"reward": "reward"}).trials.equals(trials)


@pytest.mark.parametrize(
    ("changes", "keys"),
    [
        ({"points": FRAME.points * 50 - 25}, {}),
        ({"points": FRAME.points.map({1: "Win", 0: "loss"})}, {}),
        ({"points": FRAME.points.fillna(0)}, {}),
        ({"door": FRAME.door.map({1: "left", 2: "right"})}, {}),
        ({"door": FRAME.door.map({1: -1, 2: 1})}, {}),
        ({"door": FRAME.door.map({1: "j", 2: "f"})}, {"labels": {"choice": {"j": "A", "f": "B"}}}),
        ({"door": FRAME.door.fillna(0), "points": FRAME.points.fillna(-99)}, {"missing": {"choice": [0]}}),
        (
            {"door": FRAME.door.where(FRAME.subject > 1, 3 - FRAME.door)},
            {"reversed": {"choice": {"subject": 1}}},
        ),
        ({"confidence": FRAME.confidence * (2 * FRAME.door - 3)}, {}),
        ({}, {"choice_timing": "before"}),
    ],
)
def test_other_codings_give_the_same_table(changes, keys):
    pd.testing.assert_frame_equal(load(FRAME.assign(**changes), **keys).trials, load().trials)


def test_a_missed_trial_counts_with_or_without_a_row_or_a_number():
    frame = unscheduled(FRAME)
    frame = frame[
        frame.groupby("subject").door.transform(lambda door: door.ffill().notna() & door.bfill().notna())
    ]
    whole = load(frame)
    assert load(frame.drop(columns="trial")).trials.equals(whole.trials)
    with pytest.warns(MiscodingWarning, match="read as missed"):
        assert load(frame.dropna()).traces.equals(whole.traces)


@pytest.mark.parametrize(
    ("changes", "keys", "message"),
    [
        ({"door": FRAME.door.fillna(0), "points": FRAME.points.fillna(0)}, {}, "missing.choice"),
        ({"door": FRAME.door.mask(FRAME.index == 9, 22)}, {}, "row 10.*rarely chosen"),
        ({"door": FRAME.trial % 9}, {}, "2 to 8 options"),
        ({"points": FRAME.points * FRAME.door}, {}, "statistic: mean"),
        ({"points": FRAME.points * 900}, {"task": POINTS}, "prior_range"),
        (
            {"confidence": FRAME.confidence * (2 * FRAME.door - 3)},
            {"scales": {"confidence": [-1, 1]}},
            "sign",
        ),
        ({}, {"task": WINS | {"statistic": "transitions"}}, "needs `task.statistic: frequency`"),
        ({}, {"columns": COLUMNS | {"stimulus": "door"}}, "in place of"),
        ({}, {"columns": COLUMNS | {"estimate": "confidence"}}, "not for a bandit"),
        ({}, {"columns": COLUMNS | {"schedule_b": None}}, "each of the 2 options"),
    ],
)
def test_a_fault_is_named(changes, keys, message):
    with pytest.raises(InputError, match=message):
        load(FRAME.assign(**changes), **keys)


def test_swapped_schedules_and_losses_are_warned_of():
    frame = gamblers(WINS, rate=0.4)
    keys = {"task": WINS, "columns": COLUMNS}
    swapped = frame.assign(schedule_a=frame.schedule_b, schedule_b=frame.schedule_a)
    assert "schedule of the chosen option" in said(swapped, **keys)
    assert "larger value" in said(unscheduled(frame).assign(points=2 - frame.points), **keys)


@pytest.mark.parametrize("timing", ["before", "after"])
@pytest.mark.parametrize("name", ["outcome", "reward"])
@pytest.mark.parametrize(("rate", "slope"), [(0.5, 8), (0.15, 4)])
def test_a_reward_that_is_described_as_the_stimulus_points_to_its_key(timing, name, rate, slope):
    frame = unrated(unscheduled(gamblers(WINS, subjects=20, slope=slope, rate=rate))).rename(
        columns={"points": name}
    )
    keys = {
        "task": WINS,
        "columns": {"stimulus": name, "choice": "door"},
        "stimulus_a": 1,
        "choice_timing": timing,
    }
    assert "`columns.reward`" in said(frame, **keys)
    assert "`columns.reward`" in said(frame, **keys, labels={"choice": {1: 1, 2: 0}})


def test_so_do_amounts_and_an_option_that_was_worked_out_to_be_right():
    frame = unrated(unscheduled(gamblers(POINTS, rate=0.4)))
    columns = {"stimulus": "points", "choice": "door"}
    for task in (WINS, POINTS):
        assert "`columns.reward`" in said(frame, task=task, columns=columns)
    recoded = frame.assign(points=frame.door.where(frame.points > 45, 3 - frame.door))
    assert "`columns.reward`" in said(
        recoded, task=WINS, columns=columns, stimulus_a=1, choice_timing="before"
    )


def drafted(folder, frame, **options):
    frame.to_csv(folder / "trials.txt", index=False, sep="\t", **options)
    (folder / "dataset.yaml").write_text(inspect_file(folder / "trials.txt", "utf-8-sig"))
    return conflearn.load(folder)


@pytest.mark.parametrize(
    ("task", "options", "coding", "kept"),
    [
        (WINS, 2, {0: -1, 1: 1}, ["subjID", "trial", "choice", "outcome"]),
        (WINS, 2, {0: -25, 1: 25}, ["subjID", "block", "trial", "choice", "outcome"]),
        (WINS, 2, {0: 1, 1: 2}, ["subjID", "choice", "outcome"]),
        (POINTS, 4, {}, ["subjID", "choice", "outcome"]),
    ],
)
def test_the_draft_for_a_file_of_hbayesdm_works_as_it_stands(tmp_path, task, options, coding, kept):
    frame = gamblers(task, subjects=5, options=options, rate=0.4)
    theirs = frame.assign(
        subjID=frame.subject, choice=frame.door, outcome=frame.points.round().replace(coding)
    )
    study = drafted(tmp_path, theirs[kept])
    assert (study.outcome.options, study.descriptor.task.statistic.name) == (options, task["statistic"])
    assert np.allclose(study.trials.reward, frame.points.round())


def test_a_draft_finds_choices_that_predict_the_stimulus(tmp_path):
    frame = predictors(0.3, 0.3).rename(columns={"guess": "choice", "stimulus": "outcome"})
    study = drafted(tmp_path, frame)
    assert not study.descriptor.is_bandit and study.descriptor.choice_timing == "before"
