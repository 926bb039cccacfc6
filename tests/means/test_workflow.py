"""A lab's own study of a changing mean, and a plan for one, through the workflow."""

import json

import numpy as np
import pytest
from helicopter import CIRCLE, LINE, delta_subjects
from pages import check_phone, check_text_and_links
from projects import run, write_yaml

import conflearn
from conflearn.tables import read_table

pytestmark = pytest.mark.slow
PLAN = {
    "task": LINE,
    "simulate": {"subjects": 6, "blocks": 2, "stimuli": 60, "responses": ["estimate", "confidence"]},
}


def test_a_file_gives_a_report_and_regressors(tmp_path, browser):
    frame = delta_subjects(CIRCLE, stay=0.3)
    keys = {"task": CIRCLE, "source": "simulated", "file": "trials.csv", "columns": {"onset": "onset"}}
    write_yaml(tmp_path / "data/cannon/dataset.yaml", keys)
    frame.assign(onset=3.0 * frame.trial).to_csv(tmp_path / "data/cannon/trials.csv", index=False)
    run(tmp_path, "results/cannon/report.html")
    results = tmp_path / "results/cannon"
    path = min(results.glob("regressors/sub-*/**/*_events.tsv"))
    events, trace = read_table(path), conflearn.observe(frame.stimulus[:60], **CIRCLE)
    assert np.allclose(events.change_probability, trace.change_probability, atol=1e-5)
    assert set(json.loads(path.with_suffix(".json").read_text())) == set(events)
    page = (results / "report.html").read_text()
    assert "These subjects are simulated" in page and "probability of A" not in page
    assert "a changing mean, and no probabilities" in page and "U shape" in page
    for check in (check_phone, check_text_and_links):
        check(browser, results / "report.html")


def test_it_can_be_planned_but_not_yet_run_in_a_browser(tmp_path):
    write_yaml(tmp_path / "data/next/dataset.yaml", PLAN | {"experiment": {"consent": "I agree."}})
    run(tmp_path, "plan")
    assert {"estimate.weight", "confidence.weight"} <= set(
        read_table(tmp_path / "results/next/power.tsv").test
    )
    assert "changing mean" in run(tmp_path, "experiment", fails=True)
