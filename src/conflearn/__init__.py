"""Ideal observers of a changing binary sequence, and a replication built on them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from conflearn.observers.changes import change_probability
    from conflearn.observers.observer import observe
    from conflearn.observers.trace import Trace

__all__ = ["Trace", "change_probability", "observe"]

_HOMES = {"Trace": "trace", "change_probability": "changes", "observe": "observer"}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the Snakefile can import the package without numba.
    if name not in _HOMES:
        raise AttributeError(f"module 'conflearn' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"conflearn.observers.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
