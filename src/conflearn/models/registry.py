"""Learners by name."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from conflearn import plugins
from conflearn.errors import InputError, did_you_mean
from conflearn.models.learner import Learner
from conflearn.plugins import USUAL_LEARNERS

FOLDER, ENTRY_POINTS = "models", "conflearn.learners"


@cache
def built_in_learners() -> dict[str, Learner]:
    return plugins.built_in(Learner, "conflearn.models.learners")


def all_learners(projects: Iterable[Path] = (Path(),)) -> dict[str, Learner]:
    """A user's own come before the built-in rivals, so that a new release cannot take over a name."""
    own = plugins.from_outside(Learner, [project / FOLDER for project in projects], ENTRY_POINTS)
    for name in (name for name in USUAL_LEARNERS if own.get(name) not in (None, built_in_learners()[name])):
        raise InputError(f"a learner of your own is called {name!r}, as a built-in one is; rename it")
    return built_in_learners() | own


def find_learner(model: object, projects: Iterable[Path] = (Path(),)) -> Learner:
    if isinstance(model, Learner):
        return model
    if not isinstance(model, str):
        raise InputError(f"model must be a name, or a function under @conflearn.learner(...); got {model!r}")
    if model.casefold() in USUAL_LEARNERS:
        return built_in_learners()[model.casefold()]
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
