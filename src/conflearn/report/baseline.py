"""Compare today's numbers and verdicts with recorded ones."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from conflearn.papers.claims import load_claims

RELATIVE, ABSOLUTE = 1e-4, 1e-8
VERDICTS = "replication"  # the name under which the claims are recorded; the others are datasets
# Targets that a plain run leaves out. Their headline rates are checked where they have been run, and more
# loosely, since another processor's rounding can turn a near tie in a simulated test.
OPTIONAL, SHARE_MARGIN = ("power", "learners"), 0.03
FROM_GROUP_FITS = ("recovered.", "best_in.")  # in stored baselines of those two; no check repeats them


@dataclass(frozen=True)
class Comparison:
    checked: list[str]
    moved: list[str]
    absent: list[str]
    new: list[str]
    added: list[str]  # tests and claims that a baseline of an earlier version cannot know

    def passed(self, require_all: bool) -> bool:
        return not self.moved and not (require_all and self.absent)

    def lines(self, require_all: bool) -> list[str]:
        outcome = "passed" if self.passed(require_all) else "FAILED"
        forbidden = ", which require_all forbids" if require_all else ""
        return [
            *(f"moved: {line}" for line in self.moved),
            *(f"not checked: {name} is absent{forbidden}" for name in self.absent),
            *(f"not checked: {name} has no baseline" for name in self.new),
            *(f"not checked: {line}" for line in self.added),
            f"check {outcome}: {len(self.moved)} differences in {', '.join(self.checked) or 'nothing'}",
        ]


def recorded_part(table: pd.DataFrame) -> pd.DataFrame:
    columns = ["test", "value", "t", "df", "p"]
    if "settings" in table:
        return table
    if "verdict" in table:
        # As with `power`, a study that a plain run leaves out is in no baseline.
        table = table[~table["id"].isin(claim.id for claim in load_claims() if claim.is_reanalysis)]
        columns = [
            "id",
            "dataset",
            "verdict",
            "obtained",
            "low",
            "high",
            "holds_in",
            "explained_by",
            "independent",
        ]
    return table.filter([*columns, "source"])


def compare(current: Mapping[str, pd.DataFrame], recorded: Mapping[str, pd.DataFrame]) -> Comparison:
    absent = sorted(recorded.keys() - current.keys() - set(OPTIONAL))
    new = sorted(current.keys() - recorded.keys())
    checked, moved, added = [], [], []
    for name in (name for name in current if name in recorded):
        now, then = (
            table.set_index(table.columns[0]) for table in map(recorded_part, (current[name], recorded[name]))
        )
        then = then.rename(index=_present_names(then.index, now.index))
        if "settings" in now:
            if set(now["settings"]) != set(then["settings"]):
                added.append(f"{name} has a baseline for other settings")
                continue
            then = then[~then.index.str.startswith(FROM_GROUP_FITS)]
        checked.append(name)
        if name == VERDICTS:  # a claim is checked only if the dataset behind it is
            unchecked = now.index[now["dataset"].isin(new)].union(then.index[then["dataset"].isin(absent)])
            now, then = now.drop(unchecked, errors="ignore"), then.drop(unchecked, errors="ignore")
            if absent or new:  # this answer rests on every human dataset at once
                now = now.drop(columns="independent", errors="ignore")
        moved += [f"{name}: {line}" for line in _differences(now, then)]
        if keys := list(now.index.difference(then.index)):
            more = " and more" if len(keys) > 5 else ""
            added.append(f"{name} has no baseline for {', '.join(keys[:5])}{more}")
    return Comparison(checked, moved, absent, new, added)


def _present_names(recorded: pd.Index, current: pd.Index) -> dict[str, str]:
    """A stored baseline may call the test of a learner's first parameter by the learner's name alone."""
    names = {}
    for test in current.difference(recorded):
        learner_test = test.rpartition(".")[0]
        if "fit" in test.split(".") and learner_test in recorded and learner_test not in current:
            names[learner_test] = test
    return names


def _differences(now: pd.DataFrame, then: pd.DataFrame) -> list[str]:
    lines = [f"{key} is gone" for key in then.index.difference(now.index)]
    now, then = now.align(then, join="inner")
    margin = SHARE_MARGIN if "settings" in now else ABSOLUTE
    for column in now:
        if column in ("dataset", "verdict", "source", "explained_by", "independent", "settings"):
            same = now[column].astype(object).fillna("") == then[column].astype(object).fillna("")
        else:
            same = np.isclose(now[column], then[column], rtol=RELATIVE, atol=margin, equal_nan=True)
        lines += [
            f"{key} {column} was {then.at[key, column]}, is {now.at[key, column]}" for key in now.index[~same]
        ]
    return lines
