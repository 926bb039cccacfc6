"""numba's cache must not keep what a kernel took from another file."""

import shutil
import sys

import pytest
from projects import ROOT, call, edit

FILES = {
    "far": "SCALE = 2.0\n",
    "near": "from conflearn.compiled import kernel\nfrom conflearn.far import SCALE\n"
    "@kernel()\ndef scaled(x):\n    return SCALE * x\n",
    "outer": "from conflearn.compiled import kernel\nfrom .near import scaled\n"
    "@kernel()\ndef outer(x):\n    return scaled(x) + 1\n",
}
CODE = "from conflearn.outer import outer; print(outer(1.0), sum(outer.stats.cache_hits.values()))"


@pytest.mark.parametrize(("name", "old", "new"), [("far", "2.0", "20.0"), ("near", "* x", "* x * 10")])
def test_an_edit_to_a_constant_or_a_callee_compiles_again(tmp_path, name, old, new):
    package = tmp_path / "conflearn"
    package.mkdir()
    for module in ("__init__", "bundle", "compiled"):
        shutil.copy(ROOT / f"src/conflearn/{module}.py", package)
    for module, source in FILES.items():
        (package / f"{module}.py").write_text(source)

    def value_and_hits():
        return call([sys.executable, "-c", CODE], tmp_path).split()

    assert value_and_hits() == ["3.0", "0"] and value_and_hits() == ["3.0", "1"]
    edit(package / f"{name}.py", old, new)
    assert value_and_hits() == ["21.0", "0"]
