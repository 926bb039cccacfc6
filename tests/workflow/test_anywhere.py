"""The wheel, the git URL, the module and the conda environment."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
import yaml
from projects import (
    ROOT,
    SMALL,
    add_pilot,
    call,
    copy_checkout,
    edit,
    share_caches,
    small_checkout,
    write_yaml,
)

from conflearn.pipeline.discovery import SHIPPED
from conflearn.tables import read_table

PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


def install(what, folder):
    """The environment in which this copy comes before the checkout's own."""
    call([*PIP, "install", *OFFLINE, "--no-compile", "--target", str(folder), what], ROOT)
    share_caches(folder / "conflearn")
    path = [str(folder / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]]
    environment = {"PYTHONPATH": str(folder), "PATH": os.pathsep.join(path)}
    where = call(
        [sys.executable, "-c", "from conflearn.bundle import BUNDLE; print(BUNDLE)"], folder, **environment
    )
    assert Path(where.strip()).is_relative_to(folder.resolve())
    return environment


@pytest.fixture
def lab(tmp_path):
    (tmp_path / "my lab's study").mkdir()
    return tmp_path / "my lab's study"


@pytest.mark.slow
def test_the_tutorial_runs_from_a_wheel_in_a_folder_with_spaces(tmp_path, lab):
    source = small_checkout(tmp_path / "source", compiled=False)
    call([*PIP, "wheel", *OFFLINE, "--wheel-dir", str(tmp_path), str(source)], ROOT)
    environment = install(str(next(tmp_path.glob("*.whl"))), tmp_path / "site packages")
    write_yaml(lab / "config/config.yaml", SMALL)
    commands = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
    output = call(
        ["bash", "-ec", "".join(commands)], lab, EXAMPLE=str(ROOT / "docs/example/pilot.csv"), **environment
    )
    assert "warning for" not in output
    statistics = read_table(lab / "results/pilot/statistics.tsv").set_index("test")
    assert (
        statistics.at["estimate.correlation", "value"] > 0.3 and statistics.at["confidence.slope", "n"] == 6
    )
    assert 'id="dataset-pilot"' in (lab / "results/report.html").read_text()


@pytest.mark.slow
def test_an_install_from_a_git_url_has_the_built_in_datasets(tmp_path, lab):
    source = copy_checkout(tmp_path / "source", compiled=False)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*identity, "commit", "--message", "Test"]):
        call(["git", *command], source)
    environment = install(f"git+{source.as_uri()}", tmp_path / "site")
    call(["conflearn", "run", "results/sim2015_control/trials.tsv"], lab, **environment)
    assert len(read_table(lab / "results/sim2015_control/trials.tsv")) == 20 * 4 * 380


@pytest.mark.slow
def test_an_install_works_where_nothing_can_be_written(tmp_path):
    shutil.copytree(ROOT / "src", tmp_path / "site", ignore=shutil.ignore_patterns("__pycache__"))
    # A file in each cache folder's place stops any user, as permissions would not stop root.
    for blocked in [
        *(path.with_name("__pycache__") for path in tmp_path.rglob("__init__.py")),
        tmp_path / "home",
    ]:
        blocked.touch()
    home = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path / "home"))
    code = "import conflearn; print(conflearn.__file__, conflearn.observe('AA', p_change=0).estimate[0])"
    output = call(
        [sys.executable, "-c", code], tmp_path, PYTHONPATH=str(tmp_path / "site"), NUMBA_CACHE_DIR="", **home
    )
    assert output.split() == [str(tmp_path / "site/conflearn/__init__.py"), "0.5"]


def test_python_itself_may_live_in_a_folder_with_spaces(lab):
    (lab / "our env").symlink_to(sys.prefix)
    add_pilot(lab)
    python = lab / "our env" / Path(sys.executable).relative_to(sys.prefix)
    call([str(python), "-m", "conflearn", "run", "results/pilot/trials.tsv"], lab)
    assert len(read_table(lab / "results/pilot/trials.tsv")) == 6 * 380


@pytest.mark.slow
def test_another_snakefile_uses_the_workflow_as_a_module(lab):
    add_pilot(lab)
    write_yaml(lab / "settings.yaml", {"our_own_key": 1, "conflearn": SMALL | {"datasets": ["pilot"]}})
    (lab / "Snakefile").write_text(
        re.findall(r"```python\n(.*?)```", (ROOT / "docs/running.md").read_text(), re.DOTALL)[0]
    )
    write_yaml(lab / "config/config.yaml", {"genome": "of the other workflow"})
    command = ["snakemake", "conflearn_figures", "--cores", "2", "--configfile", "settings.yaml"]
    call(command, lab)
    assert (lab / "results/pilot/figures/meyniel2015_fig4.png").exists()
    assert "data/pilot/pilot.csv" in (lab / "results/provenance.json").read_text()
    edit(lab / "data/pilot/pilot.csv", "simulated-2,1,0,", "simulated-2,1,0,middle")
    assert "row 382, column 'tone'" in call(command, lab, fails=True)


def test_the_wheel_ships_the_datasets_that_are_listed_as_shipped():
    assert set(re.findall(r'^"data/(\w+)', (ROOT / "pyproject.toml").read_text(), re.MULTILINE)) == SHIPPED


def test_the_conda_environment_pins_what_the_lock_file_pins():
    lock = (ROOT / "requirements.lock").read_text()
    assert "://" not in lock
    for_python_3_11 = r"^([\w-]+)==(\S+)(?: ; python_full_version < '3.12')?$"
    locked = dict(re.findall(for_python_3_11, lock, re.MULTILINE))
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    pinned = dict(re.split("=+", line.replace("-base", "")) for line in conda + pip["pip"] if "=" in line)
    needed = re.findall(r'^    "([\w-]+)>', (ROOT / "pyproject.toml").read_text(), re.MULTILINE)
    assert len(needed) > 10
    assert pinned == {name: locked[name] for name in needed} | {"python": "3.11"}
