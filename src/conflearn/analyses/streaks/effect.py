"""The streak test itself: one value a streak, compared between the two kinds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import Result
from conflearn.analyses.deferred import DeferredTables
from conflearn.analyses.statements import Statement, level
from conflearn.analyses.streaks.targets import target_streaks
from conflearn.stats.group import Measurement, t_test
from conflearn.stats.subjects import Model, PerSubject, subject_means
from conflearn.study import Study
from conflearn.task.streaks import KINDS


def streak_tests(name: str, subject: str, setting: str) -> dict[str, Statement]:
    return {
        f"{name}.suspicious": level(f"{subject} over suspicious streaks", "0", setting),
        f"{name}.non_suspicious": level(f"{subject} over non-suspicious streaks", "0", setting),
        f"{name}.difference": level(
            f"{subject} over non-suspicious streaks", "that over suspicious ones", setting
        ),
    }


TEST = streak_tests("streak.{who}.{quantity}", "{quantity}", "in {who}")
ESTIMATES = {
    "estimate": "the change in the estimated probability of a repetition",
    "estimate_of_a": "the change in the estimated probability of A",
    "distance": "the change in the estimate's distance to 0.5",
}


class Effects:
    """Collects tests, and stacks the subjects' means into the tables that figures draw."""

    def __init__(self, study: Study) -> None:
        self._study, self._streaks = study, target_streaks(study)
        self._subject = study.table["subject"].array[self._streaks.start]
        self._statistics: list[Measurement] = []
        self._means: dict[tuple[str, str], tuple[str, dict[str, PerSubject]]] = {}

    def add(self, who: str, quantity: str, changes: np.ndarray, label: str = "") -> None:
        """Test one value a streak, by kind."""
        suspicious = self._streaks.suspicious
        means = {
            kind: subject_means(self._subject, np.where(of_kind, changes, np.nan), f"no {kind} streak")
            for kind, of_kind in zip(KINDS, (suspicious, ~suspicious), strict=True)
        }
        columns = {"subject": self._subject, "non_suspicious": ~suspicious, "change": changes}
        model = Model(columns, "change", ["non_suspicious"])
        contrasts = means | {
            "difference": replace(means["non_suspicious"] - means["suspicious"], model=model)
        }
        self._statistics += [
            t_test(f"streak.{who}.{quantity}.{name}", each) for name, each in contrasts.items()
        ]
        self._means[who, quantity] = label, means

    def add_estimates(self, who: str, estimate: np.ndarray, label: str = "") -> None:
        quantities = (
            np.where(self._study.stimuli == 0, estimate, 1 - estimate),
            estimate,
            np.abs(estimate - 0.5),
        )
        for name, values in zip(ESTIMATES, quantities, strict=True):
            self.add(who, name, self._streaks.change_in(values), label)

    def result(self, tables: Mapping[str, tuple[str, Sequence[str]]]) -> Result:
        """`tables` gives each table's quantity, and whom it shows."""
        deferred = DeferredTables()
        for name, (quantity, shown) in tables.items():
            if tested := [who for who in shown if (who, quantity) in self._means]:
                deferred[name] = partial(self._table, tested, quantity)
        return Result(self._statistics, deferred)

    def _table(self, shown: Sequence[str], quantity: str) -> pd.DataFrame:
        subjects = self._study.subjects.to_numpy()
        labels, means = zip(*(self._means[who, quantity] for who in shown), strict=True)
        columns = {
            "subject": np.tile(subjects, len(shown)),
            "who": np.repeat(shown, len(subjects)),
            "quantity": np.full(len(shown) * len(subjects), quantity),
            **{kind: np.concatenate([by_kind[kind].values for by_kind in means]) for kind in KINDS},
            "label": np.repeat(labels, len(subjects)),
        }
        has_both = ~np.isnan(columns["suspicious"] + columns["non_suspicious"])
        return pd.DataFrame({name: values[has_both] for name, values in columns.items()})
