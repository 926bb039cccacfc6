"""Guess what a column holds from the words of its name and from its values. A blank beats a wrong guess."""

import re
from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.names import COLUMNS

# Matched against a name's words, joined by single spaces.
BOOKKEEPING = re.compile(
    "|".join(
        (
            # PsychoPy and Pavlovia
            r".* (started|stopped|ran|this index|this trial n|order|duration|history|status|corr)",
            r"frame rate|psychopy version|date|exp (name|start)|os|this row t|notes",
            # jsPsych
            r".*slider (start|min|max|width)|trial index|time elapsed|internal node id|plugin version",
            r"success|timeout|failed .*|question order|view history|prompt|labels",
            # E-Prime
            r".* (onset|offset|start|finish|action|target onset|rt) (time|delay)",
            r".* (duration error|cresp|acc|cycle|sample)|experiment name|session (date|time|start.*)",
            r"random seed|clock .*|display .*|(running|procedure)( .*)?|data file .*",
            # Gorilla
            r"event index|(utc|local) .*|experiment (id|version)|(tree node|repeat) key|schedule id",
            r"participant (starting|status|completion|external|device|os|browser|monitor|viewport).*|attempt",
            r"task (name|version)|spreadsheet (name|row)|screen number|(in)?correct|dishonest|timed out",
            r"checkpoint|[xy] coordinate|randomise .*",
            # BIDS, and any column that describes a screen and not an answer
            r"onset|duration|.* (onset|start|init|initial|default|min|max|side|position|size|dur)",
        )
    )
)
NUMBERING = r"( (id|idx|index|nr|no|num|number|n|this n|this rep n))?"
TIME = r"(rt|(response|reaction) time|latency)"
# For each of our columns, the likeliest names first. Earlier columns choose first.
NAMES = {
    "subject": (
        rf"(subj(ect)?|participant|sub){NUMBERING}|(subject|participant)(id|nr)|participant public id",
        r"participant private id|(prolific )?pid|id|worker id",
    ),
    "block": (rf"blocks?{NUMBERING}", rf"runs?{NUMBERING}", rf"sessions?{NUMBERING}"),
    "trial": (rf"trials?{NUMBERING}", r"outcomes? (idx|index|nr|num|number)|.* this n"),
    "confidence_rt": (rf"(.* )?(conf|confidence|certainty|sure)( .*)? {TIME}|rt conf(idence)?",),
    "estimate_rt": (
        rf"(.* )?(est|estimate|slider|prob|probability|rating)( .*)? {TIME}|rt est(imate)?",
        TIME,
    ),
    "confidence": (r"(.* )?(conf|confidence|certainty|sure)( (slider|rating|response|resp|keys|value))*",),
    "estimate": (
        r"(.* )?(est|estimate|estimates|estimation)( (slider|rating|response|resp|keys|value))*",
        r"(.* )?slider( \d+)?( (rating|response|resp|value))?|prob obs",
        r"rating( response)?|response|prob|probability",
    ),
    "stimulus": (
        r"stim|stimulus|stimuli|seq|sequence|outcome|obs|observation",
        r"stim(ulus)? .*|ring|tone|cue|colou?r|image",
    ),
    "modality": (r"modality",),
}
MOST_STIMULI = 8  # distinct numbers, past which a column holds amounts
AMOUNTS = r"(.* )?(outcomes?|rewards?|payoff|points|amount|magnitude|position|location|angle|samples?)( .*)?"
PREDICTIONS = r"(.* )?(bucket|prediction|predicted|shield|paddle)( (position|location|angle))?"
MEANS = r"(.* )?(mean|centre|center|mu|helicopter|hidden parameter|ref location)"
RESPONSE_WORDS = re.compile(
    r"\b(resp|response|keys?|choice|answer|guess|accuracy|acc|change|jump|question|asked)\b"
)


def words(name: str) -> str:
    return " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", name)).casefold()


def given(column: pd.Series) -> pd.Series:
    return column[~cells.each(column, cells.is_missing).astype(bool)]


def numbers(column: pd.Series) -> np.ndarray:
    """Empty unless nearly all of the values are numbers."""
    mark = cells.decimal_mark(list(column.unique()))

    def number(value: object) -> float:
        try:
            return cells.number(value.rstrip("% ") if isinstance(value, str) else value, mark)
        except ValueError:
            return np.nan

    values = cells.each(column, number).astype(float)
    return values[np.isfinite(values)] if np.isfinite(values).sum() >= 0.9 * len(values) else np.array([])


def _is_count(column: pd.Series) -> bool:
    values = numbers(column)
    return (
        len(np.unique(values)) > 2
        and not (values % 1).any()
        and bool(np.isin(np.diff(values), (0, 1)).mean() > 0.5)
    )


