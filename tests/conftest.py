import gc
import os
import shutil
from pathlib import Path

import pytest

from conflearn.pipeline.interpreter import REUSE_MEMORY

ROOT = Path(__file__).resolve().parents[1]
# Tests run side by side, and BLAS threads that wait for each other would only slow them.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.update(REUSE_MEMORY)  # for the processes that run the tests, which start after this


def lacking(reason):
    (pytest.fail if os.environ.get("CONFLEARN_REQUIRE_SHARED") else pytest.skip)(reason)


@pytest.fixture(scope="module")
def browser():
    found = [
        path for name in ("chromium", "chromium-browser", "google-chrome") if (path := shutil.which(name))
    ]
    if not found:
        lacking("no Chromium is on the PATH")
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found[0], args=quiet)


@pytest.fixture(scope="session")
def built():
    """The checkout's own results, since a replication takes minutes to build."""
    if not (ROOT / "results/report.html").exists():
        lacking("results/report.html is absent; ./run builds it")
    return ROOT / "results"


@pytest.fixture(scope="session")
def shared():
    """Files that the project may not redistribute. They are optional, except where they are required."""
    folder = Path(os.environ.get("CONFLEARN_SHARED", ROOT.parent / "shared"))

    def find(relative):
        if not (folder / relative).exists():
            lacking(
                f"{folder / relative} is absent; set CONFLEARN_SHARED to the folder that holds {relative}"
            )
        return folder / relative

    return find


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "slow: builds a small replication, or most of one, in a copy of the project"
    )


def pytest_collection_modifyitems(items):
    """The slow files go first, so that neither worker is left to finish alone."""
    items.sort(key=lambda item: item.path.parent.name not in ("workflow", "plots"))


@pytest.fixture(autouse=True, scope="module")
def frozen_imports():
    """The collector need not scan the libraries again and again."""
    gc.freeze()
