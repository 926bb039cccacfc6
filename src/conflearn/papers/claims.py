"""The published claims, and their other readings. Numbers stay as printed, since their rounding matters.

The Snakefile reads this, so it imports no more than NumPy.
"""

import csv
import operator
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

import numpy as np

from conflearn.papers.paper import Paper
from conflearn.papers.registry import PAPERS, ROLES
from conflearn.stats import ALPHA

_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
STATED = "stated"  # the setting that gives the verdict


@dataclass(frozen=True)
class Term:
    """A test and what is expected of it, written test:+, test:-, test:0, test:>0.9 or test:2..5."""

    test: str
    expected: str

    @property
    def sign(self) -> int:
        return {"+": 1, "-": -1}.get(self.expected, 0)

    @property
    def is_null(self) -> bool:
        return self.expected == "0"

    @property
    def limits(self) -> list[tuple[str, float]]:
        if ".." in self.expected:
            return list(zip((">=", "<="), map(float, self.expected.split("..")), strict=True))
        return [(relation, float(limit)) for relation, limit in re.findall(r"([<>]=?)(.+)", self.expected)]

    def holds(self, values: np.ndarray | float) -> np.ndarray:
        return np.all([_COMPARISONS[relation](values, limit) for relation, limit in self.limits], axis=0)


def terms_of(text: str) -> list[Term]:
    return [Term(*term.partition(":")[::2]) for term in text.split()]


@dataclass(frozen=True)
class Claim:
    paper: str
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
    n: str  # of subjects, if not the role's
    quartiles: str  # of a published median
    tests: str
    comparison: str  # for no effect, the matching positive test or claim; for a criterion, its sign alone
    stand_ins: str  # tests for other people's data, if not its own; of several, split by |, the first at hand
    needs: str  # "changes" if a task without them could run its tests, but with another meaning
    figure: str  # that it goes under in the report
    headline: str  # a short label, if its power and robustness are studied
    choices: str  # of p_change, metric and window, those that bear on its robustness
    guess: str  # what the paper leaves open
    cause: str  # what is known of why it misses, or is fragile; shown only then
    quantity: str = ""  # what a criterion's number is, in words; split by | for each test, then comparison
    controls: str = ""  # the effect that it is a control for, as test:+ or test:-
    conceptual: str = ""  # "1" if its test means the same for another kind of outcome than its study's

    @property
    def terms(self) -> list[Term]:
        return terms_of(self.tests)

    @property
    def comparison_terms(self) -> list[Term]:
        return terms_of(self.comparison)

    def quantity_of(self, test: str) -> str:
        """The last that is given serves for any further test."""
        tests = list(dict.fromkeys(term.test for term in (*self.terms, *self.comparison_terms)))
        return (self.quantity or "measure").split("|")[: tests.index(test) + 1][-1]

    @property
    def named_tests(self) -> set[str]:
        terms = terms_of(f"{self.tests} {self.comparison} {self.controls} {self.stand_ins.replace('|', ' ')}")
        return {term.test for term in terms}

    @property
    def measure(self) -> str:
        """The column of statistics.tsv that is set beside the published number."""
        return "t" if self.t or (not self.value and self.kind in ("effect", "no effect")) else "value"

    @property
    def printed(self) -> str:
        return self.t or self.value

    @property
    def is_reanalysis(self) -> bool:
        return self.role in ROLES and bool(ROLES[self.role].reanalyses)

    @property
    def is_correlation(self) -> bool:
        return self.kind == "effect" and bool(self.value) and not (self.sem or self.t)

    @property
    def subjects(self) -> int:
        return int(self.n or ROLES[self.role].subjects)

    @property
    def implied_t(self) -> float:
        """The printed t, or else what the other printed numbers imply; NaN if they give only a bound."""
        if self.t or self.sem:
            return float(self.t) if self.t else float(self.value) / float(self.sem)
        if self.df and self.p and self.p[0] not in "<>":
            from scipy.special import stdtrit

            return self.terms[0].sign * -stdtrit(int(self.df), float(self.p) / 2) or np.nan
        return np.nan

    @property
    def interval(self) -> tuple[float, float]:
        """The published value's 95% interval; NaN if the printed numbers give none."""
        from scipy.special import stdtrit

        if not (self.value and (self.sem or float(self.t or 0))):
            return np.nan, np.nan
        error = float(self.sem) if self.sem else abs(float(self.value) / float(self.t))
        margin = stdtrit(int(self.df or self.subjects - 1), 1 - ALPHA / 2) * error
        return float(self.value) - margin, float(self.value) + margin

    @property
    def d_per_t(self) -> float:
        groups = 2 if ROLES[self.role].pair else 1
        return groups / np.sqrt(self.subjects)

    @property
    def effect_size(self) -> float:
        return float(self.value) if self.is_correlation else self.implied_t * self.d_per_t

    @property
    def is_trend(self) -> bool:
        """An effect that was published without reaching significance."""
        return (
            self.kind == "effect" and bool(self.p) and self.p[0] != "<" and float(self.p.lstrip(">")) > ALPHA
        )


