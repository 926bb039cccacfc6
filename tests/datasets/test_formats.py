"""One small study, saved as labs save it, always gives the same trial table."""

import csv
import json
from zipfile import ZipFile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from exports import CODED, CSV, STUDY, assert_is_the_study, read_by_draft
from studies import read

from conflearn.errors import InputError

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
    "single spaces": STUDY.to_csv(index=False, sep=" ", na_rep="NA"),
    "aligned columns": STUDY.to_string(index=False),
    "R's row names": STUDY.rename(index=lambda row: row + 1).to_csv(sep="\t", index_label=False, na_rep="NA"),
    "lists of one": STUDY.assign(
        estimate=[str([] if np.isnan(x) else [str(x)]) for x in STUDY.estimate]
    ).to_csv(),
    "survey answers": STUDY.assign(
        estimate=STUDY.estimate.map('{{"Q0":{}}}'.format, na_action="ignore")
    ).to_csv(),
    "JSON": STUDY.to_json(orient="records"),
    "JSON lines": STUDY.to_json(orient="records", lines=True),
    "JSON under trials": json.dumps({"trials": json.loads(STUDY.to_json(orient="records"))}, indent=1),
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


def test_legacy_and_open_document_workbooks(tmp_path):
    rows, book = [list(STUDY), *STUDY.astype(object).fillna("").to_numpy().tolist()], xlwt.Workbook()
    sheet = book.add_sheet("data", cell_overwrite_ok=True)
    for (row, column), value in np.ndenumerate(np.array(rows, dtype=object)):
        sheet.write(row, column, value)
    book.save(tmp_path / "study.xls")
    assert_is_the_study(read(tmp_path, file="study.xls"))
    sheet.row(3).set_cell_error(4, "#DIV/0!")
    book.save(tmp_path / "study.xls")
    with pytest.raises(InputError, match="row 4, column 'estimate': '#DIV/0!'"):
        read(tmp_path, file="study.xls")

    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    with ZipFile(tmp_path / "study.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:spreadsheet><table:table table:name="d">{body}</table:table></office:spreadsheet>',
        )
    assert_is_the_study(read(tmp_path, file="study.ods"))


def test_a_far_formatted_cell_adds_no_rows_and_an_uncomputed_formula_is_no_missed_response(tmp_path):
    STUDY.assign(unused="=1+1").to_excel(tmp_path / "study.xlsx", index=False)
    book = openpyxl.load_workbook(tmp_path / "study.xlsx")
    book.active["XFD1048576"].number_format = "0.0"
    book.save(tmp_path / "study.xlsx")
    assert_is_the_study(read(tmp_path, file="study.xlsx"))
    STUDY.assign(estimate="=C2/100").to_excel(tmp_path / "study.xlsx", index=False)
    with pytest.raises(InputError, match="row 2, column 'estimate': holds a formula with no stored value"):
        read(tmp_path, file="study.xlsx")


@pytest.mark.parametrize(("file", "name"), [("study.parquet", "Parquet"), ("study.SAV", "SPSS")])
def test_formats_that_are_not_read_are_refused_by_name(file, name, tmp_path):
    (tmp_path / file).write_bytes(bytes(range(256)))
    with pytest.raises(InputError, match=f"{name} files are not read; save it as CSV"):
        read(tmp_path, file=file)


@pytest.mark.parametrize(("matrix", "separator"), [("trials_by_blocks", "   "), ("blocks_by_trials", ",")])
def test_a_text_matrix_for_each_column(matrix, separator, tmp_path):
    for subject, rows in CODED.groupby("subject"):
        (tmp_path / subject).mkdir()
        for ours, name in (("stimulus", "obs"), ("estimate", "p"), ("confidence", "conf")):
            grid = rows.pivot(index="trial", columns="block", values=ours)
            np.savetxt(
                tmp_path / subject / f"{name}.txt", grid if matrix[0] == "t" else grid.T, delimiter=separator
            )
    keys = {"file": "{subject}/{column}.txt", "matrix": matrix, "stimulus_a": 1}
    keys["columns"] = {"stimulus": "obs", "estimate": "p", "confidence": "conf"}
    assert_is_the_study(read(tmp_path, **keys))
    (tmp_path / "2/p.txt").unlink()
    with pytest.raises(InputError, match="no file beside it whose {column} is 'p'"):
        read(tmp_path, **keys)
