"""The manual's counts are those of the results."""

import re

import pytest
from projects import ROOT
from studies import built_in

from conflearn.report.protocol_page import testable_claims as claims_of
from conflearn.tables import read_table


def row_of(page, label):
    """The numbers in a table's row."""
    text = (ROOT / page).read_text()
    (cells, *_) = re.findall(rf"^\| {re.escape(label)} \|(.*)", text, re.MULTILINE)
    return [int(number) for number in re.findall(r"(?<= )(\d+)%? \|", cells)]


@pytest.fixture(scope="module")
def claims(built, shared):
    shared("data")  # the manual's counts need the public datasets
    table = read_table(built / "replication.tsv")
    table = table[table.id.str.match("m15|h19")]
    is_fragile = (table.verdict == "reproduced") & (table.holds_in < 0.8)
    is_unspecific = (table.independent == "supported") & (table.specific == 0)
    return table.assign(
        verdict=table.verdict.mask(is_fragile, "fragile"),
        independent=table.independent.mask(is_unspecific, "unspecific"),
    )


def counts(claims):
    models, people = claims.verdict[claims.basis == "model"], claims.independent[claims.basis == "human"]
    answers = ("supported", "unspecific", "mixed", "inconclusive", "contradicted", "no data")
    return (
        [sum(models == word) for word in ("reproduced", "fragile", "same direction", "not reproduced")],
        [sum(people == word) for word in answers],
    )


def test_the_readmes_headlines(claims):
    models, (supported, unspecific, *others, no_data) = counts(claims)
    answered = supported + unspecific + sum(others)
    bullets = re.findall(r"^- \*\*What .*", (ROOT / "README.md").read_text(), re.MULTILINE)
    quoted = [int(number) for number in re.findall(r"\b\d{1,3}\b", " ".join(bullets))]
    conceptual = sum(claims.conceptual == 1)
    people = [answered + no_data, answered, supported + unspecific, unspecific, *others, conceptual, no_data]
    assert quoted[:-1] == [sum(models), *models, *people]


def test_the_claims_that_each_task_would_answer(claims, built):
    lacking, answered = set(claims.id[claims.independent == "no data"]), set()
    for name in ("sim2019", "sim2019_control", "sim2015", "sim2015_control"):
        descriptor, statistics = built_in(name), read_table(built / name / "statistics.tsv")
        alone = {claim.id for claim in claims_of(descriptor, statistics, None)}
        assert row_of("docs/experiment.md", f"`{name}`") == [len(alone & lacking)]
        control = descriptor.control and built_in(descriptor.control)
        answered |= {claim.id for claim in claims_of(descriptor, statistics, control)} & lacking
    assert f"{len(answered)} of the {len(lacking)} claims" in (ROOT / "docs/experiment.md").read_text()
    assert f"would answer {len(answered)} of them" in (ROOT / "README.md").read_text()
