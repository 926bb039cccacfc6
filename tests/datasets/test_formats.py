"""One small study, saved as labs save it, always gives the same trial table."""

import csv

import hdf5storage
import numpy as np
import pandas as pd
import pytest
import scipy.io
from studies import read

from conflearn.datasets.descriptor import load_descriptor
from conflearn.datasets.files import matching_files
from conflearn.datasets.inspection import inspect_file
from conflearn.datasets.trials import read_trials
from conflearn.errors import InputError

LENGTHS = [[12, 9, 12], [12, 12, 7]]  # by subject and block


def make_study():
    rng, blocks = np.random.default_rng(0), []
    for (subject, block), n in np.ndenumerate(LENGTHS):
        trial = np.arange(1, n + 1)
        ratings = {
            name: np.where(trial % 3, np.nan, rng.integers(0, 101, n) / 100)
            for name in ("estimate", "confidence")
        }
        columns = {
            "subject": str(subject + 1),
            "block": str(block + 1),
            "trial": trial,
            "stimulus": rng.choice(["A", "B"], n),
        }
        blocks.append(pd.DataFrame(columns | ratings))
    study = pd.concat(blocks, ignore_index=True)
    study.loc[5, "estimate"] = np.nan  # a missed response
    return study


STUDY = make_study()
CODED = STUDY.assign(stimulus=np.where(STUDY.stimulus == "A", 1.0, 2.0))
BLOCKS = {(int(s) - 1, int(b) - 1): rows for (s, b), rows in CODED.groupby(["subject", "block"])}
CSV = STUDY.to_csv(index=False)


def assert_is_the_study(trials, expected=STUDY):
    pd.testing.assert_frame_equal(trials, expected, check_dtype=False, atol=1e-12, rtol=0)


TEXTS = {
    "clean": CSV,
    "tabs": STUDY.to_csv(index=False, sep="\t", na_rep="n/a"),
    "semicolons and decimal commas": STUDY.to_csv(index=False, sep=";", decimal=","),
    "quoted decimal commas": STUDY.to_csv(index=False, decimal=",", quoting=csv.QUOTE_ALL),
    "windows": "\ufeff" + CSV.replace("\n", "\r\n"),
    "old mac": CSV.replace("\n", "\r"),
    "psychopy": "\ufeff" + STUDY.assign(notes=None).to_csv(index=False, na_rep="None").replace("\n", ",\n"),
    "title": "Pilot, stimulus study\nexported;today\n\n" + CSV,
    "empty rows": CSV.replace("\n2,1,1,", "\n\n,,,,,\n2,1,1,") + "\n\n",
    "capitals": CSV.upper(),
    "lower case": CSV.lower(),
    "spaces": CSV.replace(",", " , "),
    "joined files": CSV.replace("\n2,1,1,", "\n" + CSV.splitlines()[0] + "\n2,1,1,"),
    "shuffled": STUDY.sample(frac=1, random_state=0).to_csv(index=False),
    "index column": STUDY.to_csv(),
    "floats for integers": STUDY.astype(dict.fromkeys(["subject", "block", "trial"], float)).to_csv(
        index=False
    ),
    "from zero": STUDY.assign(trial=STUDY.trial - 1).to_csv(index=False),
    "numbered through": STUDY.assign(trial=STUDY.groupby("subject").cumcount() + 1).to_csv(index=False),
    "no trial numbers": STUDY.drop(columns="trial").to_csv(index=False),
    "percentages": STUDY.assign(estimate=STUDY.estimate.map("{:.0%}".format, na_action="ignore")).to_csv(
        index=False
    ),
    "trailing cells dropped": CSV.replace(",,\n", "\n"),
}


@pytest.mark.parametrize("variant", TEXTS)
def test_text(variant, tmp_path):
    (tmp_path / "study.csv").write_bytes(TEXTS[variant].encode())
    assert_is_the_study(read(tmp_path, file="study.csv"))


def test_another_encoding_is_named_and_then_read(tmp_path):
    (tmp_path / "study.txt").write_text(TEXTS["tabs"], encoding="utf-16")
    with pytest.raises(InputError, match="`encoding`"):
        read(tmp_path, file="study.txt")
    assert_is_the_study(read(tmp_path, file="study.txt", encoding="utf-16"))


