"""What a file from the experiment page says of its session, beside its trials."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.account import Account, listed

MARKS = {"subject", "block", "question", "phase", "source"}  # a sheet with all of these is the page's


@dataclass(frozen=True)
class Session:
    subject: str
    recruit_id: str  # never to reach a message, a result or a page
    started: str
    is_simulated: bool
    blocks: int  # that were finished, with any training
    main_blocks: int
    blocks_in_all: int | None  # not known for an early file
    attention_checks: int
    attention_failed: int
    pauses: int

    @classmethod
    def of(cls, sheet: pd.DataFrame) -> Self | None:
        sheet = sheet.rename(columns=cells.key)
        sheet = sheet.loc[:, ~sheet.columns.duplicated()]
        if not MARKS.issubset(sheet.columns):
            return None

        def given(name: str, rows: pd.DataFrame = sheet) -> list[str]:
            texts = cells.each(rows[cells.key(name)], cells.text) if cells.key(name) in rows else ()
            return [text for text in texts if not cells.is_missing(text)]

        def first(name: str) -> str:
            return next(iter(given(name)), "")

        passed, in_all = given("attention_passed"), first("blocks_in_all")
        return cls(
            subject=first("subject"),
            recruit_id=first("recruit_id"),
            started=first("started"),
            is_simulated="simulated" in map(cells.key, set(given("source"))),
            blocks=len(set(given("block"))),
            main_blocks=len(set(given("block", sheet[cells.each(sheet["phase"], cells.key) == "main"]))),
            blocks_in_all=int(in_all) if in_all.isdecimal() else None,
            attention_checks=len(passed),
            attention_failed=passed.count("0"),
            pauses=len(given("hidden_ms")),
        )

    @property
    def is_finished(self) -> bool:
        return self.blocks == self.blocks_in_all


def tell_of_sessions(sessions: Iterable[Session], account: Account) -> None:
    """Nobody is left out for any of these, since a rule for that should be set beforehand."""
    found: dict[str, list[str]] = {"left": [], "failed": [], "paused": []}
    for each in sessions:
        if each.blocks_in_all and not each.is_finished:
            found["left"].append(f"{each.subject} ({each.blocks} of {each.blocks_in_all} blocks)")
        if each.attention_failed:
            found["failed"].append(f"{each.subject} ({each.attention_failed} of {each.attention_checks})")
        if each.pauses:
            found["paused"].append(each.subject)
    if found["left"]:
        account.note(
            f"These subjects left early, and their finished blocks are kept: {', '.join(found['left'])}."
        )
    if found["paused"]:
        account.note(
            f"The series paused for subject(s) {listed(found['paused'], 20)}, who hid the page in a block."
        )
    if found["failed"]:
        account.warn(
            f"These subjects failed attention checks: {', '.join(found['failed'])}. To leave anyone out, "
            "name them under `exclude_subjects`."
        )
