"""One small study, in the layouts and versions of MAT files, always gives the same trial table."""

import h5py
import hdf5storage
import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
from exports import BLOCKS, CODED, STUDY, assert_is_the_study, read_by_draft
from studies import read

from conflearn.datasets.inspection import inspect_file
from conflearn.errors import InputError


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
    "a struct array by subject and block": (
        {"data": struct_array([vectors(BLOCKS[index]) for index in np.ndindex(2, 3)]).reshape(2, 3)},
        paths("data[subject][block].{}"),
    ),
    "a struct of cells": (
        {
            "data": {
                name: cell((2, 3), lambda s, b, name=name: vectors(BLOCKS[s, b])[name]) for name in FIELDS
            }
        },
        paths("data.{}[subject][block]"),
    ),
    "a struct of cells, indexed as an array": (
        {
            "data": {
                name: cell((2, 3), lambda s, b, name=name: vectors(BLOCKS[s, b])[name]) for name in FIELDS
            }
        },
        paths("data[subject][block].{}"),
    ),
    "a struct a trial": (
        {
            "c": cell(
                (2, 3), lambda s, b: struct_array(pd.DataFrame(vectors(BLOCKS[s, b])).to_dict("records"))
            )
        },
        paths("c[subject][block][:].{}"),
    ),
    "columns beside settings": (
        {
            "s": {name: own.to_numpy(float) for name, own in CODED.items()}
            | {"set": {"rate": 0.1, "who": "us"}}
        },
        {"variable": "s"},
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


@pytest.mark.parametrize("version", ["5", "7.3"])
@pytest.mark.parametrize(
    "layout", ["cells by subject and block", "padded matrices", "struct arrays", "responses stored apart"]
)
def test_the_draft_reads_a_mat_file(layout, version, tmp_path):
    save_mat(tmp_path / "study.mat", MATS[layout][0], version)
    assert_is_the_study(read_by_draft(tmp_path / "study.mat"))


@pytest.mark.parametrize("version", ["5", "7.3"])
@pytest.mark.parametrize("shape", [(1, 3), (2, 1), (1, 1)])
@pytest.mark.parametrize("layout", ["cells", "nested cells", "struct", "padded"])
def test_an_axis_of_length_one_keeps_its_meaning(layout, shape, version, tmp_path):
    def stored(name):
        if layout == "padded":
            return padded(name)[: shape[0], : shape[1]]
        if layout == "cells":
            return cell(shape, lambda s, b: vectors(BLOCKS[s, b])[name])
        return cell((1, shape[0]), lambda _, s: cell((1, shape[1]), lambda _, b: vectors(BLOCKS[s, b])[name]))

    variables, keys = {name: stored(name) for name in FIELDS}, paths("{}[subject][block]")
    if layout == "struct":
        variables = {
            "d": struct_array([vectors(BLOCKS[index]) for index in np.ndindex(shape)]).reshape(shape)
        }
        keys = paths("d[subject][block].{}")
    ids, levels = 100.0 + np.arange(shape[0]), np.arange(np.prod(shape), dtype=float).reshape(shape)
    save_mat(tmp_path / "study.mat", variables | {"ids": ids, "level": levels}, version)
    keys["conditions"] = {"id": "ids[subject]", "level": "level[subject][block]"}
    expected = STUDY[(STUDY.subject.astype(int) <= shape[0]) & (STUDY.block.astype(int) <= shape[1])]
    subject, block = (expected[name].astype(int) - 1 for name in ("subject", "block"))
    expected = expected.assign(id=(100 + subject).astype(str), level=(subject * shape[1] + block).astype(str))
    assert_is_the_study(
        read(tmp_path, file="study.mat", stimulus_a=1, **keys), expected.reset_index(drop=True)
    )


@pytest.mark.parametrize("version", ["5", "7.3"])
@pytest.mark.parametrize("questions", [0, 1, 3])
def test_a_matrix_of_questions_may_have_any_number_of_rows(questions, version, tmp_path):
    def answers(subject, block):
        kept = questions if block else 2
        return BLOCKS[subject, block].dropna(subset="confidence")[["trial", "confidence"]].to_numpy()[:kept]

    seq = cell((2, 3), lambda s, b: vectors(BLOCKS[s, b])["seq"].astype(np.uint8))
    save_mat(tmp_path / "study.mat", {"seq": seq, "q": cell((2, 3), answers)}, version)
    columns = {"stimulus": "seq[subject][block]", "confidence": "q[subject][block][:][2]"}
    trials = read(
        tmp_path,
        file="study.mat",
        stimulus_a=1,
        columns=columns,
        stored_apart={"confidence": "q[subject][block][:][1]"},
    )
    asked = STUDY.trial <= 3 * np.where(STUDY.block == "1", 2, questions)
    assert_is_the_study(
        trials, STUDY.drop(columns="estimate").assign(confidence=STUDY.confidence.where(asked))
    )


def test_small_integers_do_not_wrap(tmp_path):
    save_mat(
        tmp_path / "study.mat", {"seq": np.arange(260) % 2, "est": [0.1, 0.9], "at": np.uint8([0, 255])}, "5"
    )
    keys = {
        "file": "study.mat",
        "stimulus_a": 1,
        "columns": {"subject": None, "stimulus": "seq", "estimate": "est"},
    }
    with pytest.raises(InputError, match="trial 0 is.*`first_trial: 0`"):
        read(tmp_path, stored_apart={"estimate": "at"}, **keys)
    assert read(tmp_path, stored_apart={"estimate": "at"}, first_trial=0, **keys).dropna().trial.tolist() == [
        1,
        256,
    ]


def test_characters_in_three_dimensions(tmp_path):
    letters = np.array([[list(STUDY.stimulus[BLOCKS[s, b].index][:7]) for b in range(3)] for s in range(2)])
    save_mat(
        tmp_path / "study.mat",
        {"seq": letters.astype("U1").view(np.uint32).astype(np.uint16), "est": padded("est")[..., :7]},
        "7.3",
    )
    with h5py.File(tmp_path / "study.mat", "r+") as file:
        file["seq"].attrs["MATLAB_class"] = np.bytes_("char")
    trials = read(
        tmp_path,
        file="study.mat",
        columns={"stimulus": "seq[subject][block]", "estimate": "est[subject][block]"},
    )
    assert_is_the_study(trials, STUDY[STUDY.trial <= 7].drop(columns="confidence").reset_index(drop=True))


def test_the_draft_takes_one_subjects_cells_for_blocks_and_lists_a_sparse_matrix(tmp_path):
    own = {name: cell((1, 3), lambda _, b, name=name: vectors(BLOCKS[1, b])[name]) for name in FIELDS}
    save_mat(tmp_path / "export.mat", own | {"subject": 2, "presses": scipy.sparse.eye(4)}, "5")
    assert_is_the_study(
        read_by_draft(tmp_path / "export.mat"), STUDY[STUDY.subject == "2"].reset_index(drop=True)
    )
    assert "presses  4 × 4" in (tmp_path / "dataset.yaml").read_text()
