import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def shared():
    """Files that the project may not redistribute. They are optional, except where they are required."""
    folder = Path(os.environ.get("CONFLEARN_SHARED", ROOT.parent / "shared"))

    def find(relative):
        if not (folder / relative).exists():
            stop = pytest.fail if os.environ.get("CONFLEARN_REQUIRE_SHARED") else pytest.skip
            stop(f"{folder / relative} is absent; set CONFLEARN_SHARED to the folder that holds {relative}")
        return folder / relative

    return find


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "slow: builds a small replication, or most of one, in a copy of the project"
    )


def pytest_collection_modifyitems(items):
    """The slow files go first, so that neither worker is left to finish alone."""
    items.sort(key=lambda item: item.path.parent.name not in ("workflow", "plots"))
