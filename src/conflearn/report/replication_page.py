"""The replication as an article: conclusions, findings, figures and every claim."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.papers.claims import STATED
from conflearn.papers.paper import Paper
from conflearn.papers.registry import PAPERS
from conflearn.papers.roles import NOT_IDEAL
from conflearn.plots.stems import panel_stem
from conflearn.report.catalogue import FIGURES, PAPER_FIGURES
from conflearn.report.claim_records import FIRM, MODEL_ANSWERS, OTHER_ANSWERS, ClaimRecord, claim_records
from conflearn.report.conclusions import abstract, conclusions
from conflearn.report.judgement import REPRODUCED
from conflearn.report.model_rules import CENTRAL, USUALLY, uses_interval
from conflearn.report.pages import Section, write_page
from conflearn.report.provenance import input_files, provenance
from conflearn.report.verdicts import Answers


class Redrawn(NamedTuple):
    """One of a paper's figures, from the best data at hand."""

    path: Path
    section: Section
    claims: list[ClaimRecord]  # those that it shows


def write_report(
    path: Path, given: Answers, sections: Mapping[str, Section], absent: Sequence[Descriptor], config: Config
) -> None:
    datasets = [section for name, section in sections.items() if section.descriptor and "/" not in name]
    descriptors = [each.descriptor for each in datasets if each.descriptor]
    claims = claim_records(given, {each.name: each.heading for each in descriptors})
    learners = sections.get("overview/learners")
    without_subjects = [sections["simulations"], *filter(None, [learners])]
    papers = [_paper(paper, claims, datasets, without_subjects) for paper in PAPERS.values()]
    figures = [figure for paper in papers for figure in paper["figures"]]
    parts = [part for paper in papers for each in paper["conclusions"] for part in each.parts]
    write_page(
        path,
        "report.html.j2",
        claims=claims,
        own=[claim for claim in claims if PAPERS[claim.printed.paper].is_subject],
        papers=papers,
        abstract=abstract(parts),
        shown={figure.path for figure in figures},
        figure_of={claim.id: figure for figure in figures for claim in figure.claims},
        titles={name: entry.title for name, entry in FIGURES.items()},
        tally={row["test"]: int(row["value"]) for row in sections["overview"].tables["statistics"]},
        model_answers=MODEL_ANSWERS,
        other_answers=OTHER_ANSWERS,
        usually=USUALLY,
        central=CENTRAL,
        interval_claims=sum(uses_interval(claim.printed) for claim in claims),
        sections=sections,
        learners=learners,
        comparisons=[
            row | {"dataset": each.name}
            for each in descriptors
            if (folder := f"{each.name}/group_fit") in sections
            for row in sections[folder].tables["comparison"]
        ],
        prior_count=_changed_by("a prior count of 0", claims),
        datasets=sorted(datasets, key=lambda each: bool(each.descriptor and each.descriptor.simulated)),
        headings={each.name: each.heading for each in descriptors},
        absent=absent,
        config=config,
        provenance=provenance(config, input_files(descriptors)),
    )


def _paper(
    paper: Paper, every_claim: list[ClaimRecord], datasets: list[Section], others: list[Section]
) -> dict[str, Any]:
    claims, figures = [claim for claim in every_claim if claim.printed.paper == paper.name], []
    for name, entry in PAPER_FIGURES[paper.name].items():
        if source := _source(paper, name, entry.any_people, datasets, others):
            figures.append(
                Redrawn(source.figures[name], source, [c for c in claims if _shows(source, name, c)])
            )
    people = [claim for claim in claims if claim.printed.basis == "human"]
    return {
        "about": paper,
        "claims": claims,
        "figures": figures,
        "conclusions": conclusions(paper, claims),
        "models": Counter(claim.answer for claim in claims if claim.printed.basis == "model"),
        "people": Counter(claim.answer for claim in people),
        "others": Counter(claim.other_answer for claim in people),
    }


def _changed_by(reading: str, claims: Sequence[ClaimRecord]) -> dict[str, list[ClaimRecord]]:
    """The claims about models that this reading mends, and those that it breaks."""
    mended, broken = [], []
    for claim in (each for each in claims if each.printed.basis == "model"):
        for other in (each for each in claim.readings if each["reading"] == reading):
            was, now = claim.row["verdict"] == REPRODUCED, other["verdict"] == REPRODUCED
            if (now and not was) or (other["answer"] == FIRM and claim.answer != FIRM):
                mended.append(claim)
            elif was and not now:
                broken.append(claim)
    return {"mended": mended, "broken": broken}


def _shows(source: Section, figure: str, claim: ClaimRecord) -> bool:
    """Is the claim's panel drawn and, if it is of people, from the data and the observer that judged it?"""
    if claim.printed.figure != figure:
        return False
    panel = source.figures[figure].with_name(f"{panel_stem(figure, claim.panel)}.tsv")
    if claim.panel and FIGURES[figure].letters and not panel.exists():
        return False
    about = source.descriptor
    if not about or about.simulated:
        return True
    # Figures are of everyone, with the dataset's own observer. Verdicts are not always.
    if about.healthy or about.observer.given().keys() & NOT_IDEAL:
        return False
    return claim.row["dataset"] == about.name or any(
        other.row["dataset"] == about.name and other.row["setting"] == STATED for other in claim.others
    )


def _source(
    paper: Paper, figure: str, any_people: bool, datasets: list[Section], others: list[Section]
) -> Section | None:
    """The original data; else, where the figure means the same, the fullest people's; else simulation."""
    described = [(each, each.descriptor) for each in datasets if each.descriptor and figure in each.figures]
    own = {about.source: each for each, about in described if about.role == paper.roles[0].name}
    people = [each for each, about in described if any_people and not about.simulated]
    fullest = max(
        people, key=lambda each: len(list(each.figures[figure].parent.glob(f"{figure}?.tsv"))), default=None
    )
    alone = next((each for each in others if figure in each.figures), None)
    return own.get("original") or fullest or own.get("simulated") or alone
