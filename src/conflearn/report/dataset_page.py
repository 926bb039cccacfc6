"""One dataset's report. It waits for no other dataset, and no simulated cohort."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from conflearn.analyses.words import FITTED
from conflearn.config import Config
from conflearn.fitting.comparison import DECISIVE
from conflearn.plots.catalogue import OWN_POWER
from conflearn.report.contrast_findings import ContrastFindings
from conflearn.report.group_findings import GroupFindings
from conflearn.report.group_wording import Row
from conflearn.report.methods import methods
from conflearn.report.pages import Section, write_page
from conflearn.report.provenance import input_files, provenance
from conflearn.stats import ALPHA
from conflearn.wording import fixed, number, p_stated

MAIN_TESTS = (
    *("estimate.correlation", "confidence.correlation", "confidence.beyond_first_order"),
    *("confidence.beyond_hits", "choice.agreement"),
    *("stimulus_rt.slope", "reports.informedness", "reports.informedness_by_latency"),
    *("streak.subjects.confidence.difference", "bandit.stay", "bandit.agreement"),
    *("bandit.accuracy", "bandit.confidence.lead"),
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
    warnings = [row["text"] for row in tables["reading"] if row["kind"] == "warning"]
    warnings += [row["warning"] for row in tables["quality_warnings"]]
    fitted = (tables["least_squares"], group_fit.tables["comparison"] if group_fit else ())
    paragraphs, references = methods(descriptor, config, tables, group_fit.tables if group_fit else None)
    group = GroupFindings(group_fit) if group_fit else None
    summary = {row["item"]: row["value"] for row in tables["quality_summary"]}
    observer = summary["Observer"].partition(", ")[0]
    write_page(
        path,
        "dataset.html.j2",
        section=section,
        descriptor=descriptor,
        tables=tables,
        group=group,
        observer=observer,
        models=list(dict.fromkeys([observer, *(row["model"] for rows in fitted for row in rows)])),
        summary=summary,
        warnings=warnings,
        main=[tests[name] for name in MAIN_TESTS if name in tests and tests[name]["p"] is not None],
        contrasts=ContrastFindings(tables["contrasts"], descriptor, group.findings if group else ()),
        decisive=DECISIVE,
        words=FITTED,
        own_power=OWN_POWER if has_plan else None,
        real_results={} if descriptor.simulate else real_results(tables["power"], tests),
        has_regressors=has_regressors,
        methods=paragraphs,
        references=references,
        provenance=provenance(config, input_files([descriptor])),
    )


def real_results(rates: Sequence[Row], tests: Mapping[str, Row]) -> dict[str, str]:
    """By the label of each rate of power, what that test gave in the study itself."""
    results = {}
    for rate in rates:
        # The power of a permutation test is that of the t-test of its excess over chance.
        seen = tests.get(f"{rate['test']}.excess") or tests.get(rate["test"])
        if rate["factor"] is None and seen and seen["t"] is not None:
            is_opposite = seen["p"] < ALPHA and seen["t"] * rate["sign"] < 0
            against = ", against the expected direction" if is_opposite else ""
            result = f"t({number(seen['df'])}) = {fixed(seen['t'])}, {p_stated(seen['p'])}"
            results[rate["label"]] = f"This sample gave {result}{against}."
    return results
