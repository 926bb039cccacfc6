"""What a paper's folder declares in its __init__.py. The Snakefile reads this, so it stays light."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Role:
    """One of a paper's studies, which a dataset can be the original of, or repeat."""

    name: str
    subjects: int  # as analysed
    cohort: str | None = None  # the built-in simulated dataset on whose design model claims are judged
    independent_changes: bool = False
    asks_estimates: bool = True
    pair: tuple[str, str] | None = None  # for claims that set a main study against its control: their roles
    outcome: str = "symbols"  # its kind
    own_observer: bool = False  # are its claims about the descriptor's observer, and not the ideal one?
    label: str = ""  # for figures that set several studies side by side
    reanalyses: str | None = None  # another study's public dataset, which the target `learners` fits again


@dataclass(frozen=True)
class Paper:
    """Beside it go claims.tsv, and any readings.tsv, conclusions.tsv, analyses.py, figures/, simulations/."""

    name: str
    title: str
    year: int
    doi: str
    roles: tuple[Role, ...]  # the main study first
    learners: tuple[str, ...]  # always fitted in its roles, on each statistic
    observer: Mapping[str, Any] = field(default_factory=dict)  # in place of the config's defaults
    settings: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # each other reading's config
    is_subject: bool = True  # False for a paper that is replicated only as a check, and counted apart
    url: str = ""  # where it has no DOI
    full_title: str = ""

    @property
    def package(self) -> str:
        return f"conflearn.papers.{self.name}"

    @property
    def folder(self) -> Path:
        return Path(__file__).with_name(self.name)
