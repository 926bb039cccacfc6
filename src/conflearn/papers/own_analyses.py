"""Tests that only one paper defines. They are run on that paper's original data alone."""

from importlib import import_module

from conflearn.analyses.declaration import Analysis
from conflearn.papers.paper import Paper


def analyses_of(paper: Paper) -> list[Analysis]:
    if not (paper.folder / "analyses.py").is_file():
        return []
    members = vars(import_module(f"{paper.package}.analyses")).values()
    return [each for each in members if isinstance(each, Analysis)]
