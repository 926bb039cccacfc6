"""A user's edits, each to a fresh copy of one finished project."""

import os
import re
import shutil
import sys

import pytest
from projects import add_pilot, call, edit, small_checkout, snakemake

from conflearn.papers.claims import load_claims
from conflearn.papers.headlines import headlines
from conflearn.tables import read_table
from conflearn.task.accounts import ACCOUNTS

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = small_checkout(tmp_path_factory.mktemp("reruns"))
    add_pilot(folder)
    for path in folder.glob("baseline/*.tsv"):
        path.unlink()
    snakemake(folder, "all", "baseline", datasets=["pilot"])
    return folder


@pytest.fixture
def project(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "moved", symlinks=True)


def remade(project, *targets, **options):
    def times():
        paths = [
            path
            for path in (project / "results").rglob("*.*")
            if not {"logs", "benchmarks", "provenance.json"} & set(path.parts)
        ]
        return {path.relative_to(project / "results").as_posix(): path.stat().st_mtime_ns for path in paths}

    before = times()
    output = snakemake(project, *targets, datasets=["pilot"], **options)
    return {name for name, time in times().items() if before.get(name) != time}, output


def planned(project, *targets, **options):
    """The rules that a run would start with."""
    output = snakemake(project, *targets, "--dry-run", **{"datasets": ["pilot"]} | options)
    return set(re.findall(r"^(\w+) +\d+$", output, re.MULTILINE)) - {"total"}


def test_a_second_run_does_nothing_though_every_source_is_newer_and_an_unused_learner_is_edited(project):
    for folder in ("src", "workflow", "config", "data"):
        for path in (project / folder).rglob("*.*"):
            os.utime(path)
    edit(
        project / "src/conflearn/models/learners/hgf.py", "import numpy as np", "import numpy as np  # edited"
    )
    files, output = remade(project)
    assert not files and "Nothing to be done" in output


def test_the_report_is_self_contained_and_keeps_labels_as_text(project):
    whole, own = ((project / f"results/{name}report.html").read_text() for name in ("", "pilot/"))
    for page in (whole, own):
        assert "&lt;b&gt;Pilot&lt;/b&gt; &amp; $x^$" in page and "<b>Pilot" not in page
        assert page.count("<img") == page.count('src="data:image/') > 3
        assert "<script src" not in page and 'href="http' not in page
    assert "provisional" in whole and "No confidence ratings" in own and "Raw rows used as stimuli" in own


def test_every_table_of_simulated_subjects_says_so(project):
    paths = list((project / "results/pilot").rglob("*.tsv"))
    assert len(paths) > 15
    assert all(set(read_table(path).source) <= {"simulated"} for path in paths)


def test_snakemakes_own_report(project):
    snakemake(project, "--report", "own.html", datasets=["pilot"])
    assert "meyniel2015_fig4" in (project / "own.html").read_text()


def test_editing_a_figure_reruns_that_figure_alone(project):
    edit(
        project / "src/conflearn/papers/meyniel2015/figures/fig4.py",
        "Median and quartiles",
        "Median, quartiles",
    )
    figure = {f"pilot/figures/meyniel2015_fig4{end}" for end in (".png", ".pdf", "a.png", "a.pdf", "a.tsv")}
    figure |= {"pilot/figures/tracking.png", "pilot/figures/tracking.pdf"}
    assert remade(project)[0] == figure | {"report.html", "pilot/report.html"}
    assert (
        b"/CIDFontType2" in (project / "results/pilot/figures/meyniel2015_fig4.pdf").read_bytes()
    )  # editable text


def test_tables_that_are_made_again_unchanged_leave_the_report_whole(project):
    report = project / "results/report.html"
    figures = report.read_text().count("<img")
    report.unlink()
    remade(project, "all", "--forcerun", "simulate_models")
    assert report.read_text().count("<img") == figures


def test_a_relative_import_counts_as_a_source(project):
    figures = project / "src/conflearn/papers/meyniel2015/figures"
    (figures / "helper.py").write_text("")
    edit(figures / "fig4.py", "import pandas as pd", "import pandas as pd\nfrom . import helper")
    code = "from conflearn.pipeline.sources import module_sources as sources"
    code += "\nprint(sources(['conflearn.papers.meyniel2015.figures.fig4']))"
    assert "helper.py" in call([sys.executable, "-c", code], project, PYTHONPATH=str(project / "src"))


def test_mending_a_claims_wording_reruns_only_the_verdicts_and_their_report(project):
    claim = next(claim for claim in load_claims() if claim.id == "h19.streaks.flat")
    edit(project / "src/conflearn/papers/heilbron2019/claims.tsv", claim.claim, "Mended wording")
    files = remade(project)[0]
    assert {name for name in files if not name.startswith("overview/")} == {
        *("replication.tsv", "readings.tsv", "independent.tsv", "report.html")
    }
    assert "Mended wording" in (project / "results/report.html").read_text()


