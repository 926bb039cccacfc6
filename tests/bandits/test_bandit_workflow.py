"""A lab's bandit, a public one and a plan for one, through the workflow."""

import json
import re

import pytest
import yaml
from gamblers import COLUMNS, WINS, gamblers
from pages import check_phone, check_text_and_links
from projects import ROOT, run, write_yaml

import conflearn
from conflearn.fitting.own_fits import own_fits
from conflearn.tables import read_table


@pytest.fixture
def hertz(tmp_path, shared):
    """With the descriptor that the manual gives."""
    (keys,) = re.findall(r"```yaml\n(title: Hertz.*?)```", (ROOT / "docs/bandits.md").read_text(), re.DOTALL)
    write_yaml(tmp_path / "data/hertz2018/dataset.yaml", yaml.safe_load(keys))
    for path in shared("data/hertz2018").glob("*.csv"):
        (tmp_path / "data/hertz2018" / path.name).symlink_to(path)
    return tmp_path / "data/hertz2018"


@pytest.mark.filterwarnings("error::conflearn.errors.MiscodingWarning")
def test_real_people_learn_fast_and_are_surer_of_a_greater_lead(hertz):
    with pytest.warns(UserWarning, match=r"'Sub \(20\)', 'Sub \(37\)' gave one and the same answer"):
        study = conflearn.load(hertz)
    assert (len(study.subjects), len(study.table)) == (65, 65 * 240)
    fits = own_fits(study, {"delta": study.models["delta"]}, {"choice": study.response_models["choice"]})
    assert fits.rate.median() == pytest.approx(0.66, abs=0.1)
    lead = conflearn.regressors(study, "delta", {"rate": 0.66}).lead
    assert lead.groupby(study.subject_codes).corr(study.table.confidence).mean() == pytest.approx(
        0.36, abs=0.04
    )


@pytest.mark.slow
def test_a_file_gives_a_report_and_regressors_and_no_verdict(tmp_path, browser):
    frame = gamblers(WINS, subjects=5, trials=80, options=3, missed=0.05, rate=0.4)
    keys = {
        "task": WINS,
        "file": "trials.csv",
        "columns": COLUMNS | {"onset": "onset"},
        "models": ["delta", "kalman"],
    }
    write_yaml(tmp_path / "data/doors/dataset.yaml", keys | {"source": "simulated"})
    frame.assign(onset=3.0 * frame.trial + frame.points * 0).to_csv(
        tmp_path / "data/doors/trials.csv", index=False
    )
    run(tmp_path, "results/doors/report.html")
    results = tmp_path / "results/doors"
    path = min(results.glob("regressors/sub-*/**/*_events.tsv"))
    events, sidecar = read_table(path), json.loads(path.with_suffix(".json").read_text())
    assert len(events) == frame.points[:80].count() and set(sidecar) == set(events)
    assert [sidecar[name]["Known"] for name in ("lead", "prediction_error")] == ["before", "after"]
    page = (results / "report.html").read_text()
    assert "one of 3 options" in page and "The task is a bandit" in page and "softmax" in page
    for check in (check_phone, check_text_and_links):
        check(browser, results / "report.html")


def test_people_in_a_bandit_test_none_of_the_papers_claims():
    study = conflearn.load(gamblers(WINS, subjects=3, rate=0.4), task=WINS, columns=COLUMNS)
    assert set(conflearn.verdicts(study, models=False).verdicts.independent.dropna()) == {"no data"}


@pytest.mark.slow
def test_it_can_be_planned_but_not_yet_run_in_a_browser(tmp_path):
    plan = {
        "subjects": 6,
        "blocks": 2,
        "stimuli": 60,
        "responses": ["choice", "confidence"],
        "account": "delta",
    }
    plan |= {
        "parameters": {"rate": 0.3},
        "spread": 0.3,
        "groups": {"by": "group", "values": {"a": {}, "b": {"rate": 0.6}}},
    }
    keys = {"task": WINS | {"options": 2}, "simulate": plan, "models": ["delta", "fictitious"]}
    write_yaml(tmp_path / "data/next/dataset.yaml", keys | {"experiment": {"consent": "I agree."}})
    run(tmp_path, "plan")
    assert {"bandit.stay", "fit.delta.rate"} <= set(read_table(tmp_path / "results/next/power.tsv").test)
    assert "schedule_b" in (tmp_path / "results/next/sequences/subject_1.csv").read_text()
    assert "cannot run a bandit" in run(tmp_path, "experiment", fails=True)
