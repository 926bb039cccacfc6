"""Baselines that were recorded with version 1 (commit 1119eb4) still hold. version1/ holds its files."""

import shutil
from pathlib import Path

import pandas as pd
from projects import ROOT

import conflearn
from conflearn.report.baseline import compare
from conflearn.tables import read_table

VERSION1 = Path(__file__).with_name("version1")


def test_a_dataset_gives_its_baseline_but_for_the_corrections(tmp_path):
    shutil.copytree(VERSION1 / "data/pilot", tmp_path / "pilot")
    shutil.copy(ROOT / "docs/example/pilot.csv", tmp_path / "pilot")
    study = conflearn.load(tmp_path / "pilot", config=VERSION1 / "config/config.yaml")
    recorded, fits = (
        read_table(VERSION1 / "baseline/pilot.tsv"),
        conflearn.fit(study, response_model=["identity", "linear"]),
    )
    statistics = conflearn.analyse(study, fits=fits)
    moved = {line.split()[1] for line in compare({"pilot": statistics}, {"pilot": recorded}).moved}
    # Folds are now fitted again, and a permutation test no longer carries the t of another test.
    assert all(test.startswith(("cv.", "accuracy.within_subjects.shuffled_")) for test in moved)
    assert len(recorded) - len(moved) > 90


def test_a_baseline_of_verdicts_is_compared_on_what_it_holds():
    recorded = read_table(VERSION1 / "baseline/replication.tsv")
    now = pd.concat([recorded, recorded.head(1).assign(id="new")]).assign(holds_in=1, independent="mixed")
    assert compare({"replication": now}, {"replication": recorded}).passed(require_all=True)
