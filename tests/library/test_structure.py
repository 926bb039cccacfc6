"""What the layout promises."""

import fnmatch
import re
import sys
from pathlib import Path

import pytest
from projects import ROOT, SMALL, call
from studies import CONFIG, built_in

import conflearn
from conflearn.analyses.registry import chosen
from conflearn.bundle import PACKAGE
from conflearn.papers.ccn2025 import folds
from conflearn.papers.ccn2025.errors import held_out_errors
from conflearn.papers.claims import load_claims, load_conclusions, load_readings, named_tests
from conflearn.papers.meyniel2015.algorithms import compare_algorithms
from conflearn.papers.own_analyses import analyses_of
from conflearn.papers.registry import PAPERS, ROLES, SETTINGS
from conflearn.papers.roles import OWN_OBSERVER, WITH_PATIENTS
from conflearn.papers.simulations import simulations_of
from conflearn.pipeline import fingerprints
from conflearn.pipeline.reference import reference_files
from conflearn.pipeline.sources import script_sources
from conflearn.plots.assembly import rows_of
from conflearn.report.catalogue import FIGURES

SUMMARIES = {
    "effect_sizes",
    "model_claims",
    "model_outcomes",
    "human_claims",
    "resemblance",
}  # of the verdicts
SUMMARIES |= {"group_comparison", "group_subjects", "group_effects", "fitted_course", "predictive_checks"}
SUMMARIES |= {"group_model_recovery", "group_parameter_recovery", "halves"}
SUMMARIES |= {"primer", "contrast_values"}
SUMMARIES |= {"learner_tests", "learner_comparison", "model_recovery", "parameter_recovery", "benchmark"}
SUMMARIES |= {"power", "recovery_parameters", "recovery_models", "robustness"}  # of the target `power`


@pytest.fixture(scope="module")
def declared():
    study = conflearn.simulate("sim2019", subjects=2)
    analyses = [
        *chosen(study),
        compare_algorithms,
        held_out_errors,
        *(each for paper in PAPERS.values() for each in (*simulations_of(paper), *analyses_of(paper))),
    ]
    return [
        [name for each in analyses for name in getattr(each, kind)(study)] for kind in ("tests", "tables")
    ]


def test_each_test_and_table_is_declared_once(declared):
    assert all(len(names) == len(set(names)) > 50 for names in declared)


def test_claims_name_only_what_is_declared(declared):
    claims = load_claims()
    wanted, ids = named_tests(claims), {claim.id for claim in claims}
    assert set().union(*wanted.values()) - set(declared[0]) - ids == set()
    assert wanted.keys() - {"stated", OWN_OBSERVER, WITH_PATIENTS} <= {
        *SETTINGS,
        *folds.SETTINGS["powell"],
        *folds.SETTINGS["global"],
    }
    assert {reading.id for reading in load_readings()} <= ids and len(ids) == len(claims)
    assert {claim.role for claim in claims} - ROLES.keys() == {"simulations"}
    assert {claim.figure for claim in claims} - FIGURES.keys() == {""}


def test_a_papers_conclusions_name_its_own_claims():
    for paper in (each for each in PAPERS.values() if each.is_subject):
        ids = [claim.id for claim in load_claims() if claim.paper == paper.name]
        patterns = [each for own in load_conclusions(paper) for each in (*own.claims, *own.parts)]
        assert patterns and [each for each in patterns if not fnmatch.filter(ids, each)] == []


def test_figures_name_only_what_is_declared(declared):
    for name, entry in FIGURES.items():
        drawn = {panel.table for row in rows_of(entry.module) for panel in row}
        assert set(entry.tables) <= {*declared[1], *SUMMARIES} >= drawn, name


def test_an_undeclared_test_or_need_is_an_error():
    @conflearn.analysis(tests={"drift": "Estimates drift."})
    def misspelt(study):
        return [conflearn.t_test("drfit", study.regress("estimate", ["trial"]).weight())]

    with pytest.raises(ValueError, match="'drfit', which it does not declare .did you mean 'drift'"):
        conflearn.analyse(conflearn.simulate(subjects=2, config=CONFIG), [misspelt])
    with pytest.raises(ValueError, match="did you mean 'confidence'"):
        conflearn.analysis(needs=["confidnce"])


def test_the_library_names_no_paper_role_or_dataset():
    folders = ("datasets", "models", "task", "stats", "fitting", "analyses", "plots", "planning")
    paths = [
        *PACKAGE.glob("*.py"),
        *(path for folder in folders for path in (PACKAGE / folder).rglob("*.py")),
    ]
    words = re.compile(
        r"meyniel|heilbron|foucault|mulders|mancini|vaghi|gallistel|sim20|\b201[59]\b", re.IGNORECASE
    )
    lines = [line for path in paths for line in path.read_text().splitlines() if ">>>" not in line]
    assert len(paths) > 100 and [line for line in lines if words.search(line)] == []


def test_what_lies_above_the_papers_imports_no_particular_one():
    folders = [PACKAGE / name for name in ("report", "library", "pipeline")] + [ROOT / "workflow"]
    paths = [path for folder in folders for end in ("*.py", "*.smk") for path in folder.rglob(end)]
    particular = re.compile(rf"papers(\.| import )({'|'.join(PAPERS)})")
    assert len(paths) > 50 and [path.name for path in paths if particular.search(path.read_text())] == []


def test_generated_files_are_current():
    stale = [path for path, text in reference_files().items() if (ROOT / path).read_text() != text]
    assert not stale, "run python -m conflearn.pipeline.reference"


def test_a_rule_depends_on_what_it_imports_or_discovers_and_on_no_more():
    def modules(script):
        return {path.rpartition("conflearn/")[2] for path in script_sources(script)}

    assert {"models/learners/flat.py", "papers/heilbron2019/__init__.py"} <= modules("fit_group")
    assert "analyses/streaks/models.py" in modules("analyse_dataset") - modules("fit_group")
    assert "papers/heilbron2019/simulations/similarity.py" in modules("simulate_models")
    assert not any(path.startswith("models/") for path in modules("read_trials") | modules("draw_figures"))
    assert "models/learners/hgf.py" not in modules("analyse_cohorts") | modules("write_report")


def test_cohorts_and_simulations_use_no_module_that_their_rules_do_not_depend_on():
    code = f"""
import sys
from conflearn.config import load_config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.datasets.locations import built_in
from conflearn.papers.registry import COHORTS
from conflearn.papers.simulations import simulate_models
from conflearn.report.cohorts import cohort_statistics
for design in COHORTS:
    cohort_statistics(load_descriptor(built_in(design)), load_config({SMALL}), [0])
simulate_models(load_config({SMALL}))
print(*(module.__file__ for name, module in sys.modules.items() if name.startswith("conflearn.")), sep="\\n")
"""
    loaded = set(call([sys.executable, "-c", code], ROOT).splitlines())
    others = loaded - {*script_sources("analyse_cohorts"), *script_sources("simulate_models")}
    # The search for analyses imports `running`, and so the group fit, but calls neither.
    others -= {path for path in script_sources("summarise_group_fit") if "/papers/" not in path}
    assert {Path(path).stem for path in others} <= {"__init__", "locations", "running", "by_subject"}


def test_a_descriptor_depends_on_the_learners_that_it_names(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(fingerprints, "fingerprint", lambda paths: seen.update(path.stem for path in paths))
    seen = set()
    fingerprints.described(built_in("sim2015").but(models=("flat", "delta_frequency")))
    assert {"delta", "recursions"} <= seen and "hgf" not in seen