def test_workbook_with_a_title_and_other_sheets(tmp_path):
    with pd.ExcelWriter(tmp_path / "study.xlsx") as book:
        pd.DataFrame({"Notes": ["pilot"]}).to_excel(book, sheet_name="Read me")
        STUDY.astype({"subject": int}).to_excel(book, sheet_name="Data", index=False, startrow=3, startcol=1)
        book.sheets["Data"]["A1"] = "Pilot study"
    assert_is_the_study(read(tmp_path, file="study.xlsx"))
    with pd.ExcelWriter(tmp_path / "study.xlsx", mode="a") as book:
        STUDY.head(5).to_excel(book, sheet_name="Practice")
    with pytest.raises(InputError, match="set `sheet`"):
        read(tmp_path, file="study.xlsx")
    assert_is_the_study(read(tmp_path, file="study.xlsx", sheet="data"))


@pytest.mark.parametrize(
    "pattern",
    ["sub-*/beh/*_beh.tsv", "**/*.tsv", "sub-{subject}/beh/sub-{subject}_task-x_run-{block}_beh.tsv"],
)
def test_bids(pattern, tmp_path):
    for (subject, block), rows in STUDY.groupby(["subject", "block"]):
        path = tmp_path / f"sub-0{subject}/beh/sub-0{subject}_task-x_run-{block}_beh.tsv"
        path.parent.mkdir(parents=True, exist_ok=True)
        rows.drop(columns=["subject", "block", "trial"]).to_csv(path, sep="\t", na_rep="n/a", index=False)
    assert_is_the_study(read(tmp_path, file=pattern), STUDY.assign(subject="0" + STUDY.subject))
    assert_is_the_study(read(tmp_path, file=pattern, renumber_subjects=True))


def test_one_file_a_subject(tmp_path):
    for subject, rows in STUDY.groupby("subject"):
        rows.drop(columns="subject").to_csv(tmp_path / f"{subject}.csv", index=False)
    assert_is_the_study(read(tmp_path, file="*.csv"))


def save_jspsych(path):
    rows = [{"task": "instructions", "stimulus": '<p class="x">Welcome,\nplease start</p>', "response": " "}]
    for row in STUDY.itertuples():
        where = {"participant": row.subject, "block": row.block}
        rows.append(
            where
            | {"task": "stimulus", "stimulus": f"img/{row.stimulus}.png", "response": "null", "rt": "null"}
        )
        for kind in ("estimate", "confidence") if row.trial % 3 == 0 else ():
            answer = getattr(row, kind)
            response = (
                {"response": "null", "rt": "null"}
                if np.isnan(answer)
                else {"response": round(100 * answer), "rt": 1500}
            )
            rows.append(where | {"task": kind, "stimulus": "<p>Well?</p>"} | response)
    pd.DataFrame(rows).rename_axis("trial_index").to_csv(path, quoting=csv.QUOTE_ALL)


def test_jspsych(tmp_path):
    save_jspsych(tmp_path / "study.csv")
    trials = read(
        tmp_path,
        file="study.csv",
        rows={kind: {"task": kind} for kind in ("stimulus", "estimate", "confidence")},
        columns={
            "subject": "participant",
            "estimate": "response",
            "confidence": "response",
            "estimate_rt": "rt",
        },
        scales={"estimate": [0, 100], "confidence": [0, 100]},
        stimulus_a="img/A.png",
        rt_unit="ms",
    )
    assert_is_the_study(trials, STUDY.assign(estimate_rt=1.5 + 0 * STUDY.estimate))


def cell(shape, content):
    array = np.empty(shape, dtype=object)
    for index in np.ndindex(shape):
        array[index] = content(*index)
    return array


def struct_array(items):
    array = np.zeros((1, len(items)), dtype=[(name, object) for name in items[0]])
    for i, item in enumerate(items):
        array[0, i] = tuple(item.values())
    return array


def vectors(rows):
    return {
        "seq": rows.stimulus.to_numpy(),
        "est": rows.estimate.to_numpy(),
        "conf": rows.confidence.to_numpy(),
    }


def apart(rows):
    asked = rows.dropna(subset="confidence")
    return vectors(asked) | {"seq": rows.stimulus.to_numpy(), "q_trial": asked.trial.to_numpy(float)}


def padded(name):
    array = np.full((2, 3, 12), np.nan)
    for index, rows in BLOCKS.items():
        array[index][: len(rows)] = vectors(rows)[name]
    return array


def paths(pattern):
    names = {"stimulus": "seq", "estimate": "est", "confidence": "conf"}
    return {"columns": {ours: pattern.format(name) for ours, name in names.items()}}


