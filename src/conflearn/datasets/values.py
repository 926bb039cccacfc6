"""Turn raw cells into the trial table's values, column by column."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.account import Account, listed
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.guesses import given, is_real_valued
from conflearn.datasets.missing import code_of, missing_codes
from conflearn.datasets.names import COMPLEMENTS, GENERATIVE, LETTERS, NAMED, RESPONSES, SCHEDULE
from conflearn.datasets.raw import PLACE, Raw, is_given
from conflearn.errors import InputError

_STREAKS = {"suspicious": "suspicious", "nonsuspicious": "non_suspicious"}


def _spelling(text: str, name: str) -> str:
    """What labels that mean the same have in common."""
    if name == "block" and text.isdecimal():
        return str(int(text))
    word = re.sub(r"(?<!\d) | (?!\d)", "", text.casefold())
    if name in ("subject", "block"):  # in these, 1.1 and 1.10 are the first and the tenth
        return re.sub(r"(?<![\d.,])0+(?=\d)", "", word)
    if re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)", word):
        return str(Decimal(word.replace(",", ".")).normalize())
    return word


def _coded_alike(text: str, code: str, name: str) -> bool:
    return code_of(text) == code_of(code) or _spelling(text, name) == _spelling(code, name)


def _clash(texts: pd.Series, within: pd.DataFrame) -> bool:
    return bool(within.assign(text=texts).drop_duplicates().duplicated(list(within)).any())


class Values:
    def __init__(self, raw: Raw, descriptor: Descriptor, account: Account) -> None:
        self.raw, self.descriptor, self.account = raw, descriptor, account

    def labels(self, name: str, within: pd.DataFrame | None = None) -> np.ndarray:
        """Text as first typed. Spellings of one word or number become one, with a warning.

        Subjects and blocks are required, and two spellings stay apart if they come with the same values of
        `within`, as two people's first trials do.
        """
        return self._unified(pd.Series(self.relabelled(name), dtype=object), name, within)

    def _unified(self, typed: pd.Series, name: str, within: pd.DataFrame | None = None) -> np.ndarray:
        if within is not None:
            self.raw.refuse((typed == "").to_numpy(), name, f"is blank, but every stimulus needs its {name}")
        alike: dict[str, list[str]] = {}
        for text in typed.unique():
            alike.setdefault(_spelling(text, name), []).append(text)
        final: dict[str, str | None] = {}
        for spelling, texts in alike.items():
            own = typed.isin(texts) if len(texts) > 1 and within is not None else None
            if own is not None and within is not None and _clash(typed[own], within[own]):
                final |= {text: text for text in texts}
                self.account.warn(
                    f"The {name} labels {listed(texts)} look alike, but are kept apart, since each has "
                    "trials of its own."
                )
                continue
            final |= dict.fromkeys(
                texts, spelling if name == "block" and spelling.isdecimal() else texts[0] or None
            )
            if len(texts) > 1:
                self.account.warn(
                    f"The {name} labels {listed(texts)} were read as one. If they differ, rename one under "
                    f"`labels.{name}`."
                )
        return cells.each(typed, final.__getitem__)

    def groups(self, name: str) -> np.ndarray:
        return self.conditions(name)[name]

    def conditions(self, name: str) -> dict[str, np.ndarray]:
        """The labels in its column, and in any that it has for one response. A word for nothing is none."""
        columns = [column for column in self.raw.table if column.partition("@")[0] == name]
        codes = self._missing_codes.get(name, ())

        def is_absent(label: object) -> bool:
            return cells.is_missing(label) and cells.key(label) != "none"

        column = pd.concat([self.raw.table[key] for key in columns], ignore_index=True)
        typed = pd.Series(self.relabelled(name, column), dtype=object)
        absent = cells.each(typed, is_absent) | cells.each(column, lambda cell: code_of(cell) in codes)
        labels = self._unified(typed.mask(absent.astype(bool), ""), name)
        return dict(zip(columns, np.split(labels, len(columns)), strict=True))

    def runs(self) -> np.ndarray:
        labels = self.relabelled("run")
        self.raw.refuse(
            cells.each(pd.Series(labels), cells.is_missing).astype(bool), "run", "is no run's label"
        )
        return labels

    def stimuli(self) -> np.ndarray:
        if self.descriptor.stimuli:
            return self._letters("stimulus", self._stimulus_labels, "is not one of the `stimuli`")
        self._refuse_real_values()
        return self._two_stimuli()

    def _refuse_real_values(self) -> None:
        if is_real_valued(given(self.raw.table["stimulus"])):
            raise InputError(
                f"{self.raw.table[PLACE].iloc[0]}, column {self.raw.theirs['stimulus']!r}: these are "
                "real-valued outcomes, such as positions or amounts. If they scatter around a mean that "
                "changes, set `task.statistic: mean` (docs/means.md), and name any rewards of choices "
                "under `columns.reward`. If only some rows are of such a task, leave them out with `where`"
            )

    def choices(self, stimuli: np.ndarray) -> np.ndarray:
        """Coded as the stimuli are."""
        typed = pd.Series(cells.each(self.raw.table["stimulus"], cells.text)).groupby(stimuli).first()
        known = self._stimulus_labels if self.descriptor.stimuli else dict(typed)
        cause = (
            f"is not a stimulus ({listed(known.values())}). If those are the choices' rewards, name their "
            "column under `columns.reward`, in place of `columns.stimulus`. If a choice predicts the "
            "stimulus, name the one that it stands for under `labels.choice`, or list it under "
            "`missing.choice`"
        )
        letters = self._letters("choice", known, cause)
        return pd.Series(letters, dtype=object).mask(self._missed_choices(letters, len(known))).to_numpy()

    def _missed_choices(self, letters: np.ndarray, stimuli: int) -> np.ndarray:
        """A code for a miss may also be a stimulus's. What `labels.choice` names is never one by chance."""
        missing, labels = self.descriptor.missing, self.descriptor.labels.get("choice", {})
        typed = pd.Series(cells.each(self.raw.table["choice"], code_of), dtype=object)
        if isinstance(missing, dict) and "choice" in missing:
            is_missed = typed.isin(map(code_of, missing["choice"])).to_numpy()
        else:
            is_missed = typed.isin([] if isinstance(missing, dict) else map(code_of, missing)).to_numpy()
        is_labelled = typed.isin(map(code_of, labels)).to_numpy()
        has_own_keys = len(set(letters[is_labelled & pd.notna(letters)])) >= stimuli
        if not isinstance(missing, dict):
            is_missed = is_missed & ~is_labelled
            if not has_own_keys and len(doubtful := typed[is_missed & pd.notna(letters)].unique()):
                self.account.warn(
                    f"The `missing` code {doubtful[0]} is also a stimulus, and was read as a choice of it. "
                    f"If it marks a miss there, set `missing: {{choice: [{doubtful[0]}]}}`."
                )
            is_missed = is_missed & has_own_keys
        if has_own_keys and len(stray := typed[~is_labelled & ~is_missed & pd.notna(letters)].unique()):
            self.account.warn(
                f"The choice {stray[0]} is not under `labels.choice`, and was read as the stimulus of that "
                "name. If it marks a miss, list it under `missing.choice`."
            )
        return is_missed

    @property
    def _stimulus_labels(self) -> dict[str, str]:
        return dict(zip(LETTERS, self.descriptor.stimuli or (), strict=False))

    def _letters(self, name: str, known: Mapping[str, str], cause: str) -> np.ndarray:
        named = pd.Series(self.relabelled(name), dtype=object)
        texts = pd.Series(cells.each(named, lambda text: cells.text(cells.unwrapped(text))), dtype=object)
        letter_of = {label: letter for letter, label in known.items()}
        found = {text: cells.best_matches(text, letter_of) for text in texts.unique()}
        letters = texts.map({text: letter_of[own[0]] for text, own in found.items() if len(own) == 1})
        missing = self.descriptor.missing
        codes = set(map(code_of, missing.get(name, ()) if isinstance(missing, dict) else missing))
        is_blank = cells.each(texts, lambda text: cells.is_missing(text) or code_of(text) in codes).astype(
            bool
        )
        self.raw.refuse(letters.isna().to_numpy() & ~(is_blank & (name == "choice")), name, cause)
        return letters.to_numpy(dtype=object)

    def _two_stimuli(self) -> np.ndarray:
        raw, a, b = self.raw, self.descriptor.stimulus_a or "A", self.descriptor.stimulus_b
        texts = pd.Series(cells.each(raw.table["stimulus"], cells.text), dtype=object)
        present = list(texts.value_counts().index)
        origin = f"{raw.table[PLACE].iloc[0]}, column {raw.theirs['stimulus']!r}"
        named = {cells.key(label) for label in (a, b) if label}
        absent = [text for text in present if cells.is_missing(text) and cells.key(text) not in named]
        raw.refuse(
            texts.isin(absent).to_numpy(),
            "stimulus",
            "is not a stimulus; restore it, since the observer needs them all",
        )
        as_a = cells.best_matches(a, present)
        if not as_a:
            raise InputError(
                f"{origin}: no stimulus is {a!r}; set `stimulus_a` to the value that means A, among: "
                f"{', '.join(present[:10])}"
            )
        others = [text for text in present if text not in as_a]
        b = b or next((text for text in others if cells.key(text) != cells.key(a)), next(iter(others), ""))
        as_b = cells.best_matches(b, others) if b else []
        if cells.key(a) != cells.key(b):  # otherwise only the exact spelling tells the two apart
            as_a, as_b = (
                [text for text in present if cells.key(text) == cells.key(label)] for label in (a, b)
            )
        raw.refuse(
            ~texts.isin(as_a + as_b).to_numpy(),
            "stimulus",
            f"is a third stimulus value, beside {a!r} and {b!r}; if the task has more, list them in "
            "`stimuli`",
        )
        for spellings in (own for own in (as_a, as_b) if len(own) > 1):
            self.account.warn(
                f"The stimuli {listed(spellings)} were read as one. If they are the two stimuli, name them "
                "in `stimulus_a` and `stimulus_b`."
            )
        return np.array(["B", "A"], dtype=object)[texts.isin(as_a).to_numpy(dtype=int)]

    def numbers(self, name: str, percent: float | None = None) -> np.ndarray:
        """`percent` is what 100% stands for, where that is defined."""
        codes = self._missing_codes.get(name.partition("@")[0], ())

        def convert(decimal: str | None, value: Any) -> float:
            if codes and code_of(value) in codes:
                return np.nan
            if percent and isinstance(value, str) and value.rstrip().endswith("%"):
                return cells.number(value.rstrip()[:-1], decimal) / (100 / percent)
            return cells.number(value, decimal)

        numbers = np.empty(len(self.raw.table))
        for decimal, rows in self._rows_by_decimal.items():
            part = self.raw if rows.all() else Raw(self.raw.table[rows], self.raw.theirs)
            numbers[rows] = part.parse(name, partial(convert, decimal))
        self.raw.refuse(np.isinf(numbers), name, "is not a finite number")
        return numbers

    def whole_numbers(self, name: str) -> np.ndarray:
        numbers = self.numbers(name)
        self.raw.refuse((numbers % 1 > 0) | (numbers < 0), name, "is not a whole number of at least 0")
        return numbers

    def rating(self, name: str, scale: str, signs: np.ndarray | int = 1) -> np.ndarray:
        """On 0-1, once it is multiplied by the `signs`."""
        low, high = self.descriptor.scales.get(scale, (0, 1))
        scaled = (signs * self.numbers(name, percent=high if low == 0 else None) - low) / (high - low)
        self.raw.refuse(
            np.abs(scaled - 0.5) > 0.5 + 1e-9,
            name,
            f"is outside the scale {low:g} to {high:g}; set `scales.{scale}` or, only if it stands for no "
            f"response, list it under `missing.{name}`",
        )
        return np.clip(scaled, 0, 1)

    def clock(self, name: str) -> np.ndarray:
        """An onset or a duration, in seconds. BIDS allows an onset before the recording's start."""
        times = self.numbers(name)
        if name == "onset":
            has_outcome = is_given(self.raw.table, "stimulus") | (not self.descriptor.is_bandit)
            self.raw.refuse(
                np.isnan(times) & has_outcome, name, "is blank, but every stimulus needs its onset"
            )
        else:
            self.raw.refuse(times < 0, name, "is a negative duration")
        return times / (1000 if self.descriptor.onset_unit == "ms" else 1)

    def seconds(self, name: str) -> np.ndarray:
        times, advice = self.numbers(name), "only if it stands for no response, list it under `missing`"
        self.raw.refuse(times < 0, name, f"is a negative time; {advice}")
        self.raw.refuse((times == 0) & (name == "stimulus_rt"), name, f"has no logarithm; {advice}")
        return times / (1000 if self.descriptor.rt_unit == "ms" else 1)

    def flags(self, name: str) -> np.ndarray:
        return self.raw.parse(name, cells.flag).astype(bool)

    def streaks(self) -> np.ndarray:
        labels = pd.Series(self.relabelled("streak"), dtype=object)
        kinds = cells.each(labels, lambda label: _STREAKS.get(cells.key(label)))
        unknown = pd.isna(kinds) & ~cells.each(labels, cells.is_missing).astype(bool)
        self.raw.refuse(
            unknown, "streak", "is not a streak label; expected suspicious, non_suspicious or a blank"
        )
        return kinds

    def relabelled(self, name: str, column: pd.Series | None = None) -> np.ndarray:
        """A key or a level's code is one however it is spelt. A lone label may split two spellings."""
        labels = {cells.text(code): label for code, label in self.descriptor.labels.get(name, {}).items()}
        texts = pd.Series(
            cells.each(self.raw.table[name] if column is None else column, cells.text), dtype=object
        )
        present = list(texts.unique())
        renamed: dict[str, str] = {}
        is_whole_coding = name == "choice" or (len(labels) > 1 and name not in ("subject", "block"))
        for code, label in labels.items():
            matches = cells.best_matches(code, present)
            if is_whole_coding:
                matches = [text for text in present if _coded_alike(text, code, name)]
            renamed |= dict.fromkeys(matches, label)
        renamed |= labels
        return cells.each(texts, lambda text: renamed.get(text, text))

    @cached_property
    def _missing_codes(self) -> dict[str, set[str]]:
        return missing_codes(self.raw, self.descriptor, self.account)

    @cached_property
    def _rows_by_decimal(self) -> dict[str | None, np.ndarray]:
        """Each file has its own mark. One that shows none has the descriptor's, or else the others'."""
        named = [name for name in NAMED[1:-1] if name in self.descriptor.columns]
        names = (
            *(() if self.descriptor.task.statistic.symbols else ("stimulus",)),
            *RESPONSES,
            *GENERATIVE,
            *COMPLEMENTS,
            *SCHEDULE,
            *named,
            *self.descriptor.covariates,
            *self.descriptor.inputs,
        )
        table = self.raw.table
        shown = {
            place: cells.decimal_mark(list(pd.unique(rows.to_numpy().ravel())))
            for place, rows in table.filter(names).groupby(table[PLACE], sort=False)
        }
        marks = set(filter(None, shown.values()))
        usual = self.descriptor.decimal or (min(marks) if len(marks) == 1 else None)
        places: dict[str | None, list[object]] = {}
        for place, mark in shown.items():
            places.setdefault(mark or usual, []).append(place)
        return {mark: table[PLACE].isin(own).to_numpy() for mark, own in places.items()}
