"""What became of every row of the raw files, and what the user should know of the reading."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import pandas as pd

STIMULI, RESPONSES = "used as stimuli", "used as responses to the stimulus above"


@dataclass
class Account:
    rows: Counter[str] = field(default_factory=Counter)  # by what became of them
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on how values were read, where nothing looks wrong

    def pass_over(self, reason: str, count: int) -> None:
        self.rows[f"passed over: {reason}"] += int(count)

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)

    def note(self, text: str) -> None:
        self.notes.append(text)

    def table(self) -> pd.DataFrame:
        """reading.tsv: the counts, and then any notes and warnings."""
        fates = sorted((+self.rows).items(), key=lambda fate: (fate[0] != STIMULI, fate[0] != RESPONSES))
        counts = [("count", fate, count) for fate, count in [("read", self.rows.total()), *fates]]
        rows = [*counts, *(("note", text, None) for text in self.notes)]
        rows += [("warning", text, None) for text in self.warnings]
        return pd.DataFrame(rows, columns=["kind", "text", "rows"]).astype({"rows": "Int64"})

    def summary(self) -> str:
        (_, _, total), *fates = self.table().query("kind == 'count'").to_numpy()
        return f"{total:,} rows read: " + "; ".join(f"{count:,} {fate}" for _, fate, count in fates)


def listed(values: Iterable[object], most: int = 5) -> str:
    shown = [repr(value) for value in values]
    rest = f" and {len(shown) - most} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + rest
