"""The streak test itself: one value a streak, compared between the two kinds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import Result
from conflearn.analyses.streaks.targets import target_streaks
from conflearn.stats.group import Measurement, t_test
from conflearn.stats.subjects import Model, PerSubject, subject_means
from conflearn.study import Study

TEST = {"streak.{who}.{quantity}.{contrast}": "In {who}, {quantity} {contrast}."}
CONTRASTS = {
    "suspicious": "differs from 0 over suspicious streaks",
    "non_suspicious": "differs from 0 over non-suspicious streaks",
    "difference": "differs between the kinds of streak (non-suspicious minus suspicious)",
}
ESTIMATES = {
    "estimate": "the change in the estimated probability of a repetition",
    "estimate_of_a": "the change in the estimated probability of A",
    "distance": "the change in the estimate's distance to 0.5",
}


class Effects:
    """Collects tests, and stacks the subjects' means into the tables that figures draw."""

    def __init__(self, study: Study) -> None:
        self._study, self._streaks = study, target_streaks(study)
        self._rows = pd.DataFrame(
            {
                "subject": study.table["subject"].iloc[self._streaks.start],
                "non_suspicious": ~self._streaks.suspicious,
            }
        )
        self._statistics: list[Measurement] = []
        self._means: dict[tuple[str, str], tuple[str, dict[str, PerSubject]]] = {}

    def add(self, who: str, quantity: str, changes: np.ndarray, label: str = "") -> None:
        """Test one value a streak, by kind."""
        subject, suspicious = self._rows["subject"], self._streaks.suspicious
        means = {
            kind: subject_means(subject, np.where(own, changes, np.nan), f"no {kind} streak")
            for kind, own in (("suspicious", suspicious), ("non_suspicious", ~suspicious))
        }
        model = Model(self._rows.assign(change=changes), "change", ["non_suspicious"])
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
        parts = {
            name: [self._table(who, quantity) for who in shown if (who, quantity) in self._means]
            for name, (quantity, shown) in tables.items()
        }
        return Result(
            self._statistics, {name: pd.concat(own, ignore_index=True) for name, own in parts.items() if own}
        )

    def _table(self, who: str, quantity: str) -> pd.DataFrame:
        label, means = self._means[who, quantity]
        columns = {"subject": self._study.subjects, "who": who, "quantity": quantity}
        return pd.DataFrame(
            columns | {kind: each.values for kind, each in means.items()} | {"label": label}
        ).dropna()
