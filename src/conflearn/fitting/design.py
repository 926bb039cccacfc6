"""How groups, conditions and covariates enter a group fit.

A subject has, for each parameter, a value of their own and their own effect of each condition. These are the
subject's *coefficients*. Each coefficient is a linear model of the groups and covariates, plus normal
variation between subjects. A group's effect on a condition's coefficient is then their interaction.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.linalg import helmert

from conflearn.datasets.layout import at_response
from conflearn.datasets.order import levels_of
from conflearn.errors import DesignError

MOST_LEVELS = 12  # of a group
MOST_TERMS = 6  # within a subject: one, and each condition's levels but its first


class Contrast(NamedTuple):
    """A signed sum of the values at some rows of a design matrix. A covariate's has no levels."""

    factor: str | None
    level: str | None
    reference: str | None
    rows: np.ndarray  # [row, term]
    signs: np.ndarray = np.ones(1)

    @property
    def weights(self) -> np.ndarray:
        return self.signs @ self.rows


@dataclass(frozen=True, eq=False)
class Terms:
    """The columns of a design matrix: an intercept, and then each factor's.

    All are centred, so the intercept is the mean over levels, at the mean of each covariate.
    """

    table: pd.DataFrame  # one row a subject or a cell, and one column a factor
    covariates: Sequence[str] = ()

    @cached_property
    def codes(self) -> dict[str, pd.DataFrame]:
        """For each factor with levels, each level's row. Any two rows are 1 apart, so the prior is even."""
        levels = {name: levels_of(self.table[name]) for name in self.table if name not in self.covariates}
        return {name: pd.DataFrame(-helmert(len(of)).T / np.sqrt(2), of) for name, of in levels.items()}

    @cached_property
    def columns(self) -> dict[str, np.ndarray]:
        columns = {name: code.loc[self.table[name]].to_numpy() for name, code in self.codes.items()}
        for name in self.covariates:
            values = self.table[[name]].to_numpy(dtype=float)
            columns[name] = (values - values.mean()) / values.std()
        return columns

    @cached_property
    def matrix(self) -> np.ndarray:
        return np.hstack([np.ones((len(self.table), 1)), *self.columns.values()])

    @property
    def names(self) -> list[str]:
        """Of each column."""
        names = ["mean"]
        for factor, columns in self.columns.items():
            count = columns.shape[1]
            names += [factor] if count == 1 else [f"{factor} {number}" for number in range(1, count + 1)]
        return names

    @property
    def overall(self) -> Contrast:
        return Contrast(None, None, None, np.eye(1, self.matrix.shape[1]))

    def differences(self) -> Iterator[Contrast]:
        """Between each pair of levels, and for one unit of each covariate near its mean."""
        signs = np.array([1, -1])
        for name, code in self.codes.items():
            for reference, level in combinations(code.index, 2):
                yield Contrast(name, level, reference, self._rows(name, code.loc[[level, reference]]), signs)
        for name in self.covariates:
            sd = self.table[name].to_numpy(dtype=float).std()
            yield Contrast(name, None, None, self._rows(name, signs[:, None] / 2), signs / sd)

    def levels(self) -> Iterator[Contrast]:
        """Each level's own mean, adjusted for the other factors."""
        for name, code in self.codes.items():
            for level in code.index:
                yield Contrast(name, str(level), None, self._rows(name, code.loc[[level]]))

    def terms_of(self, factor: str) -> np.ndarray:
        """True for the factor's own columns of the matrix."""
        widths = [columns.shape[1] for columns in self.columns.values()]
        return np.append(False, np.repeat(list(self.columns), widths) == factor)

    def _rows(self, factor: str, codes: np.ndarray | pd.DataFrame) -> np.ndarray:
        """At these codes of one factor, and at the mean of the others."""
        rows = self.overall.rows.repeat(len(codes), axis=0)
        rows[:, self.terms_of(factor)] = codes
        return rows

    def check_distinct(self, among: str) -> None:
        """Name the fewest factors that cannot be told apart."""
        if np.linalg.matrix_rank(self.matrix, tol=1e-6) == self.matrix.shape[1]:
            return
        for count in range(2, len(self.columns) + 1):
            for names in combinations(self.columns, count):
                matrix = np.hstack([self.matrix[:, :1], *(self.columns[name] for name in names)])
                if np.linalg.matrix_rank(matrix, tol=1e-6) < matrix.shape[1]:
                    raise DesignError(
                        f"{' and '.join(f'`{name}`' for name in names)} are collinear among {among}: one "
                        "follows from the rest, so their effects cannot be told apart; leave one out"
                    )