@dataclass(frozen=True)
class Reading:
    """Another reasonable way to read a claim: under other settings, or with other tests."""

    id: str
    reading: str
    setting: str
    tests: str
    comparison: str

    def of(self, claim: Claim) -> Claim:
        if not self.tests:
            return claim
        return replace(claim, tests=self.tests, comparison=self.comparison or claim.comparison, stand_ins="")


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def load_claims() -> list[Claim]:
    return [
        Claim(name, **row) for name, paper in PAPERS.items() for row in _rows(paper.folder / "claims.tsv")
    ]


def load_readings() -> list[Reading]:
    paths = [paper.folder / "readings.tsv" for paper in PAPERS.values()]
    return [Reading(**row) for path in paths if path.exists() for row in _rows(path)]


@dataclass(frozen=True)
class Conclusion:
    words: str
    claims: list[str]  # patterns for the ids of all the claims behind it
    parts: dict[str, str]  # the claim that answers each part, and that part as a plain clause


def load_conclusions(paper: Paper) -> list[Conclusion]:
    """The file has one row a part. A conclusion's first row gives its words and its claims."""
    path, found = paper.folder / "conclusions.tsv", []
    for row in _rows(path) if path.exists() else ():
        if row["conclusion"]:
            found.append(Conclusion(row["conclusion"], row["claims"].split(), {}))
        found[-1].parts[row["claim"]] = row["part"]
    return found


def named_tests(claims: Iterable[Claim]) -> dict[str, set[str]]:
    """The tests that these claims and their readings name, under each setting that they are read with."""
    by_id, wanted = {claim.id: claim for claim in claims}, {}
    wanted[STATED] = {test for claim in by_id.values() for test in claim.named_tests}
    for reading in (reading for reading in load_readings() if reading.id in by_id):
        wanted.setdefault(reading.setting or STATED, set()).update(reading.of(by_id[reading.id]).named_tests)
    return wanted


def model_tests(role: str) -> dict[str, set[str]]:
    """Those that this role's claims about models name, by setting."""
    return named_tests(claim for claim in load_claims() if claim.basis == "model" and claim.role == role)


def human_tests() -> dict[str, set[str]]:
    """Those that any dataset of people may be asked for, by setting."""
    return named_tests(claim for claim in load_claims() if claim.basis == "human" and not claim.is_reanalysis)


def simulation_settings() -> list[str]:
    """The other settings under which the simulations of models alone are read."""
    return sorted(named_tests(claim for claim in load_claims() if claim.role not in ROLES).keys() - {STATED})


def rounding(printed: str) -> float:
    """Half a unit of the last printed digit."""
    return 0.5 * 10.0 ** int(Decimal(printed).as_tuple().exponent)
