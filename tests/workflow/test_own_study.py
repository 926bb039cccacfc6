"""What the workflow makes of a lab's own files: scans, edits, and labels."""

import sys

import numpy as np
import pandas as pd
import pytest
from labs import CHOICES, TASK, lab_table
from projects import ROOT, call, run, write_yaml

import conflearn
from conflearn.errors import FontWarning
from conflearn.pipeline.bids import write_events
from conflearn.pipeline.sequences import write_sequences
from conflearn.plots import lettering
from conflearn.tables import read_table

TIMED = {"task": TASK, "source": "simulated", "columns": {"onset": "onset"}}


def events(start, **columns):
    stimuli = np.random.default_rng(start).choice(["A", "B"], 40)
    return pd.DataFrame({"onset": start + 2.0 * np.arange(40), "stimulus": stimuli} | columns)


def written(folder, **keys):
    """Each events file's onsets, and what the user is told."""
    write_yaml(folder / "dataset.yaml", TIMED | keys)
    study = conflearn.load(folder)
    notice = write_events(conflearn.regressors(study), study.descriptor, folder / "out")
    paths = folder.glob("out/**/*.tsv")
    return {
        path.relative_to(folder / "out").as_posix(): read_table(path).onset.tolist() for path in paths
    }, notice


@pytest.mark.parametrize(
    "names",
    [
        [
            f"sub-01/ses-{ses}/func/sub-01_ses-{ses}_task-t_run-{n}_events.tsv"
            for n, ses in ((1, "pre"), (2, "post"))
        ],
        [f"sub-01/eeg/sub-01_task-t_acq-high_run-0{n}_events.tsv" for n in (2, 7)],
        [
            f"sub-01/func/sub-01_task-{task}_dir-{way}_events.tsv"
            for task, way in (("a", "AP"), ("a", "PA"), ("b", "AP"))
        ],
    ],
)
def test_each_bids_file_gets_a_derivative_of_its_name_whatever_blocks_it_holds(tmp_path, names):
    sources = {name: events(start, block=np.arange(40) // 20 + 1) for start, name in enumerate(names)}
    for name, table in sources.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        table.to_csv(tmp_path / name, sep="\t", index=False)
    onsets = {
        name.replace("_events", "_desc-conflearn_events"): table.onset.tolist()
        for name, table in sources.items()
    }
    assert written(tmp_path, file="sub-*/**/*_events.tsv") == (onsets, None)
    described, _ = written(tmp_path, file="sub-*/**/*_events.tsv", regressors={"desc": "flat"})
    assert names[0].replace("_events", "_desc-flat_events") in described


def test_no_run_number_is_guessed_in_silence(tmp_path):
    table = pd.concat([events(10, block="volatile", scan=1, n=1), events(20, block="stable", scan=2, n=2)])
    table.assign(subject=2).to_csv(tmp_path / "x.csv", index=False)
    files, notice = written(tmp_path, file="x.csv")
    assert [onsets[0] for name, onsets in files.items() if "acq-volatile" in name] == [10]
    assert "no run numbers" in notice and not any(
        "run-" in name.rpartition("/")[2].split("_", 2)[2] for name in files
    )
    assert (
        "taken for its run's" in written(tmp_path, file="x.csv", columns={"onset": "onset", "block": "n"})[1]
    )
    files, notice = written(tmp_path, file="x.csv", columns={"onset": "onset", "run": "scan"})
    assert [onsets[0] for name, onsets in files.items() if "_run-1_" in name] == [10] and notice is None


@pytest.mark.slow
def test_a_design_without_a_test_says_that_it_has_no_power(tmp_path):
    keys = {"file": "x.csv", "task": TASK, "stimuli": ["A", "B", "C"], "models": ["flat"]}
    write_yaml(tmp_path / "data/s/dataset.yaml", keys | CHOICES)
    table = lab_table(4, 1)
    table.assign(stimulus=table.stimulus.mask(table.trial % 7 == 0, "C")).to_csv(
        tmp_path / "data/s/x.csv", index=False
    )
    assert "No test's power can be given" in run(tmp_path, "results/s/power.tsv")


@pytest.mark.slow
def test_a_lone_subject_or_a_lone_group_still_gets_a_report(tmp_path):
    table = lab_table(5, 1).assign(dx=lambda rows: np.where(rows.subject == 1, "typo", "control"))
    for name, rows in (("one", table[table.subject == 1]), ("odd", table)):
        keys = {"file": "x.csv", "task": TASK, "models": ["delta"], "groups": {"dx": "dx"}}
        write_yaml(tmp_path / f"data/{name}/dataset.yaml", keys | CHOICES)
        rows.to_csv(tmp_path / f"data/{name}/x.csv", index=False)
    run(tmp_path, "results/one/report.html", "results/odd/report.html")
    assert "The learners and their parameters" in (tmp_path / "results/one/report.html").read_text()
    page = (tmp_path / "results/odd/report.html").read_text()
    assert "has one member" in page and "NOT CONVERGED" in page and "The typical subject" in page


@pytest.mark.slow
def test_a_report_says_who_is_left_out_and_compares_learners_without_them(tmp_path):
    table = lab_table(6, 1).assign(dx=lambda rows: np.where(rows.subject <= 3, "a", "b"))
    table["belief"] = table.belief.mask(table.subject == 1, 1 - table.belief)
    table["sure"] = table.sure.mask(table.subject == 2, 0.5)
    keys = {"file": "x.csv", "task": TASK, "models": ["delta"], "groups": {"dx": "dx"}, "exclude_below": 0.18}
    keys |= {"columns": {"estimate": "belief", "confidence": "sure"}, "estimate_timing": "before"}
    write_yaml(tmp_path / "data/s/dataset.yaml", keys)
    table.to_csv(tmp_path / "data/s/x.csv", index=False)
    run(tmp_path, "results/s/report.html")
    compared = read_table(tmp_path / "results/s/group_fit/comparison.tsv")
    assert set(zip(compared.response, compared.n, strict=True)) == {("estimate", 5), ("confidence", 4)}
    page = (tmp_path / "results/s/report.html").read_text()
    assert "That leaves 5 (dx: 2 a, 3 b)." in page and "In 1 subject, we set aside" in page
    assert "2 (their confidence never varies). Any that they gave of another kind are kept." in page


def test_a_label_in_the_sequences_stays_text(tmp_path):
    design = pd.DataFrame({"subject": "1", "block": "1", "trial": [1, 2], "regime": ["=A1", "calm"]})
    write_sequences(design, tmp_path)
    assert pd.read_csv(tmp_path / "subject_1.csv").regime.tolist() == ["'=A1", "calm"]
    assert pd.read_json(tmp_path / "subject_1.json").regime.tolist() == ["=A1", "calm"]


def chinese_figure(tmp_path):
    table = lab_table(6, 1).assign(dx=lambda rows: np.where(rows.subject > 3, "患者", "对照"))
    study = conflearn.load(table, task=TASK, models=["delta"], groups={"dx": "dx"}, **CHOICES)
    figure = conflearn.plot(study, "contrasts")
    figure.savefig(tmp_path / "figure.pdf")
    return {label.get_text() for label in figure.axes[0].get_xticklabels()}


@pytest.mark.filterwarnings("error:Glyph")
def test_chinese_labels_are_drawn_by_a_font_that_has_them(tmp_path):
    if lettering._fonts_for(frozenset("患者对照"))[1]:
        pytest.skip("no Chinese font is installed")
    assert chinese_figure(tmp_path) == {"患者", "对照"}


@pytest.mark.filterwarnings("error:Glyph")
def test_without_such_a_font_they_can_still_be_told_apart(tmp_path, monkeypatch):
    monkeypatch.setattr(lettering, "_fonts_for", lambda letters: ([], letters))
    with pytest.warns(FontWarning, match="Noto Sans CJK"):
        assert chinese_figure(tmp_path) == {"‹60A3›‹8005›", "‹5BF9›‹7167›"}


def test_the_catalogues_snakefile_is_the_same_workflow(tmp_path):
    command = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "workflow/Snakefile", "--dry-run"]
    assert "write_report" in call(command, tmp_path)