def test_a_claim_that_names_another_test_reruns_its_own_cohorts_alone(project):
    edit(
        project / "src/conflearn/papers/meyniel2015/claims.tsv", "detection.best_threshold", "detection.other"
    )
    output = snakemake(project, "--dry-run", "--quiet", "host", datasets=["pilot"])
    assert set(re.findall(r"output: results/cohorts/(\w+)", output)) == {"sim2015"}


def test_an_edit_counts_whatever_its_date(project):
    script = project / "workflow/scripts/simulate_models.py"
    edit(script, "with logged", "# Edited.\nwith logged")
    os.utime(script, (1e9, 1e9))
    assert planned(project, "results/simulations/statistics.tsv") == {"simulate_models"}


def test_a_baseline_does_not_hide_a_users_dataset_from_a_plan(project):
    assert (project / "baseline/pilot.tsv").exists()
    output = snakemake(project, "plan", "--dry-run", "--quiet", "host")
    assert set(re.findall(r"output: results/(\w+)/power.tsv", output)) == {"pilot"}


def test_results_follow_content_and_not_dates(project):
    descriptor, raw = project / "data/pilot/dataset.yaml", project / "data/pilot/pilot.csv"
    edit(descriptor, "Pilot", "First study")
    raw.touch()
    files = remade(project, "results/pilot/figures/quality.png")[0]
    assert "pilot/figures/quality.png" in files and all(name.startswith("pilot/figures/") for name in files)
    for path, old, new in (
        (raw, "simulated-2,", "renamed,"),
        (descriptor, "source:", "renumber_subjects: true\nsource:"),
    ):
        before = set(read_table(project / "results/pilot/trials.tsv").subject)
        edit(path, old, new)
        os.utime(path, (1e9, 1e9))
        assert "pilot/fits.tsv" in remade(project, "results/pilot/fits.tsv")[0]
        assert set(read_table(project / "results/pilot/fits.tsv").subject) != before


def test_figures_that_no_longer_apply_are_removed(project):
    figures = project / "results/pilot/figures"
    (figures / "mine.png").touch()
    assert (figures / "meyniel2015_fig4a.tsv").exists()
    edit(project / "data/pilot/dataset.yaml", "estimate: slider.response", "confidence: conf.response")
    edit(project / "data/pilot/dataset.yaml", "estimate:\n  - 0\n  - 100", "confidence: [1, 7]")
    remade(project, "results/pilot/statistics.tsv", example={"subject": 99})
    assert not list(figures.glob("quality*")) and not list(figures.glob("meyniel2015_fig2*"))
    assert (
        not (project / "results/pilot/tables/estimate_bins.tsv").exists() and (figures / "mine.png").exists()
    )


def test_a_deleted_figure_is_drawn_again(project):
    (project / "results/pilot/figures/quality.png").unlink()
    assert "pilot/figures/quality.png" in remade(project)[0]


def test_the_check_passes_and_an_absent_dataset_fails_only_on_request(project):
    (project / "baseline/other.tsv").write_bytes((project / "baseline/pilot.tsv").read_bytes())
    output = snakemake(project, "check", datasets=["pilot"])
    assert "check passed" in output and "not checked: other is absent" in output
    assert "check FAILED" in snakemake(project, "check", fails=True, datasets=["pilot"], require_all=True)


def test_a_fault_in_an_observer_reruns_its_dependents_and_fails_the_check(project):
    edit(
        project / "src/conflearn/models/learners/hierarchical.py",
        "len(stimuli), inference.hazard)",
        "len(stimuli), 1.02 * inference.hazard)",
    )
    files, output = remade(project, "check", fails=True)
    assert {
        "pilot/traces.tsv",
        "pilot/tables/least_squares.tsv",
        "pilot/figures/meyniel2015_fig4.png",
        "replication.tsv",
    } <= files
    assert "pilot/trials.tsv" not in files
    assert "moved: pilot: estimate.slope t was" in output and "moved: replication: m15." in output


def test_a_new_dataset_joins_a_finished_report_and_leaves_it_again(project):
    add_pilot(project, "second")
    for datasets in (["pilot", "second"], ["pilot"]):
        snakemake(project, datasets=datasets)
        page = (project / "results/report.html").read_text()
        assert ('id="dataset-second"' in page) == ("second" in datasets)


def test_power_joins_a_finished_report(project):
    snakemake(project, "power", datasets=["pilot"])
    rates = read_table(project / "results/power/tables/power.tsv")
    assert set(rates.test) == {headline.test for headline in headlines()}
    assert set(rates.account) == set(ACCOUNTS)
    assert "Mixed-effects z" in (project / "results/report.html").read_text()
