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
    """Rates are compared only under the same settings. The keys are spelt as in stored baselines."""
    sections, fits = dict(sections), dict(sections["fits"])
    ranges = fits.pop("ranges")
    for key, (learners, name, default) in STORED_RANGES.items():
        fits[key] = ranges.get(learners[0], {}).get(name, default)
        ranges = {
            each: own for each, own in ranges.items() if each not in learners or own != {name: fits[key]}
        }
    sections["fits"] = fits | {"ranges": ranges} if ranges else fits
    if "learners" in sections:
        sections["learners"] = {
            key: value for key, value in sections["learners"].items() if key != "recovered"
        }
    return "sha256:" + sha256(json.dumps(sections, sort_keys=True).encode()).hexdigest()[:12]
