"""The source files behind a rule. Snakemake reruns a job for an edited module only if it is an input."""

import ast
import os
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

import grimp

from conflearn.bundle import BUNDLE, PACKAGE
from conflearn.datasets.descriptor import Descriptor
from conflearn.plugins import USUAL_LEARNERS

# Modules that import others by looking in a folder, which no import statement shows.
DISCOVERS = {
    "conflearn.models.registry": "conflearn.models.learners.*",
    "conflearn.analyses.registry": "conflearn.analyses.**",
    "conflearn.papers.simulations": "conflearn.papers.*.simulations.**",
    "conflearn.report.catalogue": "conflearn.papers.*.figures",
}


def script_sources(script: str) -> list[str]:
    tree, named = ast.parse((BUNDLE / f"workflow/scripts/{script}.py").read_bytes()), []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            named += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            members = [f"{node.module}.{alias.name}" for alias in node.names]
            named += [each if each in _graph().modules else str(node.module) for each in members]
    return _files(_graph().modules.intersection(named))


def module_sources(module: str) -> list[str]:
    return _files([module])


def own_code(descriptor: Descriptor, ignored: Collection[str] = ()) -> list[str]:
    """The project's models/ and analyses/, if any key but those ignored may call for them."""
    keys = {
        "models": descriptor.models or (),
        "observer": [descriptor.observer.model],
        "regressors": [descriptor.regressors.model],
        "simulate": [descriptor.simulate and descriptor.simulate.account],
    }
    named = {name for key, names in keys.items() if key not in ignored for name in names}
    folders = ["models"] * bool(named - {None, *USUAL_LEARNERS}) + ["analyses"] * bool(
        descriptor.analyses and "analyses" not in ignored
    )
    return relative(path for folder in folders for path in Path(folder).glob("[!.]*.py"))


def relative(paths: Iterable[Path]) -> list[str]:
    """To the working folder where possible, so that a checkout can be moved."""
    here = f"{Path.cwd().resolve()}{os.sep}"
    return sorted(str(path).removeprefix(here) for path in paths)


def _files(modules: Iterable[str]) -> list[str]:
    return relative(
        map(_path, {used for module in modules for used in (module, *_graph().find_upstream_modules(module))})
    )


@cache
def _path(module: str) -> Path:
    base = PACKAGE.parent.joinpath(*module.split("."))
    return base / "__init__.py" if (base / "__init__.py").is_file() else base.with_suffix(".py")


@cache
def _graph() -> grimp.ImportGraph:
    graph = grimp.build_graph("conflearn", exclude_type_checking_imports=True, cache_dir=None)
    found = {module: graph.find_matching_modules(pattern) for module, pattern in DISCOVERS.items()}
    # Finding the analyses runs none of the code that calls them.
    found["conflearn.analyses.registry"] -= graph.find_downstream_modules("conflearn.analyses.registry")
    found["conflearn.papers.registry"] = {
        each for each in graph.find_children("conflearn.papers") if _path(each).name == "__init__.py"
    }
    for importer, modules in found.items():
        for module in modules - {importer}:
            graph.add_import(importer=importer, imported=module)
    return graph
