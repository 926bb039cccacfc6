"""docs/extending.md, run as it is written; and a learner from another package."""

import re
import sys

import numpy as np
import pytest
from projects import ROOT, SMALL, add_pilot, call, edit, write_yaml

import conflearn
from conflearn.tables import read_table

PAGE = (ROOT / "docs/extending.md").read_text()
RUN = [sys.executable, "-m", "conflearn", "run"]


@pytest.fixture
def lab(tmp_path):
    """With the page's files, each of which names itself on its first line."""
    for path, code in re.findall(r"```python\n# (\S+\.py)\n(.*?)```", PAGE, re.DOTALL):
        assert len(code.splitlines()) < 30
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(code)
    add_pilot(tmp_path)
    with (tmp_path / "data/pilot/dataset.yaml").open("a") as descriptor:
        descriptor.write(re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[0])
    write_yaml(tmp_path / "config/config.yaml", SMALL)
    return tmp_path


def test_the_page_works_in_a_notebook(lab):
    code = re.findall(r"```python\n(?!# \S+\.py)(.*?)```", PAGE, re.DOTALL)
    small = (
        f"import conflearn, functools\nconflearn.load = functools.partial(conflearn.load, config={SMALL})\n"
    )
    output = call([sys.executable, "-c", small + "".join(code)], lab)
    assert all(
        word in output for word in ("anchored passed", "protected_exceedance", "estimate.last_stimulus")
    )


@pytest.mark.parametrize("name", ["win_or_loss", "crowding"])
def test_its_learners_that_see_choices_pass_the_check(lab, name, monkeypatch):
    monkeypatch.chdir(lab)
    assert "passed" in conflearn.check_learner(name)


@pytest.mark.slow
def test_the_page_works_in_the_workflow_and_gives_the_librarys_numbers(lab):
    call([*RUN, "results/pilot/figures/model_comparison.png", "results/pilot/group_fit/comparison.tsv"], lab)
    study = conflearn.load(lab / "data/pilot", config=SMALL)
    fits = conflearn.fit(study, [*study.rivals, "constant"])
    for name, table in (
        ("fits", fits),
        ("group_fit/comparison", conflearn.compare(fits)),
        ("statistics", conflearn.analyse(study)),
    ):
        stored = read_table(lab / f"results/pilot/{name}.tsv")
        assert list(stored) == list(table)
        numbers = table.select_dtypes("number")
        assert np.allclose(stored[list(numbers)], numbers, rtol=1e-5, atol=1e-9, equal_nan=True)
    assert "estimate.last_stimulus" in set(stored.test) and set(fits.model) == {
        "hierarchical",
        "flat",
        "anchored",
        "constant",
    }

    edit(lab / "models/anchored.py", "estimate = 0.5", "estimate = np.nan")
    output = call([*RUN, "results/pilot/fits.tsv"], lab, fails=True)
    assert "subject simulated-1, block 1: the learner anchored(rate=" in output and "Traceback" not in output


def test_a_learner_comes_from_an_entry_point(lab):
    site = (lab / "models").rename(lab / "site")
    (site / "ours-1.0.dist-info").mkdir()
    (site / "ours-1.0.dist-info/METADATA").write_text("Name: ours\nVersion: 1.0\n")
    (site / "ours-1.0.dist-info/entry_points.txt").write_text(
        "[conflearn.learners]\nanchored = anchored:anchored\n"
    )
    code = "import conflearn\ntrace = conflearn.observe('AA', 'anchored', 'frequency', rate=0.5, anchor=0)"
    code += "\nprint(trace.estimate)"
    assert "[0.75  0.875]" in call([sys.executable, "-c", code], lab, PYTHONPATH=str(site))
    assert "got 'anchored'" in call([sys.executable, "-c", code], lab, fails=True)


def test_a_users_learner_comes_before_a_built_in_rival_of_its_name(lab, monkeypatch):
    edit(lab / "models/anchored.py", "def anchored", "def delta")
    monkeypatch.chdir(lab)
    assert "anchor" in conflearn.fit(conflearn.simulate(subjects=2, config=SMALL), "delta", recover=False)


def test_files_in_models_do_not_run_unless_a_name_calls_for_them(tmp_path, monkeypatch):
    (tmp_path / "models").mkdir()
    (tmp_path / "models/broken.py").write_text("import numpy\n1 / 0\n")
    monkeypatch.chdir(tmp_path)
    assert (
        len(conflearn.fit(conflearn.simulate(subjects=2, config=SMALL), ["flat_frequency"], "estimate")) == 2
    )
    with pytest.raises(ValueError, match="broken.py cannot be loaded: ZeroDivisionError.*line 2"):
        conflearn.observe("AB", "ours")
