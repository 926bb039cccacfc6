"""Is a claim about people true of other people? docs/verdicts.md states the rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from conflearn.datasets.descriptor import Descriptor
from conflearn.papers.claims import STATED, Claim, Term, terms_of
from conflearn.papers.paper import Role
from conflearn.papers.registry import PAPER_OF, PAPERS, ROLES, paper_of
from conflearn.papers.roles import PAPERS_RATE, WITH_PATIENTS
from conflearn.report.judgement import Evidence
from conflearn.stats import ALPHA
from conflearn.stats.effect_sizes import d_interval, r_interval
from conflearn.stats.group import two_tailed
from conflearn.wording import capitalised, fixed, number

CONTRADICTED, INCONCLUSIVE, SUPPORTED = OUTCOMES = ("contradicted", "inconclusive", "supported")
MIXED, NO_DATA = "mixed", "no data"
ANSWERS = (SUPPORTED, MIXED, INCONCLUSIVE, CONTRADICTED, NO_DATA)
COLUMNS = [
    *("id", "dataset", "observer", "value", "low", "high", "t", "df", "p"),
    *("effect_size", "published_effect_size", "outcome"),
    *("test", "n", "effect_measure", "effect_low", "effect_high", "excludes_published", "note", "source"),
    *("expected", "without", "specific", "theory_low", "theory_high", "conceptual", "published_sign"),
    *("setting", "sample"),
]
EXPECTATIONS = ["setting", "tests", "test", "expected", "without", "rival", "theory_low", "theory_high"]
CENTRAL, NOT_SPECIFIC = 0.95, 0.5  # shares of simulated groups
RIVALS = {
    "mapped": "map their confidence from their own estimate",
    "hits": "only count their recent right predictions",
    "flat": "are flat learners",
    "random": "answer at random",
}


@dataclass(frozen=True)
class People:
    """A human dataset, with its statistics under each setting."""

    descriptor: Descriptor
    under: Mapping[str, Evidence]
    control: Descriptor | None = None
    # From expectations.py, by setting, by `key_of` a claim's tests, and by each of those.
    expectations: Mapping[tuple[str, str, str], Mapping[str, Any]] = field(default_factory=dict)


def fits_role(people: People, role: Role) -> bool:
    """Do the task and the questions give a test the meaning that it has in this role?"""
    if role.pair and not (
        people.control and people.control.task.independent == ROLES[role.pair[1]].independent_changes
    ):
        return False
    if not role.asks_estimates and any(each.has("estimate.slope") for each in people.under.values()):
        return False
    return people.descriptor.task.independent == role.independent_changes


def independent_rows(
    claim: Claim, datasets: Iterable[People], settings: Sequence[str], claims: Mapping[str, Claim]
) -> list[dict]:
    rows = []
    for people in (each for each in datasets if speaks_to(each, claim)):
        found = [_row_under(setting, claim, people, claims) for setting in _settings_of(people, settings)]
        rows += _with_one_answer([row for row in found if row], people.descriptor)
    return rows


def _row_under(setting: str, claim: Claim, people: People, claims: Mapping[str, Claim]) -> dict | None:
    evidence = people.under[setting]
    if not (terms := tested_terms(claim, evidence)):
        return None
    tested = [
        _beside_expectation(
            _row(claim, term, evidence, claims), people.expectations.get((setting, key_of(terms), term.test))
        )
        for term in terms
    ]
    shown = min(tested, key=_favour)
    several = f"This is the least favourable of {len(tested)} tests." if len(tested) > 1 else ""
    return shown | {
        "dataset": people.descriptor.name,
        "setting": setting,
        "sample": _sample_in_words(people.descriptor, setting),
        "note": " ".join(filter(None, [several, shown["note"], _caveat(evidence, shown)])),
        "conceptual": int(_is_of_another_kind(people, claim)),
    }


def _with_one_answer(rows: list[dict], descriptor: Descriptor) -> list[dict]:
    """A test that uses no observer is the same under both. It takes the less favourable of their answers."""
    if len(rows) != 2 or not np.isclose(rows[0]["t"], rows[1]["t"]):
        return rows
    worse = min(rows, key=lambda row: (OUTCOMES.index(row["outcome"]), row["specific"] != 0))
    sample = f"{_people_in_words(descriptor, rows[0]['setting'])}, with either observer"
    return [
        worse | {"observer": row["observer"], "setting": row["setting"], "sample": sample} for row in rows
    ]


def _sample_in_words(descriptor: Descriptor, setting: str) -> str:
    """A task without changes is judged by two observers."""
    people = _people_in_words(descriptor, setting)
    if not descriptor.task.p_change:
        expected = "changes" if setting == PAPERS_RATE else "no change"
        return f"{people}, if the observer expects {expected}"
    return people if descriptor.task.statistic.outcome.is_probability else f"{people}, with a changing mean"


def _people_in_words(descriptor: Descriptor, setting: str) -> str:
    """The dataset's own page tests everyone, so a result for one of its groups says which."""
    groups = [] if setting == WITH_PATIENTS else [f"{level} group" for level in descriptor.healthy.values()]
    return ", ".join([descriptor.heading, *groups])


