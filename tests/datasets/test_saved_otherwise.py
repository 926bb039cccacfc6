"""Files without a header, files of one folder that differ, and subjects on another scale."""

import warnings

import numpy as np
import pandas as pd
import pytest
import yaml
from projects import write_yaml

import conflearn
from conflearn.datasets.inspection import inspect_file
from conflearn.errors import InputError

TASK = {"statistic": "frequency", "p_change": 0.04}
NUMBERS = {"subject": 1, "block": 2, "trial": 3, "stimulus": 4, "estimate": 5, "confidence": 6}


def raters(subjects=4):
    rng, rows = np.random.default_rng(0), []
    for subject, block in np.ndindex(subjects, 2):
        belief = 0.5
        for trial in range(50):
            is_a = rng.random() < (0.85, 0.15)[(trial // 20 + block) % 2]
            belief += 0.2 * (is_a - belief)
            ratings = np.clip([belief + rng.normal(0, 0.05), rng.random()], 0, 1).round(2)
            rows.append(
                (subject + 1, block + 1, trial + 1, "BA"[is_a], *(ratings if trial % 2 else [np.nan] * 2))
            )
    return pd.DataFrame(rows, columns=list(NUMBERS))


FRAME = raters()
CLEAN = conflearn.load(FRAME, task=TASK).trials


def loaded(folder, file, **keys):
    write_yaml(folder / "dataset.yaml", {"file": file, "task": TASK} | keys)
    return conflearn.load(folder)


@pytest.mark.parametrize("opening", ["", "Our study\n\n"])
@pytest.mark.parametrize(
    "options",
    [{}, {"sep": "\t"}, {"sep": ";", "decimal": ","}, {"sep": " ", "na_rep": "NaN"}, {"header": True}],
)
def test_columns_go_by_their_numbers(tmp_path, opening, options):
    opening = opening.replace(" ", "_") if options.get("sep") == " " else opening
    (tmp_path / "raw.txt").write_text(opening + FRAME.to_csv(index=False, **{"header": False} | options))
    assert loaded(tmp_path, "raw.txt", columns=NUMBERS).trials.equals(CLEAN)


def test_so_do_those_of_a_workbook_and_a_header_of_numbers_stays_one(tmp_path):
    FRAME.to_excel(tmp_path / "raw.xlsx", index=False, header=False)
    assert loaded(tmp_path, "raw.xlsx", columns=NUMBERS).trials.equals(CLEAN)
    FRAME.set_axis(range(6), axis=1).to_csv(tmp_path / "raw.csv", index=False)
    from_zero = {name: number - 1 for name, number in NUMBERS.items()}
    assert loaded(tmp_path, "raw.csv", columns=from_zero).trials.equals(CLEAN)


def test_without_a_header_a_name_a_bad_first_row_and_a_short_row_are_refused(tmp_path):
    lines = FRAME.to_csv(index=False, header=False).splitlines()
    (tmp_path / "raw.csv").write_text("\n".join(lines))
    with pytest.raises(InputError, match="missing column 'stimulus'.*1, 2, 3"):
        loaded(tmp_path, "raw.csv")
    assert "400 rows" in inspect_file(tmp_path / "raw.csv", "utf-8-sig")
    (tmp_path / "raw.csv").write_text("\n".join([lines[0].replace(",,", ",#DIV/0!,"), *lines[1:]]))
    with pytest.raises(InputError, match="row 1, column '5'.*not a number"):
        loaded(tmp_path, "raw.csv", columns=NUMBERS)
    lines[5] = lines[5].partition(",")[2]
    (tmp_path / "raw.csv").write_text("\n".join(lines))
    with pytest.raises(InputError, match="row 6: has 5 cell"):
        loaded(tmp_path, "raw.csv", columns=NUMBERS)


@pytest.mark.parametrize("keys", [{}, {"decimal": ".", "separator": ","}, {"decimal": ",", "separator": ";"}])
def test_each_file_has_its_own_separator_and_decimal_mark(tmp_path, keys):
    saved = [{}, {"sep": ";", "decimal": ","}, {"sep": "\t", "decimal": ","}, {"decimal": ","}]
    for (subject, rows), options in zip(FRAME.groupby("subject"), saved, strict=True):
        rows.to_csv(tmp_path / f"s{subject}.csv", index=False, **options)
    assert loaded(tmp_path, "*.csv", **keys).trials.equals(CLEAN)


@pytest.mark.parametrize("name", ["estimate", "confidence"])
@pytest.mark.parametrize(
    ("top", "odd"), [(10, [1]), (10, [1, 2, 4]), (1, [2]), (7, [3]), (20, [2]), (100, [])]
)
def test_subjects_on_another_scale_are_named(name, top, odd):
    frame = FRAME.assign(**{name: FRAME[name] * np.where(FRAME.subject.isin(odd), top, 100)})
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        conflearn.load(frame, task=TASK, scales={name: [0, 100]})
    texts = [str(each.message) for each in caught if "scale" in str(each.message)]
    named = ", ".join(f"'{subject}'" for subject in odd)
    assert [f"{name} of subject(s) {named} passes" in text for text in texts] == [True] * bool(odd)


def test_the_column_of_ids_is_found_by_its_labels_or_else_named(tmp_path):
    FRAME.to_csv(tmp_path / "raw.csv", index=False)
    people = pd.DataFrame({"age": [31, 44, 25, 60], "Who": [3, 1, 4, 2], "dx": list("abba")})
    keys = {"participants": "people.csv", "groups": {"group": "dx"}}

    def groups(**more):
        people.to_csv(tmp_path / "people.csv", index=False)
        return loaded(tmp_path, "raw.csv", **keys, **more).trials.groupby("subject").group.first().tolist()

    assert groups() == list("baab")
    people["row"] = [1, 2, 3, 4]
    with pytest.raises(InputError, match="'Who', 'row' each hold.*participants_id"):
        groups()
    assert groups(participants_id="Who") == list("baab")


def test_a_draft_takes_a_structs_columns_before_a_larger_matrix(shared):
    draft = yaml.safe_load(inspect_file(shared("data/vaghi2017/Vortex_ocd_fulldata.mat"), "utf-8-sig"))
    assert "variable" not in draft and draft["task"]["period"] == 360
    assert [draft["columns"][name] for name in ("stimulus", "estimate")] == [
        "stim.samples",
        "data.bucketPosition",
    ]
