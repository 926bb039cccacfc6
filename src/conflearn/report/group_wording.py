"""What a group's comparison of learners shows, as a sentence."""

from collections.abc import Mapping, Sequence
from typing import Any

from conflearn.analyses.words import FITTED
from conflearn.wording import (
    capitalised,
    contrast_in_words,
    counted,
    joined,
    model_in_words,
    number,
    p_value,
    parameter_in_words,
    with_caveats,
)

Row = Mapping[str, Any]


def responses_in_words(response: str) -> str:
    return joined(FITTED[kind] for kind in response.split("+"))


def comparison_sentence(rows: Sequence[Row]) -> str:
    """From one response's rows of a group fit's comparison."""
    (leader,) = (row for row in rows if row["leads"])
    learners = [row for row in rows if row["model"] != "constant"]
    opening, name = f"For {responses_in_words(leader['response'])},", _the(leader)
    gain = f"{number(leader['gain'])} (standard error {number(leader['gain_error'], 2)})"
    if not learners:
        return f"{opening} no learner could be fitted."
    if leader["outcome"] == "unsettled":
        failed = [_the(row) for row in rows if not row["converged"]]
        fits = f"fit of {failed[0]} has" if len(failed) == 1 else f"fits of {joined(failed)} have"
        return f"{opening} the comparison is unsettled, since the {fits} not converged."
    most = f"The most evidence is for {name}, with a log evidence of {gain} over learning nothing"
    if leader["outcome"] == "none":
        return (
            f"{opening} no learner is shown to do better than one that learns nothing. {most}. That does not "
            "rule out an effect too small for this design."
        )
    if leader["outcome"] == "few":
        return f"{opening} no learner is shown to explain most subjects. {most}, but that comes from a few."
    exceedance = p_value(leader["protected_exceedance"]).replace(">", "over").replace("<", "under")
    figures = (
        f"it has the most evidence in {leader['best_in']} of {counted(leader['n'], 'subject')}, and the "
        f"probability that it is the commonest is {exceedance}"
    )
    if leader["outcome"] == "clear":
        rivals = [_the(row) for row in learners if row is not leader]
        return f"{opening} {name} beats {joined([*rivals, 'a learner that learns nothing'])}: {figures}."
    if len(learners) == 1:
        return f"{opening} {name} explains some of the responses, but not clearly most subjects': {figures}."
    behind = [_the(row) for row in learners if not row["contends"]]
    rest = f" There is clearly less evidence for {joined(behind)}." if behind else ""
    none = "neither learner" if len(learners) == 2 else f"none of {len(learners)} learners"
    return f"{opening} {none} is clearly the commonest. {most}; {figures}.{rest}"


def outcome_in_words(leader: Row) -> str:
    """The same verdict, short enough for a table."""
    return {
        "clear": f"{capitalised(_the(leader))} wins clearly.",
        "tied": f"No learner wins clearly; {_the(leader)} leads.",
        "few": "No learner is shown to explain most subjects.",
        "none": "No learner is shown to beat learning nothing.",
        "unsettled": "It is unsettled, since a fit has not converged.",
    }[leader["outcome"]]


def _the(row: Row) -> str:
    return f"the {model_in_words(row['model'])}"


def _article(compared: str) -> str:
    return f"the {compared}" if compared.startswith("slope") else compared


def _sign(row: Row) -> str:
    if not excludes_zero(row):
        return "not clearly other than 0"
    return "above 0" if row["low"] > 0 else "below 0"


def excludes_zero(row: Row) -> bool:
    return row["low"] > 0 or row["high"] < 0


def effect_sentence(effect: Row, among: int) -> str:
    """For a row of effects.tsv, which is one `among` so many of its fit."""
    compared = contrast_in_words(effect["factor"], effect["level"], effect["reference"])
    # An interaction can be absent on one scale and present on another, so the tested scale decides the word.
    sign = _sign(effect)
    value, low, high = (number(effect[key], 2) for key in ("value", "low", "high"))
    own, own_low, own_high = (number(effect[f"difference{end}"], 2) for end in ("", "_low", "_high"))
    decided = effect["decided_by"] and f"subject {effect['decided_by']} decides this effect"
    is_one_of_many = among > 1 and excludes_zero(effect)
    return with_caveats(
        f"For the {parameter_in_words(effect['parameter'])} in {_the(effect)} of "
        f"{responses_in_words(effect['response'])}, {_article(compared)} is {sign}: {value}, 95% CrI "
        f"[{low}, {high}], on the parameter's unbounded scale. In its own units that is {own} [{own_low}, "
        f"{own_high}].",
        decided,
        f"it is one of {among} effects, with no adjustment for their number" if is_one_of_many else None,
        None if effect["converged"] else "the fit has not converged",
    )


def weight_sentence(weight: Row) -> str:
    """For a row of population.tsv. A small effect in everyone shows there, and not in a count of winners."""
    value, low, high = (number(weight[key], 2) for key in ("value", "low", "high"))
    return (
        f"In {_the(weight)}, the typical weight of the learner's confidence in the ratings is "
        f"{_sign(weight)}: {value}, 95% CrI [{low}, {high}]."
    )
