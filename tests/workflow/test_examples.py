"""The worked examples of docs/studies.md, from raw export to report. Their subjects are simulated."""

import json
import re
import shutil
import sys

import numpy as np
import pandas as pd
import pytest
from groups import QUICK
from pages import check_phone, check_print, check_text_and_links
from projects import ROOT, SMALL, call, edit, run, write_yaml

import conflearn
from conflearn.errors import ConvergenceWarning
from conflearn.tables import read_table

pytestmark = pytest.mark.slow
PAGE = (ROOT / "docs/studies.md").read_text()
EXAMPLES = ROOT / "docs/examples"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    write_yaml(folder / "config/config.yaml", SMALL)
    (commands,) = (
        block for block in re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL) if "make_exports" in block
    )
    (folder / "terminal.txt").write_text(call(["bash", "-ec", commands], folder, EXAMPLES=str(EXAMPLES)))
    return folder


def contrasts(lab, name):
    return read_table(lab / f"results/{name}/contrasts.tsv").set_index(["factor", "test"]).sort_index()


def test_the_terminal_says_little_and_ends_with_the_reports(lab):
    lines = [line for line in (lab / "terminal.txt").read_text().splitlines() if not line.startswith("[")]
    lines = [line for line in lines if "has not converged" not in line]  # the small config's chains are short
    assert len(lines) < 10 and "warning" not in "".join(lines)
    assert sorted(lines[-4:]) == [
        f"Report: results/{name}/report.html" for name in ("choices", "groups", "imaging", "rewards")
    ]
    assert not (lab / "results/cohorts").exists() and not (lab / "results/mulders2023").exists()


def test_the_slider_study_finds_the_planted_difference_between_its_groups(lab):
    table, subjects = contrasts(lab, "groups"), read_table(lab / "results/groups/subjects.tsv")
    row, slopes = (
        table.loc["diagnosis", "estimate.slope"],
        subjects.groupby("diagnosis")["estimate.slope"].mean(),
    )
    assert (
        row.value == pytest.approx(slopes["patient"] - slopes["control"]) and row.value < 0 and row.p < 0.05
    )
    assert len(subjects) == 24 and len(table) == 6 and {"anxiety", "fit.flat.leak"} <= set(subjects)
    ours = conflearn.contrast(conflearn.load(lab / "data/groups", config=SMALL)).set_index(["factor", "test"])
    assert np.allclose(ours.sort_index()[["value", "p"]], table[["value", "p"]], rtol=1e-5)


def test_the_choice_task_finds_its_learner_and_faster_learning_in_volatile_blocks(lab):
    row = contrasts(lab, "choices").loc["regime", "fit.delta.rate"]
    assert (row.level, row.reference) == ("volatile", "stable") and row.value > 0 and row.p_adjusted < 0.05
    comparison = read_table(lab / "results/choices/group_fit/comparison.tsv").set_index(["response", "model"])
    assert comparison.protected_exceedance["choice"].idxmax() == "delta"


@pytest.mark.parametrize(
    ("name", "response", "learner", "effects"),
    [
        ("groups", "estimate", "hierarchical", [("estimate_gain", "diagnosis")]),
        ("choices", "choice", "delta", [("rate", "regime")]),
        ("rewards", "choice", "delta", []),
    ],
)
def test_a_group_fit_names_the_learner_and_the_planted_effect(
    lab, tmp_path, name, response, learner, effects
):
    for folder in ("data", "models"):  # and not the small config
        shutil.copytree(lab / folder, tmp_path / folder)
    group = conflearn.fit_group(conflearn.load(tmp_path / "data" / name, config=QUICK), response=response)
    found = group.effects.query("model == @learner and (low > 0 or high < 0)")
    found = found[~found.parameter.str.endswith(("_tails", "_lapse"))]  # short chains say little of those
    assert group.best() == learner and list(zip(found.parameter, found.factor, strict=True)) == effects