@dataclass(frozen=True, eq=False)
class Design:
    between: Terms  # its table is indexed by subject
    within: Terms  # one row a cell, which is a combination of the conditions' levels
    # [subject, cell]: true where a subject has data. The keys are "stimulus" and each response.
    met: Mapping[str, np.ndarray]

    @classmethod
    def of(
        cls,
        trials: pd.DataFrame,
        people: pd.DataFrame,
        covariates: Sequence[str] = (),
        conditions: Sequence[str] = (),
        responses: Sequence[str] = (),
    ) -> "Design":
        """`people` has each subject's groups and covariates, and `trials` those subjects' rows."""
        groups = [name for name in people if name not in covariates]
        between = Terms(people.astype(dict.fromkeys(groups, str)), covariates)
        _check_between(between)
        design = cls(between, _within(trials, conditions), {})
        subject, met = people.index.get_indexer(trials["subject"].astype(str)), {}
        for kind in ("stimulus", *responses):
            cell = design.cells_of(trials, kind)
            is_given = True if kind == "stimulus" else trials[kind].notna().to_numpy()
            has_data = (cell >= 0) & (subject >= 0) & is_given
            met[kind] = np.zeros((len(people), len(design.within.table)), dtype=bool)
            met[kind][subject[has_data], cell[has_data]] = True
        return replace(design, met=met)

    @property
    def terms(self) -> int:
        """How many coefficients a subject has for each parameter."""
        return self.within.matrix.shape[1]

    def cells_of(self, trials: pd.DataFrame, response: str) -> np.ndarray:
        """Each row's cell, as it was for this response; -1 where a condition is not known."""
        cells = self.within.table
        if cells.columns.empty:
            return np.zeros(len(trials), dtype=int)
        labels = pd.DataFrame({name: at_response(trials, name, response) for name in cells}).astype("str")
        return pd.MultiIndex.from_frame(cells).get_indexer(pd.MultiIndex.from_frame(labels))

    @property
    def subjects(self) -> list[str]:
        return list(self.between.table.index)

    @property
    def conditions(self) -> list[str]:
        return list(self.within.table)

    @cached_property
    def groups(self) -> pd.Series:
        """Each subject's levels of all the groups, as one label. Those who share it share their SDs."""
        levels = self.between.table[list(self.between.codes)]
        return pd.Series([":".join(row) or "all" for row in levels.to_numpy()], levels.index)

    def rows_met(self, kinds: Sequence[str]) -> np.ndarray:
        """[row, between term, within term]: the whole design's matrix, where there are such data."""
        subject, cell = np.nonzero(np.any([self.met[kind] for kind in kinds], axis=0))
        return self.between.matrix[subject, :, None] * self.within.matrix[cell, None]

    @cached_property
    def lost_interactions(self) -> list[tuple[str, str]]:
        """Each group or covariate whose interaction with a condition the data cannot show."""
        rows, lost = self.rows_met([kind for kind in self.met if kind != "stimulus"] or ["stimulus"]), []
        for factor, condition in product(self.between.columns, self.within.columns):
            across, inside = self.between.terms_of(factor), self.within.terms_of(condition)
            across[0] = inside[0] = True
            matrix = rows[:, across][:, :, inside]
            ranks = [np.linalg.matrix_rank(part.reshape(len(rows), -1)) for part in (matrix, matrix[:, 0])]
            if ranks[0] < across.sum() * ranks[1]:
                lost.append((factor, condition))
        return lost

    @cached_property
    def is_fitted(self) -> np.ndarray:
        """[between term, within term]: false for the weights of those interactions."""
        is_fitted = np.ones((self.between.matrix.shape[1], self.terms), dtype=bool)
        for factor, condition in self.lost_interactions:
            is_fitted[np.ix_(self.between.terms_of(factor), self.within.terms_of(condition))] = False
        return is_fitted


def _within(trials: pd.DataFrame, conditions: Sequence[str]) -> Terms:
    if not conditions:
        return Terms(pd.DataFrame(index=[0]))
    labels = trials[list(conditions)].astype("str")
    within = Terms(labels.dropna().drop_duplicates().sort_values(list(conditions), ignore_index=True))
    if within.matrix.shape[1] > MOST_TERMS:
        raise DesignError(
            f"the levels of {' and '.join(f'`{name}`' for name in conditions)} would give each subject "
            f"{within.matrix.shape[1]} values of every parameter, past the limit of {MOST_TERMS}; merge "
            "levels under `labels`, or name fewer under `group_fit.factors`"
        )
    within.check_distinct("the trials")
    return within


def _check_between(terms: Terms) -> None:
    for name, values in terms.table.items():
        counts = values.value_counts()
        if len(counts) < 2:
            raise DesignError(f"`{name}` is the same for every subject, and so has no effect; leave it out")
        if name in terms.covariates:
            continue
        if len(counts) > MOST_LEVELS:
            raise DesignError(
                f"`groups.{name}` has {len(counts)} levels, past the limit of {MOST_LEVELS}; if it is a "
                "number, list it under `covariates`"
            )
        if counts.min() < 2:
            level = counts.idxmin()
            raise DesignError(
                f"the level {level!r} of `{name}` has one member, subject {values.eq(level).idxmax()}, so "
                "its effect cannot be told from that subject's own; mend the label, or name them under "
                "`exclude_subjects`"
            )
    subjects, count = terms.matrix.shape
    if count > 1 and subjects <= count:
        raise DesignError(f"{subjects} subjects are too few for the effects of {', '.join(terms.table)}")
    terms.check_distinct("these subjects")