def _favour(row: Mapping[str, Any]) -> tuple[int, float]:
    """It is least for the clearest contradiction, and greatest for the clearest support."""
    return OUTCOMES.index(row["outcome"]), row["p"] if row["outcome"] == CONTRADICTED else -row["p"]


def _settings_of(people: People, settings: Sequence[str]) -> list[str]:
    """Where it is asked for, a study's patients take the place of its healthy subjects alone."""
    has_patients = WITH_PATIENTS in settings and WITH_PATIENTS in people.under
    return [name for name in settings if name in people.under and not (has_patients and name == STATED)]


def _is_of_another_kind(people: People, claim: Claim) -> bool:
    return people.descriptor.task.statistic.outcome.kind != ROLES[claim.role].outcome


def _caveat(evidence: Evidence, row: Mapping[str, Any]) -> str:
    """A test says in its own note which of its regressors have no counterpart in this kind of task."""
    notes = str(evidence[row["test"]].iloc[0].get("note")).split("; ")
    return " ".join(f"{capitalised(note)}." for note in notes if "counterpart" in note)


def key_of(terms: Sequence[Term]) -> str:
    return " ".join(f"{term.test}:{term.expected}" for term in terms)


def _beside_expectation(row: dict, simulated: Mapping[str, Any] | None) -> dict:
    """A test can pass or fail for reasons of design alone."""
    copied = ("expected", "without", "theory_low", "theory_high")
    row = row | dict.fromkeys((*copied, "specific"), np.nan)
    if simulated is None:
        return row
    row |= {name: simulated[name] for name in copied}
    if row["outcome"] == CONTRADICTED and row["theory_low"] <= row["t"] <= row["theory_high"]:
        note = (
            f"The test is not diagnostic here: {CENTRAL:.0%} of simulated groups who follow the paper's "
            f"theory give a t from {fixed(row['theory_low'])} to {fixed(row['theory_high'])}, and this "
            f"one, {fixed(row['t'])}, is among them."
        )
        return row | {"outcome": INCONCLUSIVE, "note": note}
    if row["outcome"] == SUPPORTED and simulated["without"] > NOT_SPECIFIC:
        note = (
            f"That is not specific: simulated subjects who {RIVALS[simulated['rival']]} give it in "
            f"{simulated['without']:.0%} of groups."
        )
        return row | {"specific": 0, "note": f"{row['note']} {note}"}
    return (
        row | {"specific": 1} if row["outcome"] == SUPPORTED and not np.isnan(simulated["without"]) else row
    )


def is_specific(rows: Sequence[dict]) -> float:
    """1 if some support for a claim is specific, 0 if none of it is, and NaN if that is not known."""
    return max((row["specific"] for row in rows if not np.isnan(row["specific"])), default=np.nan)


def is_conceptual(rows: Sequence[dict]) -> float:
    """1 if the answer rests on another kind of task alone, and NaN if there is no answer."""
    return min((row["conceptual"] for row in rows), default=np.nan)


def overall(rows: Sequence[dict]) -> str:
    outcomes = {row["outcome"] for row in rows}
    if SUPPORTED in outcomes:
        return SUPPORTED if len(outcomes) == 1 else MIXED
    return CONTRADICTED if CONTRADICTED in outcomes else INCONCLUSIVE if outcomes else NO_DATA


def speaks_to(people: People, claim: Claim) -> bool:
    descriptor, papers = people.descriptor, (PAPERS[claim.paper], PAPER_OF[claim.role])
    is_own = descriptor.source == "original" and paper_of(descriptor) in papers
    lacks_changes = claim.needs == "changes" and not descriptor.task.p_change
    if is_own or lacks_changes or (_is_of_another_kind(people, claim) and not claim.conceptual):
        return False
    return claim.kind != "parameter" and fits_role(people, ROLES[claim.role])


