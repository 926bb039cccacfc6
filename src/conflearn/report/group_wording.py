"""What a group's comparison of learners shows, as a sentence."""

from collections.abc import Mapping, Sequence
from typing import Any

from conflearn.analyses.words import FITTED
from conflearn.wording import counted, joined, model_in_words, number, p_value, parameter_in_words

Row = Mapping[str, Any]


def responses_in_words(response: str) -> str:
    return joined(FITTED[kind] for kind in response.split("+"))


def comparison_sentence(rows: Sequence[Row]) -> str:
    """From one response's rows of a group fit's comparison."""
    (leader,) = (row for row in rows if row["leads"])
    learners, name = (
        [row for row in rows if row["model"] != "constant"],
        f"the {model_in_words(leader['model'])}",
    )
    opening = f"For {responses_in_words(leader['response'])},"
    gain = f"{number(leader['gain'])} ± {number(leader['gain_error'], 2)}"
    names = joined(row["model"] for row in learners)
    if not learners:
        return f"{opening} no learner could be fitted."
    if leader["outcome"] == "unsettled":
        failed = [row["model"] for row in rows if not row["converged"]]
        fits = f"fit of {failed[0]} has" if len(failed) == 1 else f"fits of {joined(failed)} have"
        return f"{opening} the comparison is unsettled, since the {fits} not converged."
    if leader["outcome"] == "none":
        return (
            f"{opening} no learner explains these responses: the log evidence of the best, {name}, less "
            f"that of one that learns nothing, is {gain}."
        )
    if leader["outcome"] == "few":
        return (
            f"{opening} no learner explains these responses in most subjects. The best, {name}, beats one "
            f"that learns nothing by {gain} in log evidence, but that comes from a few of them."
        )
    figures = (
        (
            f"it has the most evidence in {leader['best_in']} of {counted(leader['n'], 'subject')}, and the "
            f"probability that it is the commonest is {p_value(leader['protected_exceedance'])}"
        )
        .replace("is >", "is over")
        .replace("is <", "is under")
    )
    if leader["outcome"] == "clear":
        standing = (
            f"is the best of {len(learners)} learners ({names})"
            if len(learners) > 1
            else "beats a learner that learns nothing"
        )
        return f"{opening} {name} {standing}: {figures}."
    if len(learners) == 1:
        return (
            f"{opening} {name} explains some of the responses, but not clearly those of most subjects: "
            f"{figures}."
        )
    most = f"The most evidence in all is for {name}, which beats a learner that learns nothing by {gain}"
    close = [row["model"] for row in learners if row["contends"]]
    if len(close) < 2:
        return f"{opening} no learner is clearly the commonest ({names}). {most}; {figures}."
    behind = [row["model"] for row in learners if not row["contends"]]
    rest = f" There is clearly less evidence for {joined(behind)}." if behind else ""
    return f"{opening} these learners cannot be told apart here ({joined(close)}). {most}; {figures}.{rest}"


def effect_in_words(effect: Row) -> str:
    """For a row of effects.tsv."""
    factors = effect["factor"].split(":")
    levels, references = (_levels(effect[key]) for key in ("level", "reference"))
    differences = [f"{level} minus {reference}" for level, reference in zip(levels, references, strict=False)]
    if len(factors) == 1:
        return f"{factors[0]}, {differences[0]}" if differences else f"one unit of {factors[0]}"
    return f"the interaction of {joined(factors)} ({', by '.join(differences)})"


def _levels(label: object) -> list[str]:
    return [] if label is None else str(label).split(":")


def effect_sentence(effect: Row, typical: Sequence[Row]) -> str:
    """`typical` has the same model's rows of population.tsv, which put a difference in its own units."""
    name, rises = effect["parameter"], effect["value"] > 0
    rows = [row for row in typical if row["parameter"] == name]
    subject = parameter_in_words(name) + (f" ({rows[0]['meaning']})" if rows[0]["meaning"] else "")
    at = {row["level"]: number(row["value"], 2) for row in rows if row["factor"] == effect["factor"]}
    if ":" in effect["factor"]:
        finding = f"shows {effect_in_words(effect)}"
    elif effect["level"] is None:
        finding = f"{'rises' if rises else 'falls'} with each unit of {effect['factor']}"
    else:
        level, reference = effect["level"], effect["reference"]
        finding = (
            f"is {'higher' if rises else 'lower'} where {effect['factor']} is {level} than {reference}, "
            f"typically {at[level]} against {at[reference]}"
        )
    value, low, high = (number(effect[key], 2) for key in ("value", "low", "high"))
    own, own_low, own_high = (number(effect[f"difference{end}"], 2) for end in ("", "_low", "_high"))
    doubt = "" if effect["converged"] else " The fit has not converged."
    if effect["decided_by"] is not None:
        doubt += f" Subject {effect['decided_by']} decides this effect."
    return (
        f"In the {model_in_words(effect['model'])} of {responses_in_words(effect['response'])}, the "
        f"{subject} {finding}. The difference is {own}, 95% CrI [{own_low}, {own_high}]; on its unbounded "
        f"scale, b = {value} [{low}, {high}].{doubt}"
    )


def weight_sentence(weight: Row) -> str:
    """For a row of population.tsv. A small effect in everyone shows there, and not in a count of winners."""
    value, low, high = (number(weight[key], 2) for key in ("value", "low", "high"))
    sign = "above 0" if weight["low"] > 0 else "below 0" if weight["high"] < 0 else "not clearly other than 0"
    return (
        f"Under {weight['model']}, the typical weight of the learner's confidence in the ratings is {sign}: "
        f"{value}, 95% CrI [{low}, {high}]."
    )
