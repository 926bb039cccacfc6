"""The config: defaults, with the user's overrides, checked."""

from collections.abc import Mapping
from typing import Any

from conflearn.bundle import BUNDLE
from conflearn.errors import InputError
from conflearn.schema import read_yaml, validated

Config = dict[str, Any]


def load_config(overrides: Mapping[str, Any] | None = None) -> Config:
    config = validated(merged(read_yaml(BUNDLE / "config/config.yaml"), overrides or {}), "config", "config")
    for section, values in config.items():
        for key, value in values.items() if isinstance(values, dict) else ():
            if key.endswith("_range") and value[0] >= value[1]:
                raise InputError(f"config: {section}.{key} must go from low to high; got {value}")
    for section, smaller, larger in (
        ("analysis", "gibbs_warm_up", "gibbs_sweeps"),
        ("design", "question_jitter", "question_interval"),
        ("simulations", "low_volatility_changes", "high_volatility_changes"),
    ):
        if config[section][smaller] >= config[section][larger]:
            raise InputError(f"config: {section}.{smaller} must be below {section}.{larger}")
    return config


def merged(base: Mapping[str, Any], overrides: Mapping[str, Any]) -> Config:
    result = dict(base)
    for key, value in overrides.items():
        nested = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        result[key] = merged(base[key], value) if nested else value
    return result
