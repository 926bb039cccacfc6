"""What the shared build holds, and real runs after it."""

import hashlib
import json
import re
import shutil

import pytest
from projects import add_pilot, edit, run, snakemake

import conflearn
from conflearn.papers.headlines import headlines
from conflearn.tables import read_table
from conflearn.task.accounts import ACCOUNTS


def test_the_report_is_self_contained_and_keeps_labels_as_text(finished):
    whole, own = ((finished / f"results/{name}report.html").read_text() for name in ("", "pilot/"))
    for page in (whole, own):
        assert "&lt;b&gt;Pilot&lt;/b&gt; &amp; $x^$" in page and "<b>Pilot" not in page
        assert page.count("<img") == page.count('src="data:image/') > 3
        assert "<script src" not in page and not re.search(r'src="http|<link[^>]*http', page)
    assert "provisional" in whole and "No confidence ratings" in own and "Raw rows used as stimuli" in own


def test_every_table_of_simulated_subjects_says_so(finished):
    paths = list((finished / "results/pilot").rglob("*.tsv"))
    assert len(paths) > 15
    assert all(set(read_table(path).source) <= {"simulated"} for path in paths)


def test_each_figure_is_there_once_and_its_text_can_be_edited(finished):
    figures = finished / "results/pilot/figures"
    assert b"/CIDFontType2" in (figures / "meyniel2015_fig4.pdf").read_bytes()
    assert not (figures / "tracking.pdf").exists()
    assert "2015 Fig" not in (finished / "results/pilot/report.html").read_text()


def test_a_run_records_its_version_settings_inputs_and_times(finished):
    record = json.loads((finished / "results/provenance.json").read_text())
    assert record["version"] == conflearn.__version__ and record["settings"]["analysis"]["permutations"] == 50
    checksum = hashlib.sha256((finished / "data/pilot/pilot.csv").read_bytes()).hexdigest()
    assert record["inputs"]["data/pilot/pilot.csv"] == checksum
    assert read_table(finished / "results/benchmarks/analyse_dataset/pilot.tsv").max_rss.item() > 50


def test_the_check_passes_and_an_absent_dataset_fails_only_on_request(project):
    shutil.copy(project / "baseline/pilot.tsv", project / "baseline/other.tsv")
    output = run(project, "check", datasets=["pilot"])
    assert "check passed" in output and "not checked: other is absent" in output
    assert "check FAILED" in run(project, "check", fails=True, datasets=["pilot"], require_all=True)


@pytest.mark.slow
def test_snakemakes_own_report(project):
    snakemake(project, "--report", "own.html", datasets=["pilot"])
    assert "meyniel2015_fig4" in (project / "own.html").read_text()


@pytest.mark.slow
def test_what_the_data_no_longer_give_leaves_the_figures_and_the_page(project):
    results, descriptor = project / "results/pilot", project / "data/pilot/dataset.yaml"
    assert (results / "figures/meyniel2015_fig4a.tsv").exists()
    (results / "variance_inflation.tsv").write_text("left\tfrom\nan\told run\n")
    edit(descriptor, "estimate: slider.response", "confidence: conf.response")
    edit(descriptor, "estimate:\n  - 0\n  - 100", "confidence: [1, 7]")
    run(project, "results/pilot/report.html", example={"subject": 99}, without_group_fit="pilot")
    assert not list(results.glob("figures/quality*")) and not list(results.glob("figures/meyniel2015_fig2*"))
    assert not (results / "tables/estimate_bins.tsv").exists()
    assert (results / "group_fit").exists() and "Which learner" not in (results / "report.html").read_text()


@pytest.mark.slow
def test_a_fault_in_an_observer_fails_the_check(project):
    edit(
        project / "src/conflearn/models/learners/hierarchical.py",
        "len(stimuli), inference.hazard)",
        "len(stimuli), 1.02 * inference.hazard)",
    )
    output = run(project, "check", fails=True, datasets=["pilot"])
    assert "moved: pilot: estimate.slope t was" in output and "moved: replication: m15." in output


@pytest.mark.slow
def test_a_new_dataset_joins_a_finished_report_and_leaves_it_again(project):
    add_pilot(project, "second", group_fit={"in_report": False})
    for datasets in (["pilot", "second"], ["pilot"]):
        snakemake(project, datasets=datasets)
        page = (project / "results/report.html").read_text()
        assert ('id="dataset-second"' in page) == ("second" in datasets)


@pytest.mark.slow
def test_power_joins_a_finished_report(project):
    run(project, "power", datasets=["pilot"])
    rates = read_table(project / "results/power/tables/power.tsv")
    assert set(rates.test) == {headline.test for headline in headlines()}
    assert set(rates.account) == set(ACCOUNTS)
    assert "The usual test beside a mixed model" in (project / "results/report.html").read_text()
    assert "Subjects for 80%" in (project / "results/pilot/report.html").read_text()
