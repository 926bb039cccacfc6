"""One value a subject, with the reason for each that is missing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd


class Model(NamedTuple):
    """The trials behind a regression weight, so that it can be estimated another way."""

    table: pd.DataFrame | Mapping[str, Any]  # or just its columns, which are quicker to put together
    response: str
    regressors: Sequence[str]
    tested: int = 0


@dataclass(frozen=True)
class PerSubject:
    names: np.ndarray
    values: np.ndarray
    reasons: np.ndarray  # empty text where there is a value
    model: Model | None = None

    @classmethod
    def of(cls, names: pd.Index | np.ndarray, values: np.ndarray, reason: str) -> "PerSubject":
        values = np.asarray(values, dtype=float)
        return cls(np.asarray(names), values, np.where(np.isnan(values), reason, "").astype(object))

    def __sub__(self, other: "PerSubject") -> "PerSubject":
        return PerSubject(
            self.names, self.values - other.values, np.where(self.kept, other.reasons, self.reasons)
        )

    @property
    def kept(self) -> np.ndarray:
        return ~np.isnan(self.values)

    def left_out(self) -> dict[str, str]:
        return dict(zip(self.names[~self.kept], self.reasons[~self.kept], strict=True))


def subject_means(
    subject: pd.Series | pd.Categorical, values: np.ndarray, reason: str = "no such trials"
) -> PerSubject:
    """`subject` is categorical, so that subjects without rows are named too."""
    labels = subject.array if isinstance(subject, pd.Series) else subject
    known, names = ~np.isnan(values), labels.categories
    codes = labels.codes[known]
    count = np.bincount(codes, minlength=len(names))
    return PerSubject.of(
        names, np.bincount(codes, values[known], len(names)) / np.where(count, count, np.nan), reason
    )
