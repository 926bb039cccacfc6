"""How kernels are compiled."""

import ast
from collections.abc import Callable, Iterator
from functools import cache
from hashlib import sha256
from importlib.util import resolve_name
from typing import Any

from numba import njit

from conflearn.bundle import PACKAGE


def kernel(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """numba's `njit`, cached on disk wherever there is a folder that can be written to.

    numba checks its cache against the kernel's own file, though it also compiles in constants and callees
    from others. It files a kernel under its name, so the name gets a digest of all those files.
    """

    def compiled(function: Callable[..., Any]) -> Any:
        function.__qualname__ += f"_{_digest(function.__module__)}"
        try:
            return njit(cache=True, **options)(function)
        except RuntimeError:
            return njit(**options)(function)

    return compiled


@cache
def _digest(module: str) -> str:
    """Of its source, and that of each of our modules that it imports, however indirectly."""
    path = PACKAGE.parent.joinpath(*module.split(".")).with_suffix(".py")
    if not (module.startswith("conflearn.") and path.is_file()):
        return ""
    source = path.read_bytes()
    imported = "".join(map(_digest, _imports(source, module.rpartition(".")[0])))
    return sha256(source + imported.encode()).hexdigest()[:12]


def _imports(source: bytes, package: str) -> Iterator[str]:
    """Each name that may be a module. A kernel sees only the imports at the top of its file."""
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            yield from (origin, *(f"{origin}.{alias.name}" for alias in node.names))