def tested_terms(claim: Claim, evidence: Evidence) -> list[Term]:
    """None for a control, where the effect that it controls for is absent."""
    for effect in (term for term in terms_of(claim.controls) if evidence.has(term.test, "t")):
        row = evidence[effect.test].iloc[0]
        if not (two_tailed(row["t"], row["df"]) < ALPHA and effect.sign * row["value"] > 0):
            return []
    for terms in map(terms_of, (claim.stand_ins or claim.tests).split("|")):
        if all(evidence.has(term.test, "t") for term in terms):
            return terms
    return []


def _two_tailed(row: pd.Series) -> dict[str, float]:
    """The test's numbers, whichever sidedness it has in statistics.tsv."""
    if pd.isna(row["sem"]):  # a correlation
        low, high = ends = r_interval(row["value"], row["n"])
    else:
        margin = stdtrit(row["df"], 1 - ALPHA / 2) * row["sem"]
        low, high = row["value"] - margin, row["value"] + margin
        ends = d_interval(
            row["t"], row["df"], row["effect_size"] / row["t"] if row["t"] else row["n"] ** -0.5
        )
    return {name: row[name] for name in ("value", "t", "df", "n", "effect_size")} | {
        "low": low,
        "high": high,
        "p": float(two_tailed(row["t"], row["df"])),
        "effect_low": ends[0],
        "effect_high": ends[1],
    }


def _row(claim: Claim, term: Term, evidence: Evidence, claims: Mapping[str, Claim]) -> dict:
    row = evidence[term.test].iloc[0]
    numbers, published = _two_tailed(row), claim.effect_size
    excludes = not numbers["effect_low"] <= published <= numbers["effect_high"]
    if term.is_null:
        outcome, note = _null_outcome(claim, numbers, _matching_effect(claim, evidence, claims))
    elif numbers["p"] < ALPHA:
        outcome, note = SUPPORTED if term.sign * row["value"] > 0 else CONTRADICTED, ""
    else:
        outcome = INCONCLUSIVE
        note = "The paper gives no effect size."
        if not np.isnan(published):
            ends = numbers["effect_low"], numbers["effect_high"]
            note = _interval_against("the effect size", *ends, "the published one", published)
    return numbers | {
        "id": claim.id,
        "observer": row["observer"],
        "test": term.test,
        "published_effect_size": published,
        "published_sign": term.sign,
        "effect_measure": "r" if pd.isna(row["sem"]) else "d",
        "excludes_published": np.nan if np.isnan(published) else int(excludes),
        "outcome": outcome,
        "note": note,
        "source": "human",
    }


def _matching_effect(claim: Claim, evidence: Evidence, claims: Mapping[str, Claim]) -> float:
    """NaN if these people do not show it either: an absence then tells nothing."""
    if claim.comparison in claims:
        return float(claims[claim.comparison].value)
    if not evidence.has(claim.comparison, "t"):
        return np.nan
    row = evidence[claim.comparison].iloc[0]
    signs = {term.sign for each in claims.values() for term in each.terms if term.test == claim.comparison}
    return (
        row["value"] if two_tailed(row["t"], row["df"]) < ALPHA and np.sign(row["value"]) in signs else np.nan
    )


def _null_outcome(claim: Claim, numbers: dict[str, float], matching: float) -> tuple[str, str]:
    low, high = claim.interval
    if numbers["p"] < ALPHA and low <= numbers["value"] <= high:
        return INCONCLUSIVE, (
            f"The estimate, {number(numbers['value'])}, is significant, but lies inside the published "
            f"interval: {number(float(claim.value))}, from {number(low)} to {number(high)}."
        )
    if numbers["p"] < ALPHA:
        return CONTRADICTED, ""
    if np.isnan(matching):
        return INCONCLUSIVE, "These data show no matching positive effect to set it beside."
    excludes = not numbers["low"] <= matching <= numbers["high"]
    ends = numbers["low"], numbers["high"]
    note = _interval_against("the test's own value", *ends, "the matching positive effect", matching)
    return SUPPORTED if excludes else INCONCLUSIVE, note


def _interval_against(quantity: str, low: float, high: float, other: str, value: float) -> str:
    verb = "includes" if low <= value <= high else "excludes"
    return f"The interval of {quantity}, {number(low)} to {number(high)}, {verb} {other}, {number(value)}."
