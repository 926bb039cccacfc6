"""Global least squares. One pass over shared candidates gives every fold its starts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.optimize import least_squares, minimize_scalar

from conflearn.errors import UndefinedError
from conflearn.fitting.responses import Estimates
from conflearn.fitting.space import TOLERANCE, Space

APART = 0.15  # share of a range: starts nearer than this would find the same optimum
SAME = 0.01  # likewise, for two optima to be one
CONTENDING = 1.05  # a dip in the grid is refined if its error is within this factor of the least
MOST_DIPS = 3
FOLD_STARTS = 3
WORSE_THAN_ANY = 2.0  # residual, since ratings lie between 0 and 1


class Optimum(NamedTuple):
    error: float  # summed over the blocks that it was fitted on
    point: np.ndarray


@dataclass
class Search:
    """Of one learner's parameters, for one subject's ratings."""

    space: Space
    ratings: Estimates
    predict: Callable[[np.ndarray], np.ndarray]  # the learner's output at the questions, for a point
    candidates: np.ndarray
    sums: np.ndarray  # [candidate, block, sum]
    starts: int
    _optima: list[Optimum] = field(default_factory=list, init=False)

    def fit(self) -> Optimum:
        self._optima = self._descend(np.ones(self.ratings.blocks, dtype=bool), self.starts)
        return self._optima[0]

    def cross_validate(self) -> float:
        """The mean squared error of each block, predicted by a new fit to the others. Call `fit` first."""
        if self.ratings.blocks < 2:
            return np.nan
        total = 0.0
        for train in ~np.eye(self.ratings.blocks, dtype=bool):
            best = self._descend(train, 1, [each.point for each in self._optima[:FOLD_STARTS]])[0]
            sums = self.ratings.sums(self.predict(best.point))
            total += float(self.ratings.error(train @ sums, ~train @ sums))
        return total / len(self.ratings.observed)

    def _descend(self, train: np.ndarray, starts: int, known: Sequence[np.ndarray] = ()) -> list[Optimum]:
        """Distinct optima on the training blocks, the best first."""
        totals = train @ self.sums
        errors = self.ratings.error(totals, totals)
        found = [Optimum(errors.min(), self.candidates[errors.argmin()])]
        if len(self.space.names) == 1:
            found += [self._brent(train, dip) for dip in _dips(errors)]
        elif self.space.names:
            fresh = self._apart(self.candidates[np.argsort(errors, kind="stable")], APART, starts)
            found += [self._least_squares(train, start) for start in self._apart([*known, *fresh], SAME)]
        found.sort(key=lambda optimum: optimum.error)
        return [
            each
            for index, each in enumerate(found)
            if all(self.space.distances(better.point, each.point) > SAME for better in found[:index])
        ]

    def _apart(self, points: Iterable[np.ndarray], distance: float, most: float = np.inf) -> list[np.ndarray]:
        kept: list[np.ndarray] = []
        for point in points:
            if len(kept) >= most:
                break
            if not kept or self.space.distances(np.array(kept), point).min() > distance:
                kept.append(point)
        return kept

    def _residuals(self, point: np.ndarray, rows: np.ndarray) -> np.ndarray:
        try:
            return self.ratings.residuals(self.predict(point), rows)
        except UndefinedError:
            return np.full(rows.sum(), WORSE_THAN_ANY)

    def _brent(self, train: np.ndarray, dip: int) -> Optimum:
        def error(coordinate: float) -> float:
            return float(np.sum(self._residuals(np.array([coordinate]), rows) ** 2))

        rows = train[self.ratings.block]
        around = self.candidates[[max(dip - 1, 0), min(dip + 1, len(self.candidates) - 1)], 0]
        found = minimize_scalar(error, bounds=around, method="bounded", options={"xatol": TOLERANCE})
        return Optimum(found.fun, np.array([found.x]))

    def _least_squares(self, train: np.ndarray, start: np.ndarray) -> Optimum:
        found = least_squares(
            partial(self._residuals, rows=train[self.ratings.block]),
            start,
            bounds=self.space.bounds,
            ftol=1e-7,
            max_nfev=50 * len(start),
        )
        return Optimum(2 * found.cost, found.x)


def _dips(errors: np.ndarray) -> np.ndarray:
    padded = np.concatenate([[np.inf], errors, [np.inf]])
    dips = np.flatnonzero(
        (errors < padded[:-2]) & (errors <= padded[2:]) & (errors <= CONTENDING * errors.min())
    )
    return dips[np.argsort(errors[dips], kind="stable")][:MOST_DIPS]
