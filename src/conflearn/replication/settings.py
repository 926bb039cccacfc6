"""The observer that a paper used, and the other settings under which its claims are read."""

from dataclasses import replace
from typing import Any

from conflearn.analyses.study import Study
from conflearn.datasets.descriptor import Descriptor
from conflearn.settings import Config, load_config, merged

AUTHORS_OBSERVER = {"grid": 20, "lookahead": True}
ROLES_OF_2019 = ("heilbron2019_main", "heilbron2019_control", "simulations")
OBSERVERS: dict[str, dict[str, Any]] = {
    "no_prior_count": {"prior_count": 0},
    "exact": {"grid": None, "lookahead": False},
    "papers_rate": {"p_change": 1 / 75},
}
STRONGER_STREAKS = {"design": {"least_drop": 0.8}}


def for_role(config: Config, role: str | None) -> Config:
    """The 2019 paper's observer stands in for each option that the config leaves at its default."""
    if role not in ROLES_OF_2019:
        return config
    default = load_config()["observer"]
    unset = {key: value for key, value in AUTHORS_OBSERVER.items() if config["observer"][key] == default[key]}
    return merged(config, {"observer": unset})


def without_options(descriptor: Descriptor, *names: str) -> Descriptor:
    return replace(descriptor, observer={k: v for k, v in descriptor.observer.items() if k not in names})


def observed_under(study: Study, setting: str) -> Study:
    options = OBSERVERS[setting]
    descriptor, config = (
        without_options(study.descriptor, *options),
        merged(study.config, {"observer": options}),
    )
    return Study.of(study.table, descriptor, config, fits=study.fits)
