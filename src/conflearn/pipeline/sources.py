"""The source files behind a rule. Their content is one of its parameters, so an edit reruns it."""

import ast
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path

import grimp

from conflearn.bundle import BUNDLE, PACKAGE
from conflearn.papers.registry import STEP_MODULES
from conflearn.plugins import BUILT_IN_LEARNERS

# Modules that import others by looking in a folder, which no import statement shows.
DISCOVERS = {
    "conflearn.analyses.registry": "conflearn.analyses.**",
    "conflearn.responses.registry": "conflearn.responses.models.*",
    "conflearn.papers.simulations": "conflearn.papers.*.simulations.**",
    "conflearn.papers.own_analyses": "conflearn.papers.*.analyses",
    "conflearn.report.catalogue": "conflearn.papers.*.figures",
}
# Files that a module reads, and that count as its source.
TEMPLATES = [path for path in BUNDLE.glob("workflow/report/[!.]*") if path.suffix != ".rst"]
READS = {
    "conflearn.plots.assembly": [PACKAGE / "plots/conflearn.mplstyle"],
    "conflearn.report.pages": TEMPLATES,
    "conflearn.experiment.site": [
        path for path in BUNDLE.glob("workflow/experiment/[!.]*") if path.is_file()
    ],
    "conflearn.experiment.wording": [PACKAGE / "experiment/wording.yaml"],
    "conflearn.papers.procedures": list(PACKAGE.glob("papers/*/procedures.yaml")),
}
LEARNER_MODULES = {name: f"conflearn.models.learners.{name}" for name in BUILT_IN_LEARNERS}


@cache
def code_fingerprint(script: str, *modules: str) -> str:
    """Of a script and all that it imports, with any modules that it loads by name."""
    return fingerprint(map(Path, sorted({*script_sources(script), *module_sources(modules)})))


def fingerprint(paths: Iterable[Path]) -> str:
    """By content, whatever the dates, and wherever the checkout lies."""
    return sha256(b"".join(sorted(map(_digest, paths)))).hexdigest()


def script_sources(script: str) -> list[str]:
    path, named = BUNDLE / f"workflow/scripts/{script}.py", []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            named += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            members = [f"{node.module}.{alias.name}" for alias in node.names]
            named += [member if member in _graph().modules else str(node.module) for member in members]
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "step":
            named.append(STEP_MODULES[ast.literal_eval(node.args[0])])
    return [str(path), *module_sources(_graph().modules.intersection(named))]


def module_sources(modules: Iterable[str]) -> list[str]:
    used = {name for module in modules for name in (module, *_graph().find_upstream_modules(module))}
    return sorted(str(path) for module in used for path in (_path(module), *READS.get(module, ())))


@cache
def _digest(path: Path) -> bytes:
    return sha256(path.name.encode() + path.read_bytes()).digest()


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
