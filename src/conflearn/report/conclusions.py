"""The parts of a paper's conclusions. Each rests on one claim, and has one of four answers."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from conflearn.papers.claims import load_conclusions
from conflearn.papers.paper import Paper
from conflearn.report.claim_records import FIRM, FRAGILE, UNSPECIFIC, ClaimRecord
from conflearn.report.independent import CONTRADICTED, INCONCLUSIVE, MIXED, NO_DATA, SUPPORTED
from conflearn.report.judgement import NEEDS_DATA, NOT_REPRODUCED, REPRODUCED, SAME_DIRECTION
from conflearn.stats import ALPHA
from conflearn.wording import counted, joined

HOLDS, FAILS, UNTESTED, OPEN = "holds", "fails", "not tested", "cannot tell"
OF_VERDICT = {
    **dict.fromkeys((FIRM, REPRODUCED, SAME_DIRECTION), HOLDS),
    **{FRAGILE: OPEN, NOT_REPRODUCED: FAILS, NEEDS_DATA: UNTESTED},
}
OF_OTHERS = {
    **dict.fromkeys((UNSPECIFIC, MIXED, INCONCLUSIVE), OPEN),
    **{SUPPORTED: HOLDS, CONTRADICTED: FAILS, NO_DATA: UNTESTED},
}
IN_PEOPLE, OWN_DATA = "in other people", "in the paper's own data"
OTHER_TASK, SIMULATION = "only in another kind of task", "only in simulation"
UNSTEADY = "in simulation"


class Part(NamedTuple):
    words: str
    claim: ClaimRecord

    @property
    def rests_on_others(self) -> bool:
        """A study's own data come before other people's."""
        return self.claim.printed.basis == "human" and self.claim.row["verdict"] == NEEDS_DATA

    @property
    def answer(self) -> str:
        if self.rests_on_others:
            return OF_OTHERS[self.claim.other_answer or NO_DATA]
        is_missed = self.claim.printed.kind == "criterion" and self.claim.answer == SAME_DIRECTION
        return FAILS if is_missed else OF_VERDICT[self.claim.answer]

    @property
    def where(self) -> str:
        """Of a part that holds or fails, or that simulations leave open."""
        if self.answer == OPEN and self.claim.printed.basis == "model":
            return UNSTEADY
        if self.answer not in (HOLDS, FAILS):
            return ""
        if self.rests_on_others:
            return OTHER_TASK if self.claim.row["conceptual"] else IN_PEOPLE
        return OWN_DATA if self.claim.printed.basis == "human" else SIMULATION

    @property
    def why(self) -> str:
        others = self.claim.others
        if not self.rests_on_others:
            return self.claim.reason
        if not others:
            return "No dataset at hand allows the test."
        counts = [
            f"{outcome} in {counted(count, 'test')}"
            for outcome in (SUPPORTED, INCONCLUSIVE, CONTRADICTED)
            if (count := sum(each.outcome == outcome for each in others))
        ]
        text = f"It is {joined(counts)}."
        supporting = [each for each in others if each.outcome == SUPPORTED]
        if supporting and all(each.row["conceptual"] for each in supporting) and not self.where:
            text += " The support is all from another kind of task."
        if self.claim.row["specific"] == 0:
            text += " Simulated subjects who lack the effect mostly give that support too."
        elif unspecific := sum(each.answer == UNSPECIFIC for each in supporting):
            text += f" Simulated subjects who lack the effect mostly pass {unspecific} of the tests too."
        for other in others:
            if other.outcome == INCONCLUSIVE and other.row["p"] < ALPHA:
                text += f" In {other.sample}, it is significantly against the paper, but {other.excuse}."
        return text


class Answered(NamedTuple):
    words: str
    parts: list[Part]
    ids: list[str]  # of all the claims behind it


def conclusions(paper: Paper, claims: Sequence[ClaimRecord]) -> list[Answered]:
    by_id = {claim.id: claim for claim in claims}
    return [
        Answered(
            each.words,
            [Part(words, by_id[name]) for name, words in each.parts.items()],
            [name for name in by_id if any(fnmatchcase(name, pattern) for pattern in each.claims)],
        )
        for each in load_conclusions(paper)
    ]


def abstract(parts: Sequence[Part]) -> dict[str, list[tuple[str, list[Part]]]]:
    """Each answer's parts, by where it was found. A part that both papers have is said once, if it can be."""
    distinct = {(part.words, part.answer, part.where): part for part in reversed(parts)}
    said = [part for part in parts if distinct[part.words, part.answer, part.where] is part]
    return {
        answer: [
            (where, found)
            for where in (OWN_DATA, IN_PEOPLE, OTHER_TASK, SIMULATION, "", UNSTEADY)
            if (found := [part for part in said if (part.answer, part.where) == (answer, where)])
        ]
        for answer in (HOLDS, FAILS, UNTESTED, OPEN)
    }
