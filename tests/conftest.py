import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
# Tests run side by side, and BLAS threads that wait for each other would only slow them.
os.environ.setdefault("OMP_NUM_THREADS", "1")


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


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """The one small build that the quick tests share: a checkout with a pilot, its reports and baseline."""
    from projects import add_pilot, small_checkout, snakemake

    folder = small_checkout(tmp_path_factory.mktemp("finished"))
    add_pilot(folder, models=["hierarchical", "flat"])
    for path in folder.glob("baseline/*.tsv"):
        path.unlink()
    snakemake(folder, "all", "baseline", datasets=["pilot"])
    return folder


@pytest.fixture
def project(finished, tmp_path):
    """A copy of it, to edit."""
    return shutil.copytree(finished, tmp_path / "moved", symlinks=True)


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the slow tests")


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "slow: needs a browser, a wheel, a build of its own or many simulations"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if {"browser", "built"} & set(item.fixturenames):
            item.add_marker("slow")
        # One process takes all the tests that share a fixture, so that it is made once.
        item.add_marker(
            pytest.mark.xdist_group("finished" if "finished" in item.fixturenames else item.path.stem)
        )
    if not config.getoption("--slow"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
    # The builds go first, so that neither process is left to finish alone.
    items.sort(key=lambda item: item.path.parent.name != "workflow")