def _is_rating(column: pd.Series, least: int = 3) -> bool:
    values = numbers(column)
    return len(np.unique(values)) >= least and np.abs(values).max() <= 1000 and not _only_rises(values)


def _is_time(column: pd.Series) -> bool:
    values = numbers(column)
    return len(np.unique(values)) > 1 and np.median(values) > 0 and not _only_rises(values)


def _only_rises(values: np.ndarray) -> bool:
    """As a clock or a counter does."""
    return len(values) > 12 and bool((np.diff(values) > 0).mean() > 0.9)


def _is_stimulus(column: pd.Series) -> bool:
    counts = pd.Series(cells.each(column, cells.text)).value_counts()
    return len(counts) >= 2 and counts.iloc[:2].sum() >= 0.9 * len(column)


def is_real_valued(column: pd.Series) -> bool:
    """Many numbers, and not two with a few slips."""
    return column.nunique() > MOST_STIMULI and not _is_stimulus(column) and len(numbers(column)) > 0


def _moves(column: pd.Series) -> float:
    return float(np.mean(column.to_numpy()[1:] != column.to_numpy()[:-1])) if len(column) > 1 else 0.0


SUITS: Mapping[str, Callable[[pd.Series], bool]] = {
    "subject": lambda column: _moves(column) < 0.5,
    "block": lambda column: _moves(column) < 0.5,
    "trial": _is_count,
    "confidence_rt": _is_time,
    "estimate_rt": _is_time,
    "confidence": lambda column: _is_rating(column, least=2),
    "estimate": lambda column: _is_rating(column) and _moves(column) > 0.1,  # a true probability rarely moves
    "stimulus": _is_stimulus,
    "modality": lambda column: True,
}


def guess_columns(
    names: Mapping[str, str], values: Mapping[str, pd.Series]
) -> tuple[dict[str, str], dict[str, list[str]]]:
    """The column for each of ours and, where several fit equally, those to choose from."""
    columns = {
        ours: column
        for ours in COLUMNS
        for column, name in names.items()
        if cells.key(name) == cells.key(ours)
    }
    spelt = {column: words(name) for column, name in names.items() if not BOOKKEEPING.fullmatch(words(name))}
    if "time elapsed" in map(words, names.values()):  # in jsPsych it names the plugin, and in BIDS the event
        spelt = {column: text for column, text in spelt.items() if text != "trial type"}
    undecided = {}
    for ours, patterns in NAMES.items():
        free = [column for column in spelt if column not in columns.values()]
        ranks = [[column for column in free if re.fullmatch(pattern, spelt[column])] for pattern in patterns]
        if ours == "stimulus":  # it alternates far more than a condition does
            ranks.append([c for c in free if not RESPONSE_WORDS.search(spelt[c]) and _moves(values[c]) > 0.1])
            if ours not in columns and (outcome := _real_outcome(names, values, ranks, columns)):
                columns[ours] = outcome
        fitting = next(filter(None, ([c for c in rank if SUITS[ours](values[c])] for rank in ranks)), [])
        if ours not in columns and len(fitting) == 1:
            columns[ours] = fitting[0]
        elif ours not in columns and fitting:
            undecided[ours] = fitting
    if "stimulus" in columns and is_real_valued(values[columns["stimulus"]]):
        for ours, pattern in (("estimate", PREDICTIONS), ("generative_mean", MEANS)):
            named = [c for c in names if re.fullmatch(pattern, words(names[c])) and is_real_valued(values[c])]
            if ours not in columns and len(named) == 1:
                columns[ours] = named[0]
                undecided.pop(ours, None)
    return columns, undecided


def _real_outcome(
    names: Mapping[str, str],
    values: Mapping[str, pd.Series],
    ranks: list[list[str]],
    columns: Mapping[str, str],
) -> str | None:
    """A column of amounts that is likelier by its name to be what subjects saw than any of two values is."""
    plainly_named, less_plainly = ([c for c in rank if _is_stimulus(values[c])] for rank in ranks[:2])
    amounts = [c for c in names if c not in columns.values() and re.fullmatch(AMOUNTS, words(names[c]))]
    amounts = [c for c in amounts if not re.fullmatch(f"{PREDICTIONS}|{MEANS}", words(names[c]))]
    amounts.sort(key=lambda c: not re.fullmatch(r"outcomes?|samples?", words(names[c])))
    candidates = [] if plainly_named else ranks[0] if less_plainly else [*ranks[0], *ranks[1], *amounts]
    return next((c for c in candidates if is_real_valued(values[c]) and not _is_count(values[c])), None)
