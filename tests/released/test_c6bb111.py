"""A baseline that was recorded with commit c6bb111 still holds. c6bb111/ holds its files."""

import shutil
from pathlib import Path

from projects import ROOT

import conflearn
from conflearn.report.baseline import compare
from conflearn.tables import read_table

RELEASE = Path(__file__).with_name("c6bb111")


def test_a_dataset_gives_its_baseline_under_the_present_names_of_its_tests(tmp_path):
    shutil.copytree(RELEASE / "data/pilot", tmp_path / "pilot")
    shutil.copy(ROOT / "docs/example/pilot.csv", tmp_path / "pilot")
    study = conflearn.load(tmp_path / "pilot", config=RELEASE / "config/config.yaml")
    statistics, recorded = conflearn.analyse(study), read_table(RELEASE / "baseline/pilot.tsv")
    assert compare({"pilot": statistics}, {"pilot": recorded}).moved == []
    recorded.loc[recorded.test == "fit.estimate.flat", "value"] += 1
    (moved,) = compare({"pilot": statistics}, {"pilot": recorded}).moved
    assert moved.startswith("pilot: fit.estimate.flat.leak value was")


def test_a_first_parameters_bare_name_is_followed_in_a_repeated_test_too():
    recorded = read_table(RELEASE / "baseline/pilot.tsv").query("test == 'fit.estimate.flat'")
    now, then = (recorded.assign(test=f"all_subjects.fit.estimate.{end}") for end in ("flat.leak", "flat"))
    comparison = compare({"pilot": now}, {"pilot": then})
    assert (comparison.moved, comparison.added) == ([], [])
