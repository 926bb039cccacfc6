"""Descriptor keys that say what values mean, and the messages for bad input."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from studies import read

from conflearn.config import load_config
from conflearn.datasets import order, readers
from conflearn.datasets.descriptor import load_descriptor
from conflearn.errors import InputError
from conflearn.tables import read_table, write_table

HEADER = "subject,block,trial,stimulus,estimate"
ROWS = ["s1,1,1,A,0.25", "s1,1,2,B,0.5", "s1,1,3,B,1"]


@pytest.fixture
def reading(tmp_path):
    def run(rows=ROWS, header=HEADER, **keys):
        (tmp_path / "raw.csv").write_text("\n".join([header, *rows]))
        return read(tmp_path, file="raw.csv", **keys)

    return run


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"estimate_of": "b"}, [0.75, 0.5, 0]),
        ({"estimate_of": "repetition"}, [0.25, 0.5, 0]),
        ({"scales": {"estimate": [-1, 1]}}, [0.625, 0.75, 1]),
        ({"scales": {"estimate": [1, 0]}}, [0.75, 0.5, 0]),
        ({"estimate_timing": "before"}, [0.5, 1, np.nan]),
        ({"estimate_timing": "before", "estimate_of": "repetition"}, [0.5, 0, np.nan]),
        ({"missing": [1]}, [0.25, 0.5, np.nan]),
    ],
)
def test_estimates_become_the_probability_of_a_after_the_stimulus(reading, keys, expected):
    assert_allclose(reading(**keys).estimate, expected)


def test_accents_and_grouped_digits(reading):
    rows = ['Zo\u00e9,1,1,A,1,"2,303.5"', "Zoe\u0301,1,2,B,0,900"]
    trials = reading(rows, HEADER + ",estimate_rt", rt_unit="ms")
    assert (trials.subject.tolist(), trials.estimate_rt.tolist()) == (["Zo\u00e9"] * 2, [2.3035, 0.9])


def test_an_error_in_a_workbook_is_not_a_missed_response(tmp_path):
    pd.DataFrame([["s1", 1, 1, "A", "#DIV/0!"]], columns=HEADER.split(",")).to_excel(tmp_path / "raw.xlsx")
    with pytest.raises(InputError, match="row 2, column 'estimate': '#DIV/0!'"):
        read(tmp_path, file="raw.xlsx")


@pytest.mark.parametrize("column", ["subject", "block"])
def test_an_empty_label_in_a_workbook_is_named(tmp_path, column):
    sheet = pd.DataFrame([["s1", 1, 1, "A", 0.5], ["s1", 1, 2, "B", 0.4]], columns=HEADER.split(","))
    sheet.loc[1, column] = None
    sheet.to_excel(tmp_path / "raw.xlsx")
    with pytest.raises(InputError, match=f"row 3, column '{column}': '' is blank"):
        read(tmp_path, file="raw.xlsx")


def test_runs_of_one_id_become_numbered_subjects(reading):
    rows = [
        f"{subject},1,{trial},{'AB'[trial - 1]},0.5" for subject in ("zz", "aa", "zz") for trial in (1, 2)
    ]
    assert reading(rows, split_subject_runs=True, renumber_subjects=True).subject.tolist() == list("112233")


def test_filters_conditions_reports_and_derived_changes(reading):
    trials = reading(
        [
            "s1,1,0,A,.5,Drug,0.8,,main",
            "s1,1,1,B,.5,drug ,0.8,,main",
            "s1,1,2,B,.5,Drug,0.3,1,main",
            "s1,1,0,X,9,,,,practice",
        ],
        HEADER + ",Arm,p,where,phase",
        task={"statistic": "frequency", "p_change": 0.1},
        where={"phase": "main"},
        conditions={"arm": "Arm"},
        columns={"generative_b": "p", "reported_position": "where"},
        derive_changes=True,
    )
    assert trials.arm.tolist() == ["Drug"] * 3
    assert_allclose(trials.generative_a, [0.2, 0.2, 0.7])
    assert trials.change.tolist() == trials.reported_change.tolist() == [False, False, True]
    assert trials.reported_position.iloc[-1] == 2


@pytest.mark.parametrize(
    ("rows", "keys", "message"),
    [
        (
            ROWS,
            {"columns": {"estimate": "estimat"}},
            "raw.csv: missing column 'estimat'.*Did you mean 'estimate'",
        ),
        (ROWS, {"header": HEADER.replace("subject", "who")}, "raw.csv: missing column 'subject'"),
        (ROWS, {"header": HEADER.replace("estimate", "guess")}, "raw.csv holds no responses"),
        ([*ROWS, "s1,1,4,C,"], {}, "raw.csv, row 5, column 'stimulus': 'C' is a third stimulus"),
        ([*ROWS, "s1,1,4,,"], {}, "row 5, column 'stimulus': '' is not a stimulus"),
        (
            [*ROWS, "s1,1,4,A,55"],
            {},
            "row 5, column 'estimate': '55' is outside the scale 0 to 1; set `scales.estimate`",
        ),
        ([*ROWS, "s1,1,4,A,high"], {}, "row 5, column 'estimate': 'high' is not a number"),
        ([*ROWS, 's1,1,4,A,"0,5"'], {}, "row 5.*`decimal`"),
        ([*ROWS, "s1,1,4,A,0,5"], {}, "row 5: has more cells than the header"),
        (['s1,1,1,A,"1,234"'], {"scales": {"estimate": [0, 2000]}}, "row 2.*`decimal`"),
        (['s1,1,1,A,"0.5', *ROWS[1:]], {}, "row 2: a quote opens here"),
        ([*ROWS, "s1,1,3,A,"], {}, "row 5, column 'trial': trial 3 of subject s1, block 1 is repeated"),
        ([*ROWS, "s1,1,5,A,"], {}, "row 5.*follows trial 3"),
        (ROWS[1:], {"stimulus_a": "B"}, "row 2.*opens the block"),
        ([*ROWS, ",1,4,A,"], {}, "row 5, column 'subject': '' is blank"),
        ([*ROWS, "s2,1,1,A,", *ROWS], {"columns": {"trial": None}}, "row 6.*came up before"),
        (ROWS, {"stimulus_a": "red"}, "no stimulus is 'red'; set `stimulus_a`"),
        (ROWS, {"where": {"subject": "s9"}}, "no row holds a stimulus; check `where`"),
        (ROWS, {"sha256": "0" * 64}, "raw.csv: wrong checksum"),
        (ROWS, {"derive_changes": True}, "`derive_changes` needs"),
        ([], {}, "no row holds a stimulus"),
        ([], {"header": ""}, "the file is empty"),
        (ROWS, {"colums": {}}, r"unknown key 'colums' \(did you mean 'columns'\?\)"),
        (ROWS, {"task": {"statistic": "pairs", "p_change": 2}}, "task.statistic.*task.p_change"),
        (ROWS, {"conditions": {"generative": "block"}}, "one of the trial table's own names"),
        (ROWS, {"source": "original"}, "needs the `role`"),
    ],
)
def test_bad_input_names_its_place_and_cause(reading, rows, keys, message):
    with pytest.raises(InputError, match=message):
        reading(rows, **keys)


@pytest.mark.parametrize(("module", "limit"), [(readers, "MAX_MEGABYTES"), (order, "MAX_BLOCK")])
def test_limits(reading, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 0)
    with pytest.raises(InputError, match="the limit of"):
        reading()


def test_yaml_labels_stay_as_typed_and_keys_may_not_repeat(tmp_path):
    path = tmp_path / "dataset.yaml"
    text = "file: a.csv\ntask: {statistic: frequency, p_change: 1e-2}\nstimulus_a: no\ntitle: 010\n"
    path.write_text(text)
    descriptor = load_descriptor(path)
    assert (descriptor.stimulus_a, descriptor.title, descriptor.task.p_change) == ("no", "010", 0.01)
    path.write_text(text + "file: b.csv")
    with pytest.raises(InputError, match="line 5 repeats the key 'file'"):
        load_descriptor(path)


def test_config_is_typed_and_rejects_unknown_keys():
    assert load_config({"observer": {"grid": "20"}}).observer.grid == 20
    with pytest.raises(InputError, match="unknown key 'analysis.permutation'"):
        load_config({"analysis": {"permutation": 5}})


def test_labels_survive_a_table_and_never_become_formulas(tmp_path):
    labels = ["007", "NA", "n/a", "=1+1", "@x", "-x", "-3", "'quoted", "a\tb"]
    write_table(pd.DataFrame({"subject": labels, "value": -0.1}), tmp_path / "t.tsv")
    assert read_table(tmp_path / "t.tsv").subject.tolist() == labels
    assert "\n'=1+1\t-0.1\n'@x" in (tmp_path / "t.tsv").read_text()
