"""Learners by name."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from conflearn import plugins
from conflearn.errors import InputError, did_you_mean
from conflearn.models.learner import Learner
from conflearn.models.learners.flat import FLAT
from conflearn.models.learners.hierarchical import HIERARCHICAL
from conflearn.models.learners.uncoupled import UNCOUPLED

FOLDER, ENTRY_POINTS = "models", "conflearn.learners"
# The others are imported only when a name calls for them, so that an edit to one reruns nothing else.
USUAL = {learner.name: learner for learner in (HIERARCHICAL, UNCOUPLED, FLAT)}


@cache
def built_in_learners() -> dict[str, Learner]:
    return plugins.built_in(Learner, "conflearn.models.learners")


def all_learners(projects: Iterable[Path] = (Path(),)) -> dict[str, Learner]:
    """A user's own come before the built-in rivals, so that a new release cannot take over a name."""
    own = plugins.from_outside(Learner, [project / FOLDER for project in projects], ENTRY_POINTS)
    for name, usual in USUAL.items():
        if own.get(name, usual) is not usual:
            raise InputError(f"a learner of your own is called {name!r}, as a built-in one is; rename it")
    return built_in_learners() | own


def find_learner(model: object, projects: Iterable[Path] = (Path(),)) -> Learner:
    if isinstance(model, Learner):
        return model
    if not isinstance(model, str):
        raise InputError(f"model must be a name, or a function under @conflearn.learner(...); got {model!r}")
    if model.casefold() in USUAL:
        return USUAL[model.casefold()]
    known = all_learners(projects)
    if model not in known:
        raise unknown_model(model, known)
    return known[model]


def unknown_model(name: str, known: Iterable[str]) -> InputError:
    known = list(known)
    return InputError(
        f"model must be one of {', '.join(known)}, or a learner in {FOLDER}/*.py; got {name!r}"
        f"{did_you_mean(name, known)}"
    )
