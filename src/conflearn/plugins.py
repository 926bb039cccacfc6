"""Find models and analyses: in the package, in a project's own folder, or in other packages."""

import pkgutil
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol, TypeVar

from conflearn.errors import InputError, describe_exception

# Fitted unless a descriptor lists others. Analyses rely on them, so no other learner may take their names.
USUAL_LEARNERS = ("hierarchical", "uncoupled", "flat")
# Each module there is named for its learner, so the Snakefile can list them without importing numba.
_MODULES = pkgutil.iter_modules([str(Path(__file__).parent / "models/learners")])
BUILT_IN_LEARNERS = tuple(dict.fromkeys([*USUAL_LEARNERS, *(module.name for module in _MODULES)]))
BUILT_IN_RESPONSE_MODELS = tuple(
    module.name for module in pkgutil.iter_modules([str(Path(__file__).parent / "responses/models")])
)
# These are not their papers' models, and stay for the benchmark. Each has a published form.
PUBLISHED_FORMS = {"pid": "ritz_pid", "pearce_hall": "pearce_hall_1980"}
BANDIT_RIVALS = ("two_rates", "fictitious", "forgetting", "kalman")  # none of which learns a probability
COMPARED_LEARNERS = tuple(
    name for name in BUILT_IN_LEARNERS if name not in (*PUBLISHED_FORMS, *BANDIT_RIVALS)
)
# By kind of outcome: the learners that are fitted by default, and those that a ranking compares.
USUAL_FOR = {
    "symbols": USUAL_LEARNERS,
    "real": ("hierarchical", "flat", "delta"),
    "rewards": ("delta", *BANDIT_RIVALS, "hierarchical"),
}
COMPARED_FOR = {
    "symbols": COMPARED_LEARNERS,
    "real": (
        *("hierarchical", "flat", "constant", "delta", "echo", "hgf", "kalman"),
        *("pearce_hall_1980", "reduced_bayes", "ritz_pid", "vkf", "window"),
    ),
    "rewards": (*USUAL_FOR["rewards"], "flat", "constant", "echo", "pearce_hall_1980"),
}


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=Named)


def built_in(kind: type[T], package: str) -> dict[str, T]:
    """Everything of this kind that the package's modules define."""
    found = pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    return {each.name: each for module in found for each in _members(kind, import_module(module.name))}


def from_outside(kind: type[T], folders: Iterable[Path], group: str) -> dict[str, T]:
    """Users' code runs only when this is called, which is when a name may be one of theirs."""
    found: dict[str, tuple[T, object]] = {}
    paths = dict.fromkeys(path.resolve() for folder in folders for path in sorted(folder.glob("[!.]*.py")))
    for origin in (*_entry_points(group, tuple(sys.path)), *paths):
        try:
            loaded = _run(origin, origin.read_bytes()) if isinstance(origin, Path) else origin.load()
        except Exception as error:
            where = origin if isinstance(origin, Path) else f"the entry point {origin.value}"
            raise InputError(f"{where} cannot be loaded: {describe_exception(error)}") from error
        for each in _members(kind, loaded):
            if found.setdefault(each.name, (each, origin))[0] is not each:
                raise InputError(f"{found[each.name][1]} and {origin} both define {each.name!r}; rename one")
    return {name: each for name, (each, _) in found.items()}


@cache
def _entry_points(group: str, search_path: tuple[str, ...]) -> tuple[Any, ...]:
    """Looking through the installed packages takes far longer than running a learner."""
    from importlib.metadata import entry_points

    return tuple(entry_points(group=group))


def _members(kind: type[T], loaded: Any) -> Iterator[T]:
    values = vars(loaded).values() if isinstance(loaded, ModuleType) else [loaded]
    return (value for value in values if isinstance(value, kind))


@cache
def _run(path: Path, source: bytes) -> ModuleType:
    """Keyed by the source too, so that a notebook sees an edit."""
    spec = spec_from_file_location(f"conflearn_{path.parent.name}_{path.stem}", path)
    assert spec is not None
    module = sys.modules[spec.name] = module_from_spec(spec)
    exec(compile(source, path, "exec"), vars(module))
    return module
