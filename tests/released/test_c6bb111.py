"""What was written against commit c6bb111, or stored with it, still works. c6bb111/ holds its files."""

import inspect
import re
import shutil
from pathlib import Path

import pytest
import yaml
from projects import ROOT
from stored import assert_kept

import conflearn
from conflearn.config import load_config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.pipeline.store import stored_study
from conflearn.report.baseline import compare
from conflearn.tables import read_table, write_table

RELEASE = Path(__file__).with_name("c6bb111")
INTERFACE = yaml.safe_load((RELEASE / "interface.yaml").read_text())


def test_the_config_keeps_every_value():
    path = RELEASE / "config/config.yaml"
    assert_kept(yaml.safe_load(path.read_text()), load_config(path).model_dump(mode="json"))


@pytest.mark.parametrize(
    "path", sorted(RELEASE.glob("data/*/dataset.yaml")), ids=lambda path: path.parent.name
)
def test_a_descriptor_keeps_every_value(path):
    assert_kept(yaml.safe_load(path.read_text()), load_descriptor(path).model_dump(mode="json"))


def test_a_trial_table_opens_whole(tmp_path):
    files = [RELEASE / "data/pilot/dataset.yaml", RELEASE / "trials.tsv"]
    write_table(stored_study(load_config().model_dump(), files).trials, tmp_path / "trials.tsv")
    assert (tmp_path / "trials.tsv").read_bytes() == files[1].read_bytes()


def test_a_dataset_gives_its_baseline_and_its_columns(tmp_path):
    shutil.copytree(RELEASE / "data/pilot", tmp_path / "pilot")
    shutil.copy(ROOT / "docs/example/pilot.csv", tmp_path / "pilot")
    study = conflearn.load(tmp_path / "pilot", config=RELEASE / "config/config.yaml")
    fits = conflearn.fit(study)
    tables = {"fits": fits, "comparison": conflearn.compare(fits), "traces": study.traces}
    tables["statistics"] = conflearn.analyse(study, fits=fits)
    assert (
        compare({"pilot": tables["statistics"]}, {"pilot": read_table(RELEASE / "baseline/pilot.tsv")}).moved
        == []
    )
    for name, columns in INTERFACE["columns"].items():
        assert set(columns) <= set(tables[name]), name


def test_every_recorded_claim_is_still_judged():
    recorded = read_table(RELEASE / "baseline/replication.tsv")
    assert set(recorded.id) <= set(read_table(ROOT / "baseline/replication.tsv").id)


@pytest.mark.parametrize("name", INTERFACE["arguments"])
def test_a_public_name_keeps_its_arguments_in_their_order(name):
    released, now = INTERFACE["arguments"][name], inspect.signature(getattr(conflearn, name)).parameters
    positional = [
        argument for argument in now if now[argument].kind is inspect.Parameter.POSITIONAL_OR_KEYWORD
    ]
    shared = min(len(positional), len(released))
    assert set(released) <= set(now) and positional[:shared] == released[:shared]


def test_every_rule_is_still_a_target():
    source = "".join(path.read_text() for path in [ROOT / "Snakefile", *ROOT.glob("workflow/rules/*.smk")])
    assert set(INTERFACE["rules"]) <= set(re.findall(r"^(?:rule|checkpoint) (\w+):", source, re.MULTILINE))
