"""Turn raw cells into the trial table's values, column by column."""

from collections import Counter
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.names import COMPLEMENTS, GENERATIVE, RESPONSES
from conflearn.datasets.raw import PLACE, Raw
from conflearn.errors import InputError

_STREAKS = {"suspicious": "suspicious", "nonsuspicious": "non_suspicious"}


class Values:
    def __init__(self, raw: Raw, descriptor: Descriptor) -> None:
        self.raw, self.descriptor = raw, descriptor

    def labels(self, name: str, required: bool = False) -> np.ndarray:
        """Text as first typed; spellings that differ in case or spacing alone are one label."""
        spellings: dict[str, str] = {}

        def convert(value: Any) -> str | None:
            text = cells.text(self._relabel(name, value))
            if not text and required:
                raise ValueError(f"is blank, but every stimulus needs its {name}")
            if name == "block" and text.isdecimal():
                return str(int(text))
            return spellings.setdefault(text.casefold().replace(" ", ""), text) or None

        return self.raw.parse(name, convert)

    def stimuli(self) -> np.ndarray:
        raw, a, b = self.raw, self.descriptor.stimulus_a, self.descriptor.stimulus_b
        keys = cells.each(raw.table["stimulus"], cells.key)
        counts = Counter(keys)
        named = {cells.key(label) for label in (a, b) if label}
        absent = [key for key in counts if key in cells.MISSING and key not in named]
        raw.refuse(
            pd.Series(keys).isin(absent).to_numpy(),
            "stimulus",
            "is not a stimulus; leave out such rows with `where`",
        )
        key_a = cells.key(a or "A")
        if key_a not in counts:
            raise InputError(
                f"{raw.table[PLACE].iloc[0]}, column {raw.theirs['stimulus']!r}: no stimulus is "
                f"{a or 'A'!r}; set `stimulus_a` to the value that means A, among: "
                f"{', '.join(list(counts)[:10])}"
            )
        key_b = cells.key(b) if b else next((key for key, _ in counts.most_common() if key != key_a), None)
        raw.refuse(
            (keys != key_a) & (keys != key_b),
            "stimulus",
            f"is a third stimulus value, beside {key_a!r} and {key_b!r}",
        )
        return np.array(["B", "A"], dtype=object)[(keys == key_a).astype(int)]

    def numbers(self, name: str, percent: float | None = None) -> np.ndarray:
        """`percent` is what 100% stands for, where that is defined."""
        codes = set() if name == "trial" else {cells.key(code) for code in self.descriptor.missing}

        def convert(value: Any) -> float:
            if codes and cells.key(value) in codes:
                return np.nan
            if percent and isinstance(value, str) and value.rstrip().endswith("%"):
                return cells.number(value.rstrip()[:-1], self._decimal) / (100 / percent)
            return cells.number(value, self._decimal)

        numbers = self.raw.parse(name, convert).astype(float)
        self.raw.refuse(np.isinf(numbers), name, "is not a finite number")
        return numbers

    def whole_numbers(self, name: str) -> np.ndarray:
        numbers = self.numbers(name)
        self.raw.refuse((numbers % 1 > 0) | (numbers < 0), name, "is not a whole number of at least 0")
        return numbers

    def rating(self, name: str, scale: str) -> np.ndarray:
        """On 0-1."""
        low, high = self.descriptor.scales.get(scale, (0, 1))
        scaled = (self.numbers(name, percent=high if low == 0 else None) - low) / (high - low)
        self.raw.refuse(
            np.abs(scaled - 0.5) > 0.5 + 1e-9,
            name,
            f"is outside the scale {low:g} to {high:g}; set `scales.{scale}`, or list it under `missing`",
        )
        return np.clip(scaled, 0, 1)

    def seconds(self, name: str) -> np.ndarray:
        times = self.numbers(name)
        self.raw.refuse(
            times < 0, name, "is a negative time; if it marks a missed response, list it under `missing`"
        )
        return times / (1000 if self.descriptor.rt_unit == "ms" else 1)

    def flags(self, name: str) -> np.ndarray:
        return self.raw.parse(name, cells.flag).astype(bool)

    def streaks(self) -> np.ndarray:
        def convert(value: Any) -> str | None:
            value = self._relabel("streak", value)
            if not cells.is_missing(value) and cells.key(value) not in _STREAKS:
                raise ValueError("is not a streak label; expected suspicious, non_suspicious or a blank")
            return _STREAKS.get(cells.key(value))

        return self.raw.parse("streak", convert)

    def _relabel(self, name: str, value: Any) -> Any:
        labels = self.descriptor.labels.get(name, {})
        return next((label for code, label in labels.items() if cells.key(code) == cells.key(value)), value)

    @cached_property
    def _decimal(self) -> str | None:
        numeric = [name for name in (*RESPONSES, *GENERATIVE, *COMPLEMENTS) if name in self.raw.table]
        return self.descriptor.decimal or cells.decimal_mark(
            [v for name in numeric for v in self.raw.table[name].unique()]
        )
