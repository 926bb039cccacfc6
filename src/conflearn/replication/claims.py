"""The published claims, read from claims.tsv. Numbers stay as printed, since their rounding matters."""

import csv
import operator
import re
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

import numpy as np

from conflearn.stats.group import two_tailed

_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}


@dataclass(frozen=True)
class Term:
    """A test and what is expected of it, written test:+, test:-, test:0, test:>0.9 or test:2..5."""

    test: str
    expected: str

    @property
    def sign(self) -> int:
        return {"+": 1, "-": -1}.get(self.expected, 0)

    @property
    def limits(self) -> list[tuple[str, float]]:
        if ".." in self.expected:
            return list(zip((">=", "<="), map(float, self.expected.split("..")), strict=True))
        return [(relation, float(limit)) for relation, limit in re.findall(r"([<>]=?)(.+)", self.expected)]

    def holds(self, values: np.ndarray | float) -> np.ndarray:
        return np.all([_COMPARISONS[relation](values, limit) for relation, limit in self.limits], axis=0)


def _terms(text: str) -> list[Term]:
    return [Term(*term.partition(":")[::2]) for term in text.split()]


@dataclass(frozen=True)
class Claim:
    id: str
    where: str
    role: str  # of the study that it is about
    basis: str
    kind: str
    claim: str
    value: str
    sem: str
    t: str
    df: str
    p: str
    tests: str
    comparison: str  # for no effect, the matching positive effect; for a criterion, its sign alone
    readings: str  # tests that read the Methods another way; reported, never judged
    guess: str  # what the paper leaves open
    cause: str  # what is known of why it misses; shown only while it does

    @property
    def terms(self) -> list[Term]:
        return _terms(self.tests)

    @property
    def comparison_terms(self) -> list[Term]:
        return _terms(self.comparison)

    @property
    def measure(self) -> str:
        """The column of statistics.tsv that is set beside the published number."""
        return "t" if self.t or (not self.value and self.kind in ("effect", "no effect")) else "value"

    @property
    def printed(self) -> str:
        return self.t or self.value


def load_claims() -> list[Claim]:
    with Path(__file__).with_name("claims.tsv").open(encoding="utf-8", newline="") as file:
        return [Claim(**row) for row in csv.DictReader(file, delimiter="\t")]


def rounding(printed: str) -> float:
    """Half a unit of the last printed digit."""
    return 0.5 * 10.0 ** int(Decimal(printed).as_tuple().exponent)


def p_mismatch(claim: Claim) -> str:
    """A note, if no t that rounds to the printed one gives the printed p."""
    if not (claim.t and claim.df and claim.p):
        return ""
    t, slack = abs(float(claim.t)), rounding(claim.t)
    least, p, most = two_tailed(np.array([t + slack, t, max(t - slack, 0)]), float(claim.df)) / (
        2 if "one-tailed" in claim.claim else 1
    )
    printed = claim.p.lstrip("<>")
    low, high = {"<": (0, float(printed)), ">": (float(printed), 1)}.get(claim.p[0]) or (
        float(printed) - rounding(printed),
        float(printed) + rounding(printed),
    )
    return (
        ""
        if least <= high and most >= low
        else f"The printed p is {claim.p}, but t({claim.df}) = {claim.t} gives {p:.2g}."
    )