def test_the_workflows_group_fit_is_the_librarys_with_a_response_model_of_ones_own(lab):
    assert sum(len(path.read_text().splitlines()) for path in EXAMPLES.glob("rewards/[dw]*.*")) < 20
    with pytest.warns(ConvergenceWarning):
        group = conflearn.fit_group(conflearn.load(lab / "data/rewards", config=SMALL))
    stored = read_table(lab / "results/rewards/group_fit/subjects.tsv")
    assert set(stored.parameter) == {"p_change", "rate", "choice_slope", "choice_weight"}
    assert np.allclose(stored.value, group.subjects.value)
    assert np.median(
        stored.query("model == 'delta' and parameter == 'choice_weight'").value
    ) == pytest.approx(4, abs=1)


def test_the_bids_study_gives_a_design_matrix_of_the_observers_surprise(lab, monkeypatch):
    monkeypatch.chdir(lab)
    (code,) = (block for block in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL) if "nilearn" in block)
    exec(code, names := {})
    matrix, events = names["matrix"], names["events"]
    assert {"surprise", "prior_confidence"} <= set(matrix) and np.linalg.matrix_rank(matrix) == matrix.shape[
        1
    ]
    raw = pd.read_csv(next(lab.glob("data/imaging/sub-01/func/*run-1_events.tsv")), sep="\t")
    assert events.onset.equals(raw.onset)
    assert np.allclose(
        events.surprise, conflearn.observe(np.where(raw.trial_type == "high", "A", "B")).surprise
    )
    files = list(lab.glob("results/imaging/regressors/sub-*/func/*_events.tsv"))
    sidecar = json.loads(files[0].with_suffix(".json").read_text())
    assert len(files) == 8 and set(sidecar) == set(events)
    assert (sidecar["surprise"]["Known"], sidecar["prior_confidence"]["Known"]) == ("after", "before")


@pytest.mark.parametrize("name", ["groups", "choices", "imaging"])
def test_each_report_says_simulated_and_works_on_any_screen(lab, browser, name):
    path = lab / f"results/{name}/report.html"
    assert "These subjects are simulated" in path.read_text()
    for check in (check_phone, check_print, check_text_and_links):
        check(browser, path)


def test_a_methods_paragraph_names_only_what_was_run(lab):
    groups, choices = ((lab / f"results/{name}/report.html").read_text() for name in ("groups", "choices"))
    assert "Welch&#39;s test" in groups and "Rescorla" not in groups
    assert "paired t-tests" in choices and "Rescorla" in choices and "Welch" not in choices


def test_a_plan_gives_power_recovery_and_sequences_that_an_experiment_can_load(tmp_path):
    (tmp_path / "data/next").mkdir(parents=True)
    shutil.copy(EXAMPLES / "choices/plan.yaml", tmp_path / "data/next/dataset.yaml")
    edit(tmp_path / "data/next/dataset.yaml", "subjects: 20", "subjects: 4")
    run(tmp_path, "plan")
    results = tmp_path / "results/next"
    assert {"choice.slope", "fit.delta.rate"} <= set(read_table(results / "power.tsv").test)
    assert set(read_table(results / "parameter_recovery.tsv").parameter) == {"p_change", "rate"}
    rows = pd.read_csv(results / "sequences/subject_2.csv")
    assert rows.equals(pd.read_json(results / "sequences/subject_2.json", precise_float=True))
    assert all(map(str.isidentifier, rows)) and rows.notna().all(axis=None)
    assert (
        rows.stimulus.tolist() == read_table(results / "design.tsv").query("subject == '2'").stimulus.tolist()
    )
    assert rows.groupby("regime").change.sum()["stable"] == 0


def test_a_finished_study_gains_its_own_power(lab, browser, tmp_path):
    copy = shutil.copytree(lab, tmp_path / "lab")
    call(
        [
            sys.executable,
            "-m",
            "conflearn",
            "run",
            "plan",
            "results/groups/report.html",
            "--config",
            "datasets=groups",
        ],
        copy,
    )
    page = (copy / "results/groups/report.html").read_text()
    assert "Subjects for 80%" in page and "can fail in hierarchical subjects" in page
    assert "This sample gave t(" in page
    check_text_and_links(browser, copy / "results/groups/report.html")
