"""One dataset's report. It waits for no other dataset, and no simulated cohort."""

from collections.abc import Sequence
from pathlib import Path

from conflearn.analyses.main_measures import main_measures
from conflearn.analyses.words import FITTED
from conflearn.config import Config
from conflearn.plots.catalogue import OWN_POWER
from conflearn.report.group_findings import GroupFindings
from conflearn.report.methods import methods
from conflearn.report.pages import Section, write_page
from conflearn.report.provenance import input_files, provenance
from conflearn.stats import ALPHA

MOST_SAID = 8  # contrasts, in the summary
MAIN_TESTS = (
    *("estimate.correlation", "confidence.correlation", "confidence.beyond_first_order"),
    *("confidence.beyond_hits", "choice.agreement"),
    *("stimulus_rt.slope", "reports.informedness", "streak.subjects.confidence.difference"),
    *("bandit.stay", "bandit.agreement", "bandit.accuracy", "bandit.confidence.lead"),
)


def write_dataset_report(
    path: Path,
    section: Section,
    config: Config,
    has_plan: bool,
    has_regressors: bool,
    group_fit: Section | None = None,
) -> None:
    descriptor, tables = section.descriptor, section.tables
    assert descriptor
    tests = {row["test"]: row for row in tables["statistics"]}
    contrasted = list(dict.fromkeys(row["test"] for row in tables["contrasts"]))
    warnings = [row["text"] for row in tables["reading"] if row["kind"] == "warning"]
    warnings += [row["warning"] for row in tables["quality_warnings"]]
    fitted = (tables["least_squares"], group_fit.tables["comparison"] if group_fit else ())
    paragraphs, references = methods(descriptor, config, tables, group_fit.tables if group_fit else None)
    group, measures = GroupFindings(group_fit) if group_fit else None, main_measures(contrasted, descriptor)
    of_leaders = _of_leaders([row for row in tables["contrasts"] if row["test"] in measures], group)
    write_page(
        path,
        "dataset.html.j2",
        section=section,
        descriptor=descriptor,
        tables=tables,
        group=group,
        models=list(dict.fromkeys(row["model"] for rows in fitted for row in rows)),
        summary={row["item"]: row["value"] for row in tables["quality_summary"]},
        warnings=warnings,
        main=[tests[name] for name in MAIN_TESTS if name in tests and tests[name]["p"] is not None],
        main_measures=measures,
        of_leaders=of_leaders,
        leading_contrasts=_leading_contrasts(of_leaders, bool(descriptor.contrasts)),
        words=FITTED,
        own_power=OWN_POWER if has_plan else None,
        has_regressors=has_regressors,
        methods=paragraphs,
        references=references,
        provenance=provenance(config, input_files([descriptor])),
    )


def _of_leaders(contrasts: Sequence[dict], group: GroupFindings | None) -> list[dict]:
    """Those that could be tested, but for the parameters of a learner that does not lead."""
    rows = [row for row in contrasts if row["p"] is not None]
    if not group:
        return rows
    leaders = tuple(f"fit.{finding.model}." for finding in group.findings if finding.explains)
    return [row for row in rows if row["test"].startswith(leaders) or not row["test"].startswith("fit.")]


def _leading_contrasts(rows: Sequence[dict], are_planned: bool) -> list[dict]:
    """Planned contrasts and interactions are said whatever their outcome; others, if they are significant."""
    found = [row for row in rows if row["p_adjusted"] < ALPHA]
    said = [row for row in rows if are_planned or ":" in row["factor"] or row in found]
    return said if len(said) <= MOST_SAID else found[:MOST_SAID]
