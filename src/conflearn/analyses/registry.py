"""Analyses by name, and by the tests and tables that they declare."""

from collections.abc import Collection, Iterable
from functools import cache

from conflearn import plugins
from conflearn.analyses.declaration import Analysis, Result, run_allowed
from conflearn.errors import InputError, did_you_mean
from conflearn.study import Study

FOLDER, ENTRY_POINTS = "analyses", "conflearn.analyses"
THEMES = (
    "quality",
    "tracking",
    "behaviour",
    "changes",
    "confidence",
    "comparison",
    "streaks",
)  # in the order of the results


@cache
def built_in_analyses() -> dict[str, Analysis]:
    found: dict[str, Analysis] = {}
    for package in (*(f"conflearn.analyses.{theme}" for theme in THEMES), "conflearn.analyses"):
        found |= plugins.built_in(Analysis, package)
    return found


def chosen(study: Study, analyses: Iterable[str | Analysis] | None = None) -> list[Analysis]:
    """By default, the built-in ones and those that the descriptor lists."""
    known = built_in_analyses()
    if isinstance(analyses, str | Analysis):
        analyses = [analyses]
    wanted = [*known, *(study.descriptor.analyses or ())] if analyses is None else list(analyses)
    if any(isinstance(each, str) and each not in known for each in wanted):
        folders = [project / FOLDER for project in study.descriptor.projects]
        known = plugins.from_outside(Analysis, folders, ENTRY_POINTS) | known
    if unknown := [name for name in wanted if not isinstance(name, Analysis) and name not in known]:
        name = unknown[0]
        raise InputError(
            f"no analysis, built in or in {FOLDER}/*.py, is called {name!r}{did_you_mean(name, known)}"
        )
    return list(dict.fromkeys(each if isinstance(each, Analysis) else known[each] for each in wanted))


def giving(study: Study, names: Collection[str]) -> list[Analysis]:
    """The analyses that declare any of these tests or tables."""
    return [
        each for each in chosen(study) if not {*each.statements(study), *each.tables(study)}.isdisjoint(names)
    ]


def run_named(study: Study, analyses: Iterable[str | Analysis] | None = None) -> Result:
    """Those of the analyses that the study allows."""
    return run_allowed(study, chosen(study, analyses))