FIELDS = ("seq", "est", "conf")
NESTED = "data[subject].run[block].{}"
MATS = {
    "matrix": (
        {"m": CODED.to_numpy(float)},
        {"variable": "m", "columns": {name: i + 1 for i, name in enumerate(STUDY)}},
    ),
    "struct of columns": (
        {"s": {name: column.to_numpy(float) for name, column in CODED.items()}},
        {"variable": "s"},
    ),
    "cells by subject and block": (
        {name: cell((2, 3), lambda s, b, name=name: vectors(BLOCKS[s, b])[name]) for name in FIELDS},
        paths("{}[subject][block]"),
    ),
    "cells of matrices": (
        {"c": cell((2, 3), lambda s, b: np.column_stack(list(vectors(BLOCKS[s, b]).values())))},
        {"columns": {name: f"c[subject][block][:][{i + 1}]" for i, name in enumerate(STUDY.columns[3:])}},
    ),
    "padded matrices": ({name: padded(name) for name in FIELDS}, paths("{}[subject][block]")),
    "struct arrays": (
        {
            "data": struct_array(
                [{"run": struct_array([vectors(BLOCKS[s, b]) for b in range(3)])} for s in range(2)]
            )
        },
        paths(NESTED),
    ),
    "responses stored apart": (
        {"data": cell((1, 2), lambda _, s: {"run": cell((1, 3), lambda _, b: apart(BLOCKS[s, b]))})},
        paths(NESTED) | {"stored_apart": dict.fromkeys(["estimate", "confidence"], NESTED.format("q_trial"))},
    ),
}


def save_mat(path, variables, version):
    if version == "5":
        scipy.io.savemat(path, variables)
    else:
        hdf5storage.savemat(str(path), variables, store_python_metadata=False)


@pytest.mark.parametrize("version", ["5", "7.3"])
@pytest.mark.parametrize("layout", MATS)
def test_mat(layout, version, tmp_path):
    variables, keys = MATS[layout]
    save_mat(tmp_path / "study.mat", variables, version)
    assert_is_the_study(read(tmp_path, file="study.mat", stimulus_a=1, **keys))
    assert "# guess" in inspect_file(tmp_path / "study.mat", "utf-8")


@pytest.mark.parametrize("version", ["5", "7.3"])
@pytest.mark.parametrize("shape", [(1, 3), (2, 1), (1, 1)])
def test_mat_with_one_subject_or_block(shape, version, tmp_path):
    runs = [struct_array([vectors(BLOCKS[s, b]) for b in range(shape[1])]) for s in range(shape[0])]
    save_mat(tmp_path / "study.mat", {"data": struct_array([{"run": run} for run in runs])}, version)
    expected = STUDY[(STUDY.subject.astype(int) <= shape[0]) & (STUDY.block.astype(int) <= shape[1])]
    assert_is_the_study(
        read(tmp_path, file="study.mat", stimulus_a=1, **paths(NESTED)), expected.reset_index(drop=True)
    )


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (paths(NESTED), "4 values for 12 stimuli.*`stored_apart.confidence`"),
        (paths("data[subject].runs[block].{}"), "no field 'runs'; there is run"),
        (paths("data(1).{}"), "is not a path"),
        ({}, "the file holds data"),
    ],
)
def test_wrong_mat_paths_are_explained(keys, message, tmp_path):
    save_mat(tmp_path / "study.mat", MATS["responses stored apart"][0], "5")
    with pytest.raises(InputError, match=message):
        read(tmp_path, file="study.mat", stimulus_a=1, **keys)


def read_by_draft(path):
    (path.parent / "dataset.yaml").write_text(inspect_file(path, "utf-8-sig"), encoding="utf-8")
    descriptor = load_descriptor(path.parent / "dataset.yaml")
    return read_trials(descriptor, matching_files(path.parent, descriptor.file))[list(STUDY)]


@pytest.mark.parametrize("version", ["5", "7.3"])
@pytest.mark.parametrize(
    "layout", ["cells by subject and block", "padded matrices", "struct arrays", "responses stored apart"]
)
def test_the_draft_reads_a_mat_file(layout, version, tmp_path):
    save_mat(tmp_path / "study.mat", MATS[layout][0], version)
    assert_is_the_study(read_by_draft(tmp_path / "study.mat"))


def test_the_draft_reads_text_exports(tmp_path):
    save_jspsych(tmp_path / "web.csv")
    assert_is_the_study(read_by_draft(tmp_path / "web.csv"))
    names = {
        "subject": "Participant",
        "block": "Session",
        "stimulus": "what: #1",
        "estimate": "slider.response",
    }
    STUDY.rename(columns=names).to_csv(tmp_path / "lab.csv", index=False, sep=";", decimal=",")
    assert_is_the_study(read_by_draft(tmp_path / "lab.csv"))
