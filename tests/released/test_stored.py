"""What users stored with each release opens whole. Each release's folder here holds its files."""

from pathlib import Path

import pytest
import yaml
from projects import ROOT

import conflearn
from conflearn.config import load_config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.pipeline.store import stored_study
from conflearn.report.baseline import compare
from conflearn.report.headlines import settings_digest
from conflearn.tables import read_table, write_table

HERE = Path(__file__).parent
each_release = pytest.mark.parametrize("release", ["version1", "c6bb111", "9245c35"])


def assert_kept(stored, opened):
    if isinstance(stored, dict):
        for key, value in stored.items():
            is_by_condition = key == "p_change" and isinstance(value, dict)
            assert_kept(value, opened["rates" if is_by_condition else str(key)])
    elif str(stored).startswith("1/"):
        assert opened == 1 / int(stored[2:])
    else:
        assert opened in (stored, str(stored)) or str(opened) == stored


@each_release
def test_the_config_keeps_every_value(release):
    path = HERE / release / "config/config.yaml"
    stored, opened = yaml.safe_load(path.read_text()), load_config(path).model_dump(mode="json")
    change, leak = ({name: stored["fits"].pop(f"{name}_range")} for name in ("p_change", "leak"))
    assert opened["fits"]["ranges"] == {"hierarchical": change, "uncoupled": change, "flat": leak}
    assert_kept(stored, opened)


def test_a_stored_range_still_bounds_the_fit():
    study = conflearn.simulate(model="flat", subjects=2, config={"fits": {"leak_range": [2, 3]}})
    assert conflearn.fit(study, "flat", response_model="identity").leak.between(2, 3).all()


@pytest.mark.parametrize(
    "path", sorted(HERE.glob("*/data/*/dataset.yaml")), ids=lambda path: str(path.parent.relative_to(HERE))
)
def test_a_descriptor_keeps_every_value(path):
    assert_kept(yaml.safe_load(path.read_text()), load_descriptor(path).model_dump(mode="json"))


@each_release
def test_a_trial_table_opens_whole(release, tmp_path):
    files = [HERE / release / "data/pilot/dataset.yaml", HERE / release / "trials.tsv"]
    write_table(stored_study(load_config().model_dump(), files).trials, tmp_path / "trials.tsv")
    assert (tmp_path / "trials.tsv").read_bytes() == files[1].read_bytes()


@each_release
def test_every_recorded_claim_is_still_judged(release):
    recorded = read_table(HERE / release / "baseline/replication.tsv")
    assert set(recorded.id) <= set(read_table(ROOT / "baseline/replication.tsv").id)


@pytest.mark.parametrize("target", ["power", "learners"])
def test_a_baseline_of_an_optional_target_is_still_checked(target):
    def digest(config):
        sections = ("design", "responses", "seed", "observer", "streaks", "detection", "analysis", "fits")
        return settings_digest(load_config(config).sections(target, *sections))

    stored = read_table(HERE / f"9245c35/baseline/{target}.tsv")
    assert {digest(None)} == {digest(HERE / "9245c35/config/config.yaml")} == set(stored.settings)
    assert digest({"fits": {"ranges": {"delta": {"rate": [0.1, 0.5]}}}}) != digest(None)
    comparison = compare({target: read_table(ROOT / f"baseline/{target}.tsv")}, {target: stored})
    assert (comparison.checked, comparison.moved) == ([target], [])
