"""A verdict, with the numbers behind it."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from conflearn.papers.claims import STATED

REPRODUCED, SAME_DIRECTION, NOT_REPRODUCED, NEEDS_DATA = VERDICTS = (
    "reproduced",
    "same direction",
    "not reproduced",
    "needs data",
)


@dataclass(frozen=True)
class Judgement:
    verdict: str
    note: str = ""
    borderline: bool = False
    obtained: float = np.nan
    low: float = np.nan
    high: float = np.nan
    percentile: float = np.nan
    holds_in: float = np.nan
    test: str = ""  # that the numbers are of
    direction_test: str = ""  # for a criterion that is missed, the test that shows its direction
    direction: float = np.nan  # and that test's value
    share_of_positive: float = np.nan  # for a null result in doubt, its size against the matching effect's


class Evidence:
    """Each test's rows: one for a dataset, or one a cohort."""

    def __init__(self, statistics: pd.DataFrame) -> None:
        self._rows = dict(list(statistics.groupby("test", sort=False)))

    def has(self, test: str, column: str = "value") -> bool:
        return test in self._rows and bool(self._rows[test][column].notna().any())

    def __getitem__(self, test: str) -> pd.DataFrame:
        return self._rows[test]


def by_setting(statistics: pd.DataFrame) -> dict[str, Evidence]:
    """A row that names no setting is of the stated one."""
    settings = statistics.reindex(columns=["setting"])["setting"].astype(object).fillna(STATED)
    return {str(setting): Evidence(rows) for setting, rows in statistics.groupby(settings)}


def graded(reproduced: bool, same_direction: bool) -> str:
    return REPRODUCED if reproduced else SAME_DIRECTION if same_direction else NOT_REPRODUCED


def weakest(judgements: dict[str, Judgement]) -> Judgement:
    """A claim that spans several tests is as good as the worst of them."""
    test = max(
        judgements, key=lambda test: (VERDICTS.index(judgements[test].verdict), judgements[test].borderline)
    )
    worst = replace(judgements[test], test=test)
    if len(judgements) == 1:
        return worst
    held = sum(each.verdict == REPRODUCED for each in judgements.values())
    return replace(worst, note=f"{held} of {len(judgements)} tests hold; shown is {test}. {worst.note}")
