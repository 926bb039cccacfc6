"""The few numbers of the targets `power` and `learners` that a baseline keeps. Each is a rate.

None comes from a group fit, whose chains take another path as soon as a processor rounds differently.
"""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

import pandas as pd


def power_headlines(tables: Mapping[str, pd.DataFrame], settings: Mapping[str, Any]) -> pd.DataFrame:
    rates = tables["power"][tables["power"]["is_paper_size"] & (tables["power"]["noise"] == 1)]
    return _table(rates, ["test", "account", "subjects"], "power", settings)


def learner_headlines(tables: Mapping[str, pd.DataFrame], settings: Mapping[str, Any]) -> pd.DataFrame:
    tests = tables["learner_tests"]
    streaks = tests[tests["test"].str.startswith(("streak.", "noise_free"))]
    bearing = {key: value for key, value in settings["learners"].items() if key != "recovered"}
    return _table(streaks, ["role", "test", "learner"], "passes", {**settings, "learners": bearing})


def _table(rates: pd.DataFrame, keys: list[str], prefix: str, settings: Mapping[str, Any]) -> pd.DataFrame:
    """`settings` is a digest, since the numbers are compared only under the same ones."""
    digest = "sha256:" + sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()[:12]
    names = [".".join([prefix, *map(str, labels)]) for labels in rates[keys].to_numpy()]
    table = pd.DataFrame({"test": names, "value": rates["rate"].to_numpy()})
    return table.assign(dataset=None, source="simulated", settings=digest)
