"""Every folder here that declares a `PAPER`."""

import pkgutil
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from conflearn.config import Config, ObserverOptions
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.model_names import on_each_statistic
from conflearn.errors import InputError, did_you_mean
from conflearn.papers.paper import Paper

_FOLDERS = [
    import_module(f"conflearn.papers.{each.name}")
    for each in pkgutil.iter_modules([str(Path(__file__).parent)])
    if each.ispkg
]
PAPERS: dict[str, Paper] = {
    paper.name: paper
    for paper in sorted(
        (each.PAPER for each in _FOLDERS if hasattr(each, "PAPER")), key=lambda paper: paper.year
    )
}
ROLES = {role.name: role for paper in PAPERS.values() for role in paper.roles}
PAPER_OF = {role.name: paper for paper in PAPERS.values() for role in paper.roles}
SETTINGS = {name: setting for paper in PAPERS.values() for name, setting in paper.settings.items()}
COHORTS = {role.cohort: role for role in ROLES.values() if role.cohort}
# A folder's `STEPS` names the functions that it offers to the workflow, each with its module there.
STEP_MODULES = {
    name: f"{folder.__name__}.{module}"
    for folder in _FOLDERS
    for name, module in getattr(folder, "STEPS", {}).items()
}


def step(name: str) -> Callable[..., Any]:
    """A function that some paper offers, so that the rules need not know which."""
    return getattr(import_module(STEP_MODULES[name]), name)


def paper_of(descriptor: Descriptor) -> Paper | None:
    known = [name for name, role in ROLES.items() if not (role.pair or role.reanalyses)]
    if descriptor.role not in (None, *known):
        raise InputError(
            f"{descriptor.path}: `role` must be one of {', '.join(known)}; got {descriptor.role!r}"
            f"{did_you_mean(descriptor.role, known)}"
        )
    outcome = descriptor.task.statistic.outcome
    if descriptor.role and ROLES[descriptor.role].outcome != outcome.kind:
        raise InputError(
            f"{descriptor.path}: the study in `role: {descriptor.role}` is not of {outcome.in_words}"
        )
    return PAPER_OF.get(descriptor.role or "")


def with_models_of_role(descriptor: Descriptor) -> Descriptor:
    """A paper's learners come before any that the descriptor lists."""
    if not (paper := paper_of(descriptor)):
        return descriptor
    models = [*on_each_statistic(paper.learners, descriptor.task.statistic), *(descriptor.models or ())]
    return descriptor.but(models=tuple(dict.fromkeys(models)))


def with_observer_of(paper: Paper | None, config: Config) -> Config:
    """The paper's options stand in for those that the config leaves at their default."""
    own, default = paper.observer if paper else {}, ObserverOptions()
    return config.but(
        observer={k: v for k, v in own.items() if getattr(config.observer, k) == getattr(default, k)}
    )
