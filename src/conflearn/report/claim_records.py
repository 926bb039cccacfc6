"""All that the replication's page says of one claim. Its words and its numbers come from the same row."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isnan
from typing import Any, NamedTuple

from conflearn.papers.claims import Claim, load_claims
from conflearn.report.independent import CONTRADICTED, INCONCLUSIVE, MIXED, NO_DATA, SUPPORTED
from conflearn.report.judgement import NEEDS_DATA, NOT_REPRODUCED, REPRODUCED, SAME_DIRECTION
from conflearn.report.model_rules import USUALLY
from conflearn.report.printed_p import p_mismatch
from conflearn.report.reasons import reason
from conflearn.report.verdicts import Answers
from conflearn.stats.effect_sizes import d_interval, r_interval
from conflearn.tables import records
from conflearn.wording import fixed, number, p_stated, percent

Row = Mapping[str, Any]
FIRM, FRAGILE = "reproduced firmly", "reproduced but fragile"
UNSPECIFIC = "supported but not specific"
MODEL_ANSWERS = (FIRM, FRAGILE, REPRODUCED, SAME_DIRECTION, NOT_REPRODUCED, NEEDS_DATA)
OTHER_ANSWERS = (SUPPORTED, UNSPECIFIC, MIXED, INCONCLUSIVE, CONTRADICTED, NO_DATA)


class Size(NamedTuple):
    """An effect size with its 95% interval."""

    measure: str  # "d" or "r"
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.measure} = {fixed(self.value)} ({fixed(self.low)} to {fixed(self.high)})"

    def turned(self, sign: int) -> "Size":
        """So that the published direction is positive."""
        return self if sign >= 0 else Size(self.measure, -self.value, -self.high, -self.low)


class Effect(NamedTuple):
    """One line of a figure of effects."""

    sample: str
    size: Size
    outcome: str


class Other(NamedTuple):
    """A claim's test in other people."""

    row: Row  # of independent.tsv

    @property
    def sample(self) -> str:
        return self.row["sample"]

    @property
    def outcome(self) -> str:
        return self.row["outcome"]

    @property
    def answer(self) -> str:
        return UNSPECIFIC if self.row["specific"] == 0 else self.outcome

    @property
    def excuse(self) -> str:
        """Why a significant result against the paper is inconclusive."""
        row = self.row
        if row["theory_low"] is not None and row["theory_low"] <= row["t"] <= row["theory_high"]:
            return "simulated groups who follow the paper's theory give such results too"
        return "it lies inside the published interval"

    @property
    def size(self) -> Size:
        return Size(*(self.row[f"effect_{name}"] for name in ("measure", "size", "low", "high")))

    @property
    def result(self) -> str:
        row = self.row
        published = {1: "a positive effect", -1: "a negative effect", 0: "no effect"}[row["published_sign"]]
        test = f"t({number(row['df'])}) = {fixed(row['t'])}, {p_stated(row['p'])}"
        return f"{self.sample}: {self.size}, {test}, where the paper found {published}."

    @property
    def sentence(self) -> str:
        row = self.row
        simulated = ""
        if row["expected"] is not None:
            lacking = (
                "" if row["without"] is None else f", and {percent(row['without'])} if they lack the effect"
            )
            simulated = (
                f"Simulated groups on this design give the published outcome {percent(row['expected'])} of "
                f"the time if they follow the theory{lacking}."
            )
        return " ".join(filter(None, [self.result, row["note"], simulated]))


@dataclass(frozen=True)
class ClaimRecord:
    printed: Claim
    row: Row  # of replication.tsv
    others: Sequence[Other]
    readings: Sequence[Row]  # but for the stated one
    dataset: str  # the title of the one that gave the verdict

    @property
    def id(self) -> str:
        return self.printed.id

    @property
    def answer(self) -> str:
        return answer_of(self.printed, self.row)

    @property
    def other_answer(self) -> str | None:
        answer = self.row["independent"]
        return UNSPECIFIC if answer == SUPPORTED and self.row["specific"] == 0 else answer

    @property
    def reason(self) -> str:
        return reason(self.printed, self.row, self.dataset)

    @property
    def published_size(self) -> Size | None:
        claim = self.printed
        if claim.basis == "model" or isnan(claim.effect_size):
            return None
        if claim.is_correlation:
            return Size("r", claim.effect_size, *r_interval(claim.effect_size, claim.subjects))
        df = int(claim.df or claim.subjects - 1)
        return Size("d", claim.effect_size, *d_interval(claim.implied_t, df, claim.d_per_t))

    @property
    def effects(self) -> list[Effect]:
        """The published one, then those in other people. The published direction is made positive."""
        sign = self.printed.terms[0].sign
        published = [Effect("Published", self.published_size, "published")] if self.published_size else []
        others = [Effect(other.sample, other.size, other.outcome) for other in self.others]
        return [each._replace(size=each.size.turned(sign)) for each in (*published, *others)]

    @property
    def as_published(self) -> str:
        claim = self.printed
        if claim.kind in ("criterion", "bound"):
            return ""
        parts = [
            claim.value and f"{claim.value} (standard error {claim.sem})" if claim.sem else claim.value,
            claim.t and f"t({claim.df}) = {claim.t}",
            claim.p and re.sub(r"^([<>]?)", lambda found: f"p {found[1] or '='} ", claim.p),
        ]
        text = re.sub(r"(?<!e)-", "−", ", ".join(filter(None, parts)))
        implied = (
            f", which implies {self.published_size}"
            if self.published_size and not claim.is_correlation
            else ""
        )
        return f"As published: {text}{implied}." if text else ""

    @property
    def explanation(self) -> str:
        """What is known of why it misses, or is fragile."""
        if self.answer in (FIRM, REPRODUCED, NEEDS_DATA):
            return ""
        reading = self.row["explained_by"] and f"It is reproduced with {self.row['explained_by']}."
        return " ".join(filter(None, [reading, self.printed.cause]))

    @property
    def remarks(self) -> str:
        if self.answer == NEEDS_DATA:
            return self.row["note"] or ""
        return " ".join(filter(None, [self.explanation, self.printed.guess, p_mismatch(self.printed)]))

    @property
    def panel(self) -> str:
        """The letter in its place in the paper, as in "Fig 5C" or "S3 Fig B"."""
        found = re.search(r"Fig \d?([A-H])", self.printed.where)
        return found[1].lower() if found else ""


def answer_of(claim: Claim, row: Row) -> str:
    """For a row of replication.tsv or of readings.tsv."""
    if row["verdict"] != REPRODUCED or claim.basis != "model":
        return row["verdict"]
    return FRAGILE if row["holds_in"] is not None and row["holds_in"] < USUALLY else FIRM


def claim_records(answers: Answers, titles: Mapping[str, str]) -> list[ClaimRecord]:
    verdicts, readings = records(answers.verdicts), records(answers.readings)
    # A test that two observers share is said once.
    independent = records(answers.independent.drop_duplicates(["id", "dataset", "sample"]))
    found = []
    for claim, row in zip(load_claims(), verdicts, strict=True):
        others = [Other(each) for each in independent if each["id"] == claim.id]
        read = [each | {"answer": answer_of(claim, each)} for each in readings if each["id"] == claim.id]
        found.append(ClaimRecord(claim, row, others, read[1:], titles.get(row["dataset"], "")))
    return found
