"""Programs and baselines that were made with commit c6bb111 still hold. c6bb111/ holds its files."""

import inspect
import shutil
from pathlib import Path

import pytest
import yaml
from projects import ROOT, rule_names

import conflearn
from conflearn.report.baseline import compare
from conflearn.tables import read_table

RELEASE = Path(__file__).with_name("c6bb111")
INTERFACE = yaml.safe_load((RELEASE / "interface.yaml").read_text())


def test_a_dataset_gives_its_baseline_and_its_columns(tmp_path):
    shutil.copytree(RELEASE / "data/pilot", tmp_path / "pilot")
    shutil.copy(ROOT / "docs/example/pilot.csv", tmp_path / "pilot")
    study = conflearn.load(tmp_path / "pilot", config=RELEASE / "config/config.yaml")
    fits = conflearn.fit(study, response_model=["identity", "linear"])
    tables = {"fits": fits, "traces": study.traces}
    tables["statistics"] = conflearn.analyse(study, fits=fits)
    assert (
        compare({"pilot": tables["statistics"]}, {"pilot": read_table(RELEASE / "baseline/pilot.tsv")}).moved
        == []
    )
    for name, columns in INTERFACE["columns"].items():
        assert set(columns) <= set(tables[name]), name


@pytest.mark.parametrize("name", INTERFACE["arguments"])
def test_a_public_name_keeps_its_arguments_in_their_order(name):
    released, now = INTERFACE["arguments"][name], inspect.signature(getattr(conflearn, name)).parameters
    positional = [
        argument for argument in now if now[argument].kind is inspect.Parameter.POSITIONAL_OR_KEYWORD
    ]
    shared = min(len(positional), len(released))
    assert set(released) <= set(now) and positional[:shared] == released[:shared]


def test_every_rule_is_still_a_target():
    assert set(INTERFACE["rules"]) <= rule_names()


def test_a_whole_build_makes_every_file_that_the_release_made(built):
    """The list is of a build with the public datasets, and leaves out logs and timings."""
    if not all((built / name).exists() for name in ("foucault2024", "gallistel2014", "mancini2022")):
        pytest.skip("the public datasets are not built; ./run public builds them")
    paths = (RELEASE / "result_paths.txt").read_text().splitlines()
    assert [path for path in paths if not (built / path).exists()] == []
