"""A claim and its panel give the same p, for the same people."""

import re

import pytest
from matplotlib.text import Text
from studies import built_in

from conflearn.datasets.descriptor import ObserverChoice
from conflearn.papers.claims import STATED, load_claims
from conflearn.plots import panels
from conflearn.plots.assembly import assemble, rows_of
from conflearn.report.catalogue import FIGURES
from conflearn.report.claim_records import ClaimRecord, Other
from conflearn.report.pages import Section
from conflearn.report.replication_page import _shows
from conflearn.tables import read_table, records

CLAIMS = {claim.id: claim for claim in load_claims()}
UNLABELLED = {"m15.estimate.below_identity"}  # its panel draws the line of identity, and tests the weight


def linked(built, about):
    """Each claim that a page would link to this dataset's figure, with its test in those people."""
    source = Section.of(built / about.name, [built / about.name / "figures"], about)
    for row in records(read_table(built / "independent.tsv")):
        claim = CLAIMS[row["id"]]
        if (row["dataset"], row["setting"]) == (about.name, STATED) and claim.figure in source.figures:
            record = ClaimRecord(claim, {"dataset": None}, [Other(row)], [], "")
            if _shows(source, claim.figure, record):
                yield record, row["p"]


def printed_p(folder, record):
    tests, texts = panels.Tests(read_table(folder / "statistics.tsv")), []
    for panel in (panel for row in rows_of(FIGURES[record.printed.figure].module) for panel in row):
        if record.panel in ("", panel.letter):
            table = read_table(folder / f"tables/{panel.table}.tsv")
            figure = assemble([[panel]], {panel.table: table}, tests, "").figure
            texts += [text.get_text() for text in figure.findobj(Text)]
    return re.findall(r"\bp [<=>] \.\d+", "\n".join(texts))


def test_a_claim_links_only_to_a_panel_that_prints_its_p(built, shared):
    shared("data")
    checked = set()
    for name in read_table(built / "independent.tsv").dataset.unique():
        for record, p in linked(built, built_in(name)):
            if record.id not in UNLABELLED:
                assert panels.p_text(p) in printed_p(built / name, record), (name, record.id)
                checked.add(record.id)
    assert len(checked) >= 10


@pytest.mark.parametrize("chosen", [{"model": "flat"}, {"statistic": "frequency"}, {"prior_count": 2}])
def test_a_figure_with_another_observer_than_the_verdicts_is_not_linked(built, chosen):
    about = built_in("mulders2023")
    assert list(linked(built, about))
    assert not list(linked(built, about.but(observer=ObserverChoice(**chosen))))
