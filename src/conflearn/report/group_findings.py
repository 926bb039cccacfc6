"""What a dataset's page says of its group fit, response by response."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from conflearn.fitting.comparison import DECISIVE
from conflearn.plots.checks import CHECKS
from conflearn.report.group_wording import (
    Row,
    comparison_sentence,
    effect_sentence,
    excludes_zero,
    responses_in_words,
    weight_sentence,
)
from conflearn.report.pages import Section, Tables
from conflearn.wording import (
    counted,
    joined,
    model_in_words,
    parameter_in_words,
    percent,
    unit_interval,
    with_caveats,
)

MOST_SAID = 8  # effects or contrasts in a summary; past that, only those that are found
RELIABLE = 0.5  # a correlation between halves
MISFIT = 0.3  # the share of a check's points outside the model's 95% band, past which the page names it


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
        return _by_reason(left_out) + [row["note"] for row in tables["unchecked"]]

    @property
    def findings(self) -> list[Finding]:
        tables = self.section.tables
        return [_finding(tables, row) for row in tables["comparison"] if row["leads"]]


def _by_reason(notes: Sequence[str]) -> list[str]:
    """Notes that give the same reason, after their colon, give it once."""
    by_reason: dict[str, list[str]] = {}
    for note in notes:
        by_reason.setdefault(note.partition(": ")[2] or note, []).append(note)
    return [
        f"{'. '.join(note.partition(': ')[0] for note in same)}. In each case, {reason}"
        if len(same) > 1
        else same[0]
        for reason, same in by_reason.items()
    ]


def _finding(tables: Tables, leader: Row) -> Finding:
    def of_leader(table: str) -> list[Row]:
        return [
            row for row in tables[table] if row["model"] == leader["model"] and _shares_response(row, leader)
        ]

    typical, effects = of_leader("population"), of_leader("effects")
    clear = list(filter(excludes_zero, effects))
    # What a factor does to the learner itself is the study's question, and is said whatever the answer.
    said = [row for row in effects if row in clear or row["of_learner"]]
    said = said if len(said) <= MOST_SAID else clear
    rivals = [row for row in tables["comparison"] if row["response"] == leader["response"]]
    explains, fits = leader["outcome"] in ("clear", "tied"), _fits_by_check(of_leader("predictive_checks"))
    checks = [_misfits(fits, leader)]
    overall = [row for row in typical if row["factor"] is None]
    if leader["converged"]:
        checks += [weight_sentence(row) for row in overall if row["parameter"] == "confidence_weight"]
    if leader["outcome"] != "unsettled":
        checks.append(_recovery(of_leader("group_model_recovery"), leader["n"]))
    if explains:
        checks.append(_reliability(of_leader("reliability")))
    return Finding(
        responses_in_words(leader["response"]).capitalize(),
        with_caveats(comparison_sentence(rivals), _misfit_caveat(fits, leader) if explains else None),
        leader["model"],
        leader["response_model"],
        explains,
        bool(leader["converged"]),
        leader["outcome"] != "unsettled",
        [row["parameter"] for row in of_leader("group_parameter_recovery") if not row["recoverable"]],
        rivals,
        overall,
        [effect_sentence(row, len(effects)) for row in said] if explains else [],
        _effects_summary(leader["model"], len(clear), len(effects)),
        list(filter(None, checks)),
    )


def _shares_response(row: Row, leader: Row) -> bool:
    return row["response"] in (leader["response"], *leader["response"].split("+"))


def _effects_summary(model: str, clear: int, count: int) -> str:
    if not count:
        return ""
    return (
        f"In the {model_in_words(model)}, {clear or 'none'} of {counted(count, 'effect')} on the parameters "
        f"{'have' if clear > 1 else 'has'} a 95% interval that excludes 0. Each is adjusted for the other "
        "factors, but not for the number of effects."
    )


def _fits_by_check(points: Sequence[Row]) -> dict[str, bool]:
    """For each predictive check, by its name: do simulations resemble the responses?"""
    outside: dict[str, list[bool]] = {}
    for row in points:
        outside.setdefault(CHECKS[row["check"]].name, []).append(bool(row["outside"]))
    return {check: sum(flags) <= MISFIT * len(flags) for check, flags in outside.items()}


def _missed(fits: Mapping[str, bool]) -> list[str]:
    return [check for check, is_met in fits.items() if not is_met]


def _misfit_caveat(fits: Mapping[str, bool], leader: Row) -> str | None:
    share = f"{len(_missed(fits))} of {counted(len(fits), 'check')}"
    text = f"simulations from the {model_in_words(leader['model'])} depart from the responses in {share}"
    return text if _missed(fits) else None


def _misfits(fits: Mapping[str, bool], leader: Row) -> str:
    fit = f"the {'' if leader['converged'] else 'unconverged '}fit of the {model_in_words(leader['model'])}"
    if missed := _missed(fits):
        return f"Simulations from {fit} depart from the responses in {', and in '.join(missed)}."
    return f"Simulations from {fit} resemble the responses in every check." if fits else ""


def _recovery(shares: Sequence[Row], subjects: int) -> str:
    """From the rows in which the leader is the fitted model. `subjects` is the size of the real group."""
    own = [row for row in shares if row["generating_model"] == row["model"]]
    if not own:
        return ""
    simulated = own[0]["n"]
    text = (
        f"Of {counted(simulated, 'subject')} simulated from that fit, {percent(own[0]['share'])} are "
        "identified"
    )
    # That a smaller group than the real one has no winner says little of the design.
    if own[0]["protected_exceedance"] < DECISIVE and simulated >= subjects:
        text += ", and their group gives it no clear win: this design could well miss it if it were true"
    fooled = [row for row in shares if row not in own and row["protected_exceedance"] >= DECISIVE]
    rivals = dict.fromkeys(f"the {model_in_words(row['generating_model'])}" for row in fooled)
    return f"{text}. It also wins in a group simulated from {joined(rivals)}." if rivals else f"{text}."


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
