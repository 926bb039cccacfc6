"""What a run would do after a user's edit, each to a fresh copy of one finished project."""

import os
import re
import shutil

import pytest
from projects import add_pilot, edit, planned, snakemake, write_yaml

from conflearn.papers.claims import load_claims

PAGES = {"write_report", "write_dataset_report"}
OPTIMISED = {"simulate": {"design": "optimised", "subjects": 4, "responses": "estimate"}}
FIT = "results/pilot/group_fit/draws/{}.npz"
LEARNER = """import conflearn
@conflearn.learner(pull=conflearn.Parameter(0, 0.2))
def {}(stimuli, pull):
    return 0.5 + pull * (0.5 - stimuli)
"""


def backdated(path, old, new):
    edit(path, old, new)
    os.utime(path, (1e9, 1e9))


def test_nothing_reruns_though_every_source_is_newer_and_an_unused_learner_is_edited(project):
    for folder in ("src", "workflow", "config", "data"):
        for path in (project / folder).rglob("*.*"):
            if "__pycache__" not in path.parts:
                os.utime(path)
    edit(
        project / "src/conflearn/models/learners/hgf.py", "import numpy as np", "import numpy as np  # edited"
    )
    assert planned(project) == {}


def test_without_snakemakes_records_every_job_reruns(project):
    everything = planned(project, "--forceall")
    shutil.rmtree(project / ".snakemake")
    assert planned(project) == everything and len(everything) > 15


def test_every_rule_that_follows_no_other_waits_for_those_records(project):
    """The optional targets' rules too, which the shared build leaves out."""
    write_yaml(
        project / "data/next/dataset.yaml", {"task": {"statistic": "frequency", "p_change": 0.04}} | OPTIMISED
    )
    targets = ["power", "powell", "calibrate", "recover", "experiment", "--forceall", "--dry-run"]
    jobs = r"^rule (\w+):\n(?:    input: (.*)\n)?    output:"
    inputs = dict(re.findall(jobs, snakemake(project, *targets), re.MULTILINE))
    first = {rule for rule, paths in inputs.items() if "results/" not in paths and "fetch" not in rule}
    assert len(first) > 12 and [rule for rule in first if "records_began" not in inputs[rule]] == []


@pytest.mark.parametrize(
    ("path", "old", "new", "first"),
    [
        ("data/pilot/pilot.csv", "simulated-2,", "renamed,", "read_trials"),
        ("data/pilot/dataset.yaml", "source:", "renumber_subjects: true\nsource:", "read_trials"),
        ("workflow/scripts/simulate_models.py", "with logged", "# Edited.\nwith logged", "simulate_models"),
    ],
)
def test_an_edit_counts_whatever_its_date(project, path, old, new, first):
    backdated(project / path, old, new)
    jobs = planned(project)
    assert first in jobs and "analyse_cohorts" not in jobs


def test_a_new_title_fits_nothing_again(project):
    edit(project / "data/pilot/dataset.yaml", "Pilot", "First study")
    assert planned(project).keys() == {"draw_figures", "record_provenance", *PAGES}


def test_a_new_dataset_joins_the_report(project):
    add_pilot(project, "second")
    jobs = planned(project, datasets=["pilot", "second"])
    assert jobs["read_trials"] == ["results/second/reading.tsv", "results/second/trials.tsv"]
    assert "write_report" in jobs


def test_an_edit_to_a_figure_or_to_what_it_imports_reruns_no_analysis(project):
    edit(
        project / "src/conflearn/plots/binned_plots.py",
        "import pandas as pd",
        "import pandas as pd  # edited",
    )
    assert planned(project).keys() == {"draw_figures", *PAGES}


def test_an_edit_to_an_observer_reruns_all_that_follows_the_trials(project):
    edit(
        project / "src/conflearn/models/learners/hierarchical.py",
        "inference.hazard)",
        "1.02 * inference.hazard)",
    )
    jobs = planned(project)
    assert {"trace_observer", "fit_group", "analyse_dataset", "analyse_cohorts"} <= jobs.keys()
    assert "read_trials" not in jobs


def test_mending_a_claims_wording_reruns_only_the_verdicts_and_their_report(project):
    claim = next(claim for claim in load_claims() if claim.id == "h19.streaks.flat")
    edit(project / "src/conflearn/papers/heilbron2019/claims.tsv", claim.claim, "Mended wording")
    jobs = planned(project)
    assert jobs.keys() == {"judge_claims", "draw_figures", "write_report"}
    assert jobs["draw_figures"] == ["results/overview/figures"]


def test_a_claim_that_names_another_test_reruns_its_own_cohorts_alone(project):
    edit(
        project / "src/conflearn/papers/meyniel2015/claims.tsv", "detection.best_threshold", "detection.other"
    )
    assert {path.split("/")[2] for path in planned(project)["analyse_cohorts"]} == {"sim2015"}


def test_a_learner_that_is_added_is_fitted_alone(project):
    (project / "models").mkdir()
    (project / "models/mine.py").write_text(LEARNER.format("mine"))
    add_pilot(
        project, models=["hierarchical", "flat", "delta", "mine"], ranges={"delta": {"rate": [0.1, 0.5]}}
    )
    assert sorted(planned(project)["fit_group"]) == [FIT.format("delta"), FIT.format("mine")]


def test_a_learner_of_ones_own_that_takes_a_built_in_name_is_fitted(project):
    (project / "models").mkdir()
    (project / "models/mine.py").write_text(LEARNER.format("constant"))
    assert planned(project)["fit_group"] == [FIT.format("constant")]


def test_the_check_needs_no_group_fit_figure_or_page(project):
    shutil.rmtree(project / "results")
    jobs = planned(project, "check", datasets=None)
    assert "judge_claims" in jobs and jobs.keys().isdisjoint({"fit_group", "draw_figures", *PAGES})


def test_the_papers_simulated_datasets_get_no_group_fit(project):
    fitted = {path.split("/")[1] for path in planned(project, datasets=None)["fit_group"]}
    assert fitted == {"mulders2023"}


def test_what_a_report_includes_follows_the_config_and_not_the_files_that_are_there(project):
    for folder in ("power", "overview/learners"):
        (project / "results" / folder).mkdir()
        (project / "results" / folder / "statistics.tsv").touch()
    (project / "results/pilot/power.tsv").touch()
    assert planned(project) == {}
    assert {"summarise_power", "recover_design", *PAGES} <= planned(project, include={"power": True}).keys()


def test_a_plan_is_for_the_users_datasets_alone(project):
    assert {path.split("/")[1] for path in planned(project, "plan", datasets=None)["simulate_power"]} == {
        "pilot"
    }
