"""A job follows whatever its user's code runs or reads, however it finds it."""

import sys

import pytest
from labs import TASK, lab_table
from projects import call, edit, run, write_yaml

from conflearn.tables import read_table

WAYS = {
    "lab/by_path.py": "sys.path.insert(0, 'lab'); import by_path",
    "lab/by_name.py": "importlib.import_module('by_' + 'name')",
    "lab/by_file.py": "runpy.run_path('lab/by_file.py')",
    "lab/by_text.py": "exec(Path('lab/by_text.py').read_text())",
    "lab/values.txt": "np.loadtxt('lab/values.txt')",
}
JOB = """
from pathlib import Path
from conflearn.models.registry import find_learner
from conflearn.pipeline.user_code import edits_behind, following_user_code
with following_user_code("job", edits_behind("job")):
    find_learner("mine")(None, 0)
    Path("lab/ours.txt").read_text()
"""


def test_every_way_to_a_file_is_followed_and_an_edit_counts_once(tmp_path, monkeypatch):
    from conflearn.pipeline.user_code import edits_behind

    for folder in ("lab", "models"):
        (tmp_path / folder).mkdir()
    for name in (*WAYS, "lab/ours.txt"):
        (tmp_path / name).write_text("1\n")
    (tmp_path / "models/mine.py").write_text(
        "import importlib, runpy, sys, conflearn, numpy as np\nfrom pathlib import Path\n"
        "@conflearn.learner(pull=conflearn.Parameter(0, 1))\ndef mine(stimuli, pull):\n    "
        + "\n    ".join(WAYS.values())
    )
    monkeypatch.chdir(tmp_path)
    call([sys.executable, "-c", JOB], tmp_path)
    for name in (*WAYS, "lab/ours.txt"):
        assert edits_behind("job") == 0
        (tmp_path / name).write_text("2\n")
        assert edits_behind("job") == (name in WAYS), name
        (tmp_path / name).write_text("1\n")
    (tmp_path / "lab/values.txt").write_text("3\n")
    call([sys.executable, "-c", JOB], tmp_path)
    assert edits_behind("job") == 1


@pytest.mark.slow
def test_an_edit_to_a_helper_refits_its_learner_alone_and_once(tmp_path):
    keys = {"file": "x.csv", "task": TASK, "models": ["mine", "delta"], "columns": {"estimate": "belief"}}
    write_yaml(tmp_path / "data/s/dataset.yaml", keys | {"source": "simulated"})
    lab_table(2, 1).to_csv(tmp_path / "data/s/x.csv", index=False)
    for name, code in {
        "lab/__init__.py": "from .values import CENTRE\n",
        "lab/values.py": "CENTRE = 0.5\n",
        "models/mine.py": "import conflearn, lab\n@conflearn.learner(pull=conflearn.Parameter(0, 0.2))\n"
        "def mine(stimuli, pull):\n    return lab.CENTRE + pull * (0.5 - stimuli)\n",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(code)
    fits, delta = tmp_path / "results/s/fits.tsv", tmp_path / "results/s/group_fit/draws/delta.npz"
    run(tmp_path, "results/s/fits.tsv")
    before, fitted_at = read_table(fits).estimate_bias, delta.stat().st_mtime_ns
    edit(tmp_path / "lab/values.py", "0.5", "0.25")
    run(tmp_path, "results/s/fits.tsv")
    assert (read_table(fits).estimate_bias != before).any() and delta.stat().st_mtime_ns == fitted_at
    assert "Nothing to be done" in run(tmp_path, "results/s/fits.tsv")
