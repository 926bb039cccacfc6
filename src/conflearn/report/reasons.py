"""Why a claim got its verdict, in a sentence that holds the numbers which decided it."""

from collections.abc import Mapping
from typing import Any

from conflearn.papers.claims import Claim, Term
from conflearn.report.judgement import NEEDS_DATA, REPRODUCED, SAME_DIRECTION
from conflearn.report.model_rules import CENTRAL, NEAR_PARAMETER
from conflearn.wording import joined, number, percent

RELATIONS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than"}


def reason(claim: Claim, row: Mapping[str, Any], dataset: str = "") -> str:
    """`dataset` is what the page calls the one that judged it."""
    if row["verdict"] == NEEDS_DATA:
        if claim.basis == "model" or claim.is_reanalysis:
            return "It was not judged in this run."
        return "Only the study's own data can check the published number."
    if claim.basis == "human":
        return _on_people(claim, row, dataset)
    if claim.kind == "criterion":
        first = _criterion(claim, row)
    elif claim.printed:
        first = _against_cohorts(claim, row)
    elif row["holds_in"] is None:
        agrees = "agrees" if row["verdict"] == REPRODUCED else "disagrees"
        first = f"No number was published, and one simulation of the paper's figure {agrees} with it."
    else:
        first = "No number was published."
    share = row["share_of_positive"]
    beside = "" if share is None else f"The effect is {percent(share)} of the matching positive one."
    return " ".join(filter(None, [first, _holding(claim, row), beside]))


def _unit(claim: Claim) -> str:
    if claim.measure == "t":
        return "t"
    return "error" if claim.kind == "error" else "value"


def _printed(claim: Claim) -> str:
    return claim.printed.replace("-", "−")


def _on_people(claim: Claim, row: Mapping[str, Any], dataset: str) -> str:
    outcome = {
        REPRODUCED: "which meets the rule",
        SAME_DIRECTION: "which goes the same way but is not close enough",
    }.get(row["verdict"], "which does not meet the rule")
    beside = f" against the published {_printed(claim)}" if claim.printed else ""
    return f"In {dataset}, the {_unit(claim)} is {number(row['obtained'], 4)}{beside}, {outcome}."


def _criterion(claim: Claim, row: Mapping[str, Any]) -> str:
    (term,) = (term for term in claim.terms if term.test == row["test"])
    typical = "In the median cohort, the" if row["low"] is not None else "The"
    quantity = claim.quantity_of(term.test)
    text = f"{typical} {quantity} is {number(row['obtained'])}, where it must be {_limits(term)}."
    if row["verdict"] != SAME_DIRECTION:
        return text
    (looser,) = (term for term in claim.comparison_terms if term.test == row["direction_test"])
    value = f"the {claim.quantity_of(looser.test)}, {number(row['direction'])}"
    return f"{text} The direction is as published, since {value}, is {_limits(looser)}."


def _limits(term: Term) -> str:
    return joined(f"{RELATIONS[relation]} {number(limit)}" for relation, limit in term.limits)


def _against_cohorts(claim: Claim, row: Mapping[str, Any]) -> str:
    if row["low"] is None:
        obtained = number(row["obtained"])
        return (
            f"The published {_unit(claim)}, {_printed(claim)}, is set against {obtained} from one simulation."
        )
    spread = f"{number(row['low'])} to {number(row['high'])}, with a median of {number(row['obtained'])}"
    if claim.kind == "bound":
        passing = percent(1 - row["percentile"] / 100)
        return (
            f"The paper's weakest t was over {claim.value}. Ours passes that bound in {passing} of the "
            f"cohorts, whose central {CENTRAL:.0%} run from {spread}."
        )
    is_inside = row["low"] <= float(claim.printed) <= row["high"]
    place = "inside" if is_inside else "within its rounding of" if row["verdict"] == REPRODUCED else "outside"
    return (
        f"The published {_unit(claim)}, {_printed(claim)}, lies {place} the central {CENTRAL:.0%} of the "
        f"cohorts ({spread})."
    )


def _holding(claim: Claim, row: Mapping[str, Any]) -> str:
    """What it is that comes out again, and how often."""
    if row["holds_in"] is None:
        return ""
    what = {
        "no effect": "The test finds no effect",
        "parameter": f"The value is within {NEAR_PARAMETER:.0%} of the published one",
        "criterion": "The whole criterion is met",
        "bound": "Every one of its effects is significant with the published sign",
    }.get(claim.kind, "The effect is significant with the published sign")
    return f"{what} in {number(100 * row['holds_in'])}% of the cohorts."
