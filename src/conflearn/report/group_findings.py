"""What a dataset's page says of its group fit, response by response."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from conflearn.report.group_wording import (
    Row,
    comparison_sentence,
    effect_sentence,
    responses_in_words,
    weight_sentence,
)
from conflearn.report.pages import Section, Tables
from conflearn.wording import counted, joined, parameter_in_words, percent, unit_interval

RELIABLE = 0.5  # a correlation between halves
MISFIT = 0.3  # the share of a check's points outside the model's 95% band, past which the page names it
CHECKS = {
    "after_change": "the course of responses after a change",
    "after_surprise": "the course of responses after a surprise",
    "against_belief": "how responses vary with the belief",
    "against_observer": "how responses vary with the observer's estimate",
    "against_surprise": "how responses vary with the observer's surprise",
    "error_after_change": "the distance from the observer after a change",
    "error_after_surprise": "the distance from the observer after a surprise",
    "move_against_jump": "how far estimates move when outcomes do",
    "around_outcome": "the spread of estimates around the last outcome",
    "stay_after_reward": "how often a choice is repeated after each reward",
    "after_reward": "how confidence follows the last reward",
    "reward_memory": "how long a reward sways choices",
    "best_after_change": "how soon choices move to a new best option",
    "spread": "the spread of responses",
    "repeats": "how often a response repeats",
}


class Finding(NamedTuple):
    title: str
    sentence: str
    model: str  # the leading learner, which the rest is about
    response_model: str
    explains: bool
    converged: bool
    is_settled: bool
    unrecoverable: list[str]
    rivals: Sequence[Row]
    parameters: Sequence[Row]
    effects: list[str]
    effects_summary: str
    checks: list[str]


@dataclass(frozen=True)
class GroupFindings:
    section: Section

    @property
    def warnings(self) -> list[str]:
        return [row["text"] for row in self.section.tables["notes"] if row["kind"] == "warning"]

    @property
    def notes(self) -> list[str]:
        tables = self.section.tables
        left_out = [row["text"] for row in tables["notes"] if row["kind"] == "note"]
        return left_out + [row["note"] for row in tables["unchecked"]]

    @property
    def findings(self) -> list[Finding]:
        tables = self.section.tables
        return [_finding(tables, row) for row in tables["comparison"] if row["leads"]]


def _finding(tables: Tables, leader: Row) -> Finding:
    def of_leader(table: str) -> list[Row]:
        return [
            row for row in tables[table] if row["model"] == leader["model"] and _shares_response(row, leader)
        ]

    typical, effects = of_leader("population"), of_leader("effects")
    clear = [row for row in effects if row["low"] > 0 or row["high"] < 0]
    rivals = [row for row in tables["comparison"] if row["response"] == leader["response"]]
    explains, checks = leader["outcome"] in ("clear", "tied"), [_misfits(of_leader("predictive_checks"))]
    overall = [row for row in typical if row["factor"] is None]
    if leader["converged"]:
        checks += [weight_sentence(row) for row in overall if row["parameter"] == "confidence_weight"]
    if explains:
        checks += [_recovery(of_leader("group_model_recovery")), _reliability(of_leader("reliability"))]
    return Finding(
        responses_in_words(leader["response"]).capitalize(),
        comparison_sentence(rivals),
        leader["model"],
        leader["response_model"],
        explains,
        bool(leader["converged"]),
        leader["outcome"] != "unsettled",
        [row["parameter"] for row in of_leader("group_parameter_recovery") if not row["recoverable"]],
        rivals,
        overall,
        [effect_sentence(row, typical) for row in clear],
        _effects_summary(leader["model"], len(clear), len(effects)),
        list(filter(None, checks)),
    )


def _shares_response(row: Row, leader: Row) -> bool:
    return row["response"] in (leader["response"], *leader["response"].split("+"))


def _effects_summary(model: str, clear: int, count: int) -> str:
    if not count:
        return ""
    return (
        f"Under {model}, {clear or 'none'} of {counted(count, 'effect')} on the parameters "
        f"{'have' if clear > 1 else 'has'} a 95% interval that excludes 0. Each is adjusted for the other "
        "factors, but not for the number of effects."
    )


def _misfits(points: Sequence[Row]) -> str:
    outside: dict[str, list[bool]] = {}
    for row in points:
        outside.setdefault(CHECKS[row["check"]], []).append(bool(row["outside"]))
    missed = [check for check, flags in outside.items() if sum(flags) > MISFIT * len(flags)]
    if missed:
        return f"Simulations from the fit depart from the responses in {joined(missed)}."
    return "Simulations from the fit resemble the responses in every check." if points else ""


def _recovery(shares: Sequence[Row]) -> str:
    """From the rows in which the leader is the fitted model."""
    own = [row for row in shares if row["generating_model"] == row["model"]]
    if not own:
        return ""
    text = f"Of subjects simulated from {own[0]['model']}, {percent(own[0]['share'])} are identified"
    fooled = {
        row["generating_model"]: None
        for row in shares
        if row not in own and row["protected_exceedance"] >= 0.95
    }
    if fooled:
        return f"{text}; but it also wins in a group simulated from {joined(fooled)}."
    return f"{text}, and it wins in no group that is simulated from a close rival."


def _reliability(rows: Sequence[Row]) -> str:
    rows = [row for row in rows if row["main"]]
    if not rows:
        return ""
    between = (
        "halves of the responses" if rows[0]["split"] == "halves" else f"the levels of {rows[0]['split']}"
    )
    values = [f"{unit_interval(row['r'])} for the {parameter_in_words(row['parameter'])}" for row in rows]
    weak = [f"the {parameter_in_words(row['parameter'])}" for row in rows if row["r"] < RELIABLE]
    advice = f" Differences between subjects in {joined(weak)} are not reliable." if weak else ""
    return f"Between {between}, the correlation over subjects is {joined(values)}.{advice}"
