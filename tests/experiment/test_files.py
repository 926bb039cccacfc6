"""A folder of subjects' files as labs really keep it. These files are from the page of 9245c35."""

import shutil

import numpy as np
import pandas as pd
import pytest
from projects import ROOT

import conflearn
from conflearn.datasets.descriptor import load_descriptor
from conflearn.datasets.locations import raw_files
from conflearn.errors import InputError
from conflearn.experiment.payments import accuracy, payment_table

pytestmark = pytest.mark.filterwarnings("ignore::conflearn.errors.MiscodingWarning")
FIRST, SECOND = "plan_subject-1_simulated.csv", "plan_subject-2_simulated.csv"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ROOT / "tests/released/9245c35/data/collected", tmp_path / "collected")


def told(study):
    return " ".join([*study.reading.notes, *study.reading.warnings])


def test_released_files_open_whole(folder):
    saved = pd.concat(pd.read_csv(folder / name) for name in (FIRST, SECOND)).query("phase == 'main'")
    study = conflearn.load(folder)
    assert study.trials.stimulus.tolist() == saved.stimulus.tolist() and not told(study)
    np.testing.assert_array_equal(study.trials.estimate, saved.estimate)


@pytest.mark.parametrize("rows", [20, 50, 80])
@pytest.mark.parametrize("name", ["plan_subject-1_simulated (1).csv", f"older/{FIRST}"])
def test_a_partial_file_or_a_copy_is_passed_over_however_it_was_saved(folder, name, rows):
    clean = conflearn.load(folder).trials
    (folder / name).parent.mkdir(exist_ok=True)
    copy = pd.read_csv(folder / FIRST)[:rows]
    copy.to_csv(folder / name, index=False, sep=";", decimal=",", encoding="utf-8-sig", lineterminator="\r\n")
    study = conflearn.load(folder)
    pd.testing.assert_frame_equal(study.trials, clean)
    assert "1 file(s) hold nothing that a fuller or equal file lacks" in told(study)


def test_a_rehearsal_is_known_by_its_rows(folder):
    pd.read_csv(folder / FIRST).assign(source="human").to_csv(folder / "plan_subject-1.csv", index=False)
    (folder / FIRST).unlink()
    (folder / SECOND).rename(folder / "plan_subject-2.csv")
    for keys in ({}, {"simulated_files": ""}):
        with pytest.raises(InputError, match=r"plan_subject-2.csv: its column `source` says"):
            conflearn.load(folder, **keys)


def test_a_file_that_the_pattern_misses_is_named(folder):
    pd.read_csv(folder / SECOND).to_excel(folder / "plan_subject-2_simulated.xlsx", index=False)
    (folder / SECOND).unlink()
    pd.DataFrame({"note": ["x"]}).to_excel(folder / "notes.xlsx")
    for keys in ({}, {"simulated_files": "", "file": "*.csv", "source": "simulated"}):
        text = told(conflearn.load(folder, **keys))
        assert "'plan_subject-2_simulated.xlsx': not read" in text and "notes" not in text


def test_another_plans_file_is_named(folder):
    (folder / SECOND).rename(folder / "control_subject-2_simulated.csv")
    assert "named for different plans" in told(conflearn.load(folder))
    study = conflearn.load(folder, file="**/plan_subject-*.csv")
    assert set(study.trials.subject) == {"1"} and "'control_subject-2_simulated.csv': not read" in told(study)


def test_a_subjects_blocks_in_several_files_stay_one_subject(folder):
    for block, rows in pd.read_csv(folder / FIRST).groupby("block"):
        rows.to_csv(folder / f"plan_subject-1_{block}_simulated.csv", index=False)
    (folder / FIRST).unlink()
    assert set(conflearn.load(folder, split_subject_runs=True).trials.subject) == {"1", "2"}


def test_one_person_counts_and_is_paid_once(folder):
    for name, rows in ((FIRST, 50), (SECOND, 80)):
        saved = pd.read_csv(folder / name)[:rows].assign(recruit_id="secret", blocks_in_all=3)
        saved.rename(columns=lambda name: name.replace("_", " ").title()).to_csv(folder / name, index=False)
    study = conflearn.load(folder)
    assert set(study.trials.subject) == {"2"} and "two sessions of one person" in told(study)
    assert "secret" not in told(study)
    descriptor = load_descriptor(folder / "dataset.yaml")
    payments = payment_table(descriptor, raw_files(descriptor))
    assert payments[["recruit_id", "subject", "finished"]].values.tolist() == [["secret", "2", 1]]


def test_a_bonus_is_for_the_share_that_was_done(folder):
    for name, rows in ((FIRST, 20), (SECOND, 50)):
        saved = pd.read_csv(folder / name)[:rows].assign(blocks_in_all=3)
        saved.assign(estimate=saved.estimate * 0 + 0.5).to_csv(folder / name, index=False)
    descriptor = load_descriptor(
        folder / "dataset.yaml", experiment={"bonus": {"most": 3, "currency": "EUR"}}
    )
    payments = payment_table(descriptor, raw_files(descriptor))
    assert payments[["finished", "accuracy", "bonus"]].values.tolist() == [[0, 0, 0], [0, 0.5, 1]]


def test_the_bonus_is_greatest_for_the_true_probability_whatever_the_confidence():
    trials = pd.DataFrame({"block": 1, "stimulus": ["B", *"AAAAAAABBB" * 20]})
    scores = {
        given: accuracy(trials.assign(estimate=given, confidence=given)) for given in np.arange(11) / 10
    }
    assert max(scores, key=scores.get) == 0.7 and scores[0.7] == accuracy(trials.assign(estimate=0.7))
    assert accuracy(trials.assign(choice="A")) == pytest.approx(0.7)
