"""One self-contained page of verdicts, figures and datasets."""

import base64
import platform
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from conflearn.bundle import BUNDLE
from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.files import checksum
from conflearn.papers.claims import load_claims
from conflearn.papers.paper import Paper
from conflearn.papers.registry import PAPERS
from conflearn.report.catalogue import FIGURES, PAPER_FIGURES
from conflearn.report.judgement import VERDICTS
from conflearn.report.model_rules import CENTRAL, USUALLY, uses_interval
from conflearn.report.verdicts import Answers
from conflearn.tables import read_table

LIBRARIES = ("conflearn", "snakemake", "numpy", "scipy", "numba", "pandas", "statsmodels", "matplotlib")
SHOWN_TABLES = (
    "quality_summary",
    "quality_warnings",
    "exclusion",
    "coverage",
    "power",
    "mixed_effects",
    "prior_count",
    "passing",
    "learner_tests",
    "learner_comparison",
)


@dataclass
class Section:
    """A folder of results."""

    folder: Path
    figures: dict[str, Path]
    descriptor: Descriptor | None = None
    tables: dict[str, list[dict]] = field(init=False)

    def __post_init__(self) -> None:
        paths = {name: self.folder / f"tables/{name}.tsv" for name in SHOWN_TABLES} | {
            name: self.folder / f"{name}.tsv" for name in ("statistics", "comparison", "reading")
        }
        self.tables = {
            name: _records(read_table(path)) if path.exists() else [] for name, path in paths.items()
        }


def write_report(
    path: Path,
    answers: Answers,
    sections: dict[str, Section],
    absent: Sequence[Descriptor],
    inputs: Sequence[Path],
    config: Config,
) -> None:
    claims, verdicts = load_claims(), answers.verdicts
    behind = {"readings": _records(answers.readings), "others": _records(answers.independent)}
    rows = [
        row
        | {"printed": claim}
        | {key: [r for r in own if r["id"] == claim.id] for key, own in behind.items()}
        for row, claim in zip(_records(verdicts), claims, strict=True)
    ]
    datasets = [section for name, section in sections.items() if section.descriptor and "/" not in name]
    learners = sections.get("overview/learners")
    others = sections["simulations"].figures | (learners.figures if learners else {})
    papers = [_paper(paper, rows, datasets, others) for paper in PAPERS.values()]
    counts = pd.crosstab(verdicts["basis"], verdicts["verdict"]).reindex(columns=list(VERDICTS), fill_value=0)
    environment = Environment(
        loader=FileSystemLoader(BUNDLE / "workflow/report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"embed": _embed, "number": _number, "p_value": _p_value}
    page = environment.get_template("report.html.j2").render(
        counts=counts.to_dict("index"),
        totals=counts.sum().to_dict(),
        claims=rows,
        tally={row["test"]: int(row["value"]) for row in sections["overview"].tables["statistics"]},
        usually=USUALLY,
        interval_claims=sum(map(uses_interval, claims)),
        chance=1 - CENTRAL,
        papers=papers,
        shown={figure["path"] for paper in papers for figure in paper["figures"]},
        catalogue=FIGURES,
        learners=learners,
        sections=sections,
        datasets=sorted(
            datasets, key=lambda section: bool(section.descriptor and section.descriptor.simulated)
        ),
        absent=absent,
        versions={"Python": platform.python_version()} | {name: _version(name) for name in LIBRARIES},
        checksums={_short(each): checksum(each) for each in inputs},
        config=config,
        config_text=yaml.safe_dump(
            config.model_dump(mode="json", exclude={"mirror", "require_all"}),
            sort_keys=False,
            default_flow_style=None,
        ),
    )
    path.write_text(page, encoding="utf-8")


def _paper(
    paper: Paper, rows: list[dict], datasets: list[Section], others: dict[str, Path]
) -> dict[str, Any]:
    """Figures come from the original data; else, where they can, from other people; else from simulation."""
    claims, entries = [row for row in rows if row["printed"].paper == paper.name], PAPER_FIGURES[paper.name]
    described = [(section.descriptor, section.figures) for section in datasets if section.descriptor]
    own = {
        descriptor.source: figures
        for descriptor, figures in described
        if descriptor.role == paper.roles[0].name
    }
    open_to_all = {name for name, entry in entries.items() if entry.any_people}
    people = (
        figures
        for descriptor, figures in described
        if not descriptor.simulated and open_to_all <= figures.keys()
    )
    borrowed = {name: path for name, path in next(people, {}).items() if name in open_to_all}
    paths = others | own.get("simulated", {}) | borrowed | own.get("original", {})
    shown = [name for name in entries if name in paths]
    return {
        "name": paper.name,
        "title": paper.title,
        "doi": paper.doi,
        "url": paper.url,
        "figures": [
            {
                "name": name,
                "path": paths[name],
                "claims": [row for row in claims if row["printed"].figure == name],
            }
            for name in shown
        ],
        "claims": [row for row in claims if row["printed"].figure not in shown],
    }


def _records(table: pd.DataFrame) -> list[dict]:
    return table.astype(object).where(table.notna(), None).to_dict("records")


def _embed(path: Path) -> str:
    return "data:image/png;base64," + base64.b64encode(path.read_bytes()).decode()


def _number(value: float | None, digits: int = 3) -> str:
    if value is None:
        return ""
    return re.sub(r"^-", "−", f"{value:.0f}" if abs(value) >= 10**digits else f"{value:.{digits}g}")


def _p_value(p: float | None) -> str:
    return "< 1e-300" if p is not None and p < 1e-300 else _number(p)


def _short(path: Path) -> str:
    return (path.relative_to(BUNDLE) if path.is_relative_to(BUNDLE) else path).as_posix()


def _version(name: str) -> str:
    try:
        return version(name)
    except PackageNotFoundError:  # a checkout can be run without being installed
        return "not installed"
