"""A paper's few main conclusions, each with its answer in a sentence and the counts behind that."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

from conflearn.papers.claims import load_conclusions
from conflearn.papers.paper import Paper
from conflearn.report.independent import CONTRADICTED, INCONCLUSIVE, MIXED, NO_DATA, SUPPORTED
from conflearn.report.judgement import NEEDS_DATA, NOT_REPRODUCED, REPRODUCED, SAME_DIRECTION
from conflearn.report.model_rules import USUALLY
from conflearn.wording import counted, joined

Row = Mapping[str, Any]
FIRM, FRAGILE = "reproduced firmly", "reproduced but fragile"
UNSPECIFIC = "supported but not specific"
OTHER_TASKS = "tasks with a changing mean"
MODEL_ANSWERS = (FIRM, FRAGILE, SAME_DIRECTION, NOT_REPRODUCED, NEEDS_DATA)
OTHER_ANSWERS = (SUPPORTED, UNSPECIFIC, MIXED, INCONCLUSIVE, CONTRADICTED, NO_DATA)
# Where a conclusion stands, which is where the abstract lists it.
HOLDS, PARTLY, FAILS, UNTESTED = "holds", "partly", "fails", "untested"


def model_answer(row: Row) -> str:
    if row["verdict"] != REPRODUCED or row["basis"] != "model":
        return row["verdict"]
    return FRAGILE if row["holds_in"] is not None and row["holds_in"] < USUALLY else FIRM


def other_answer(row: Row) -> str | None:
    return UNSPECIFIC if row["independent"] == SUPPORTED and row["specific"] == 0 else row["independent"]


def answers(claims: Sequence[Row]) -> dict[str, Any]:
    """Counts of each answer, in the answers' order."""

    def tally(words: Iterable[str | None], order: Sequence[str]) -> dict[str, int]:
        counts = Counter(words)
        return {word: counts[word] for word in order if counts[word]}

    models, people = ([row for row in claims if row["basis"] == basis] for basis in ("model", "human"))
    return {
        "models": tally(map(model_answer, models), MODEL_ANSWERS),
        "people": tally((row["verdict"] for row in people), (REPRODUCED, *MODEL_ANSWERS)),
        "others": tally(map(other_answer, people), OTHER_ANSWERS),
        "conceptual": tally((other_answer(row) for row in people if row["conceptual"] == 1), OTHER_ANSWERS),
        "shares": [row["holds_in"] for row in models if row["holds_in"] is not None],
    }


def conclusions(paper: Paper, claims: Sequence[Row]) -> list[dict[str, Any]]:
    found = []
    for conclusion in load_conclusions(paper):
        behind = [row for row in claims if any(fnmatchcase(row["id"], each) for each in conclusion.claims)]
        key = [row for row in behind if row["id"] in conclusion.key_claims] or behind
        standing, answer = standing_of(answers(key))
        answer += _other_tasks(key)
        counts = answers(behind)
        ids = [row["id"] for row in behind]
        found.append(
            {
                "about": conclusion,
                "ids": ids,
                "standing": standing,
                "answer": answer,
                "counts": in_words(counts),
                "key": key,
            }
        )
    return found


def standing_of(counts: Mapping[str, Mapping[str, int]]) -> tuple[str, str]:
    """From the answers to a conclusion's key claims. A study's own data come before other people's."""
    models, people, others = (set(counts[name]) for name in ("models", "people", "others"))
    if not people:
        return _of_verdicts(models, "in simulation")
    if people != {NEEDS_DATA}:
        return _of_verdicts(people, "on the study's own data")
    tested = others - {NO_DATA}
    if not tested:
        return UNTESTED, "It could not be tested, since no dataset at hand has this task."
    if others == {SUPPORTED}:
        return HOLDS, "It holds in other people."
    if others <= {SUPPORTED, UNSPECIFIC}:
        return HOLDS, "It holds in other people, though subjects who lack the effect would often pass too."
    if tested & {SUPPORTED, UNSPECIFIC, MIXED}:
        rest = (
            "is contradicted"
            if CONTRADICTED in tested
            else "is not confirmed"
            if tested - {SUPPORTED, UNSPECIFIC}
            else "could not be tested"
        )
        return PARTLY, f"Other people's data support a part of it, and a part {rest}."
    if CONTRADICTED in tested:
        return FAILS, "Other people's data contradict it."
    return UNTESTED, "Other people's data leave it open."


def _other_tasks(key: Sequence[Row]) -> str:
    answered = [
        row["conceptual"] for row in key if row["conceptual"] is not None and row["verdict"] == NEEDS_DATA
    ]
    if not any(answered):
        return ""
    return f" {'That' if all(answered) else 'A part of that'} rests on {OTHER_TASKS} alone."


def _of_verdicts(verdicts: set[str], where: str) -> tuple[str, str]:
    if verdicts == {NEEDS_DATA}:
        return UNTESTED, "It was not tested in this run."
    if verdicts <= {FIRM, REPRODUCED, SAME_DIRECTION}:
        return HOLDS, f"It holds {where}."
    if verdicts <= {NOT_REPRODUCED, NEEDS_DATA}:
        return FAILS, f"It does not hold {where}."
    return PARTLY, f"It holds only in part, or only some of the time, {where}."


def in_words(counts: Mapping[str, Mapping[str, int]]) -> str:
    """The counts of `answers`, as sentences."""
    sentences = []
    if counts["models"]:
        sentences.append(f"Of {_total(counts['models'])} about models, {_listed(counts['models'])}.")
    if set(counts["people"]) - {NEEDS_DATA}:
        sentences.append(
            f"On the study's own data, of {_total(counts['people'])}, {_listed(counts['people'])}."
        )
    if counts["others"]:
        sentences.append(
            f"Of {_total(counts['others'])} about people, in other data, {_listed(counts['others'])}."
        )
    if counts["conceptual"]:
        sentences.append(f"Of those, on {OTHER_TASKS} alone, {_listed(counts['conceptual'])}.")
    return " ".join(sentences)


def _total(counts: Mapping[str, int]) -> str:
    return counted(sum(counts.values()), "claim")


def _listed(counts: Mapping[str, int]) -> str:
    forms = {
        NO_DATA: ("has no data", "have no data"),
        NEEDS_DATA: ("needs data", "need data"),
        SAME_DIRECTION: ("goes in the same direction", "go in the same direction"),
    }
    return joined(
        f"{n} {forms.get(word, (f'is {word}', f'are {word}'))[n != 1]}" for word, n in counts.items()
    )
