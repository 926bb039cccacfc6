"""The few numbers of the targets `power` and `learners` that a baseline keeps. Each is a rate.

None comes from a group fit, whose chains take another path as soon as a processor rounds differently.
"""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

import pandas as pd

from conflearn.config import STORED_RANGES


def power_headlines(tables: Mapping[str, pd.DataFrame], settings: Mapping[str, Any]) -> pd.DataFrame:
    rates = tables["power"][tables["power"]["is_paper_size"] & (tables["power"]["noise"] == 1)]
    return _table(rates, ["test", "account", "subjects"], "power", settings)


def learner_headlines(tables: Mapping[str, pd.DataFrame], settings: Mapping[str, Any]) -> pd.DataFrame:
    tests = tables["learner_tests"]
    streaks = tests[tests["test"].str.startswith(("streak.", "noise_free"))]
    return _table(streaks, ["role", "test", "learner"], "passes", settings)


def _table(rates: pd.DataFrame, keys: list[str], prefix: str, settings: Mapping[str, Any]) -> pd.DataFrame:
    names = [".".join([prefix, *map(str, labels)]) for labels in rates[keys].to_numpy()]
    table = pd.DataFrame({"test": names, "value": rates["rate"].to_numpy()})
    return table.assign(dataset=None, source="simulated", settings=settings_digest(settings))


def settings_digest(sections: Mapping[str, Any]) -> str:
    """A digest of the settings, since rates are compared only under the same ones. None is of a mean."""
    bearing = {**sections, "fits": _with_stored_keys(sections["fits"])}
    bearing["responses"] = {key: value for key, value in sections["responses"].items() if key != "of_a_mean"}
    if "learners" in bearing:  # no rate depends on which learners are recovered
        bearing["learners"] = {key: value for key, value in bearing["learners"].items() if key != "recovered"}
    return "sha256:" + sha256(json.dumps(bearing, sort_keys=True).encode()).hexdigest()[:12]


def _with_stored_keys(fits: Mapping[str, Any]) -> dict[str, Any]:
    """`fits` as stored digests spell it. Only a range without a key of its own stays in `ranges`."""
    spelt = dict(fits)
    ranges = dict(spelt.pop("ranges"))
    for key, (learners, parameter, default) in STORED_RANGES.items():
        spelt[key] = ranges.get(learners[0], {}).get(parameter, default)
        for learner in learners:
            if ranges.get(learner) == {parameter: spelt[key]}:
                del ranges[learner]
    if ranges:
        spelt["ranges"] = ranges
    return spelt
