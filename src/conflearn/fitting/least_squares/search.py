"""A global search for the least error. One pass over shared candidates gives every fold its starts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar

from conflearn.config import Config
from conflearn.fitting.least_squares.losses import Estimates
from conflearn.fitting.least_squares.sweeper import Sweeper
from conflearn.fitting.optimiser import Tolerances, best_apart, descend
from conflearn.fitting.space import TOLERANCE, Space
from conflearn.models.observer import Observer

APART = 0.15  # share of a range: starts nearer than this would find the same optimum
FAR = 0.35  # and a plateau could still hold all of those, so others start this far apart
DISTINCT, LEVEL = 0.01, 2e-5  # two optima differ by these shares of a range, and of their error
MARGIN = 0.02  # lesser optima of the whole are followed this far, since one may win in a fold
GAIN, SAME = 1e-5, 0.03  # the optimiser's tolerances
CONTENDING = 1.05  # a dip or an optimum is worth refining if its error is within this factor of the least
MOST_DIPS = 3
FOLD_STARTS = 3
WORSE_THAN_ANY = 100.0  # error of one response


class Folds(NamedTuple):
    """Each block in turn is left out of the fit."""

    points: np.ndarray  # [fold, parameter]
    trained: np.ndarray  # the summed error on the other blocks
    held_out: np.ndarray  # the summed squared error on that one


@dataclass
class Search:
    """Of one learner's parameters, for one subject's ratings."""

    space: Space
    ratings: Estimates
    sweeper: Sweeper
    candidates: np.ndarray
    sums: np.ndarray  # [candidate, block, sum]; NaN where the learner is undefined
    starts: int

    @property
    def best(self) -> np.ndarray:
        return self._optima[0]

    @property
    def best_candidate(self) -> np.ndarray:
        return self.candidates[self._errors(np.ones((1, self.ratings.blocks)), self.sums).argmin()]

    @cached_property
    def _optima(self) -> np.ndarray:
        """Distinct optima on all blocks, the best first. Points along a level ridge count as one."""
        whole = np.ones((1, self.ratings.blocks))
        (errors,) = self._errors(whole, self.sums)
        points, least = self.candidates[[errors.argmin()]], errors.min(keepdims=True)
        if not self._is_smooth:
            return points
        if len(self.space.names) == 1:
            found, reached = np.array([self._brent(dip) for dip in np.flatnonzero(_dips(errors)).tolist()]).T
        else:
            starts = self.candidates[self._spread(errors)]
            found, reached = self._descend(whole, starts, np.zeros(len(starts), dtype=int), MARGIN)
        points, least = np.vstack([points, found.reshape(len(reached), -1)]), np.append(least, reached)
        order = best_apart(self.space.shares(points), least, len(points), DISTINCT)
        return points[order[np.diff(least[order], prepend=-np.inf) > LEVEL * least[order]]]

    def cross_validate(self) -> Folds:
        trains = 1 - np.eye(self.ratings.blocks)
        errors = self._errors(trains, self.sums)
        points, least = self.candidates[errors.argmin(axis=1)], errors.min(axis=1)
        if self._is_smooth:
            starts_of = self._vertices if len(self.space.names) == 1 else self._fold_starts
            starts, folds = starts_of(trains, errors)
            for fold, point, error in zip(folds, *self._descend(trains, starts, folds), strict=True):
                if error < least[fold]:
                    points[fold], least[fold] = point, error
        sums = self.sums_at(points, trains) if self.space.names else self._without_parameters(trains)
        held_out = np.einsum("ffs->fs", sums)
        trained = sums.sum(axis=1) - held_out
        return Folds(
            points, self.ratings.error(trained, trained), self.ratings.squared_error(trained, held_out)
        )

    def _without_parameters(self, trains: np.ndarray) -> np.ndarray:
        return self.ratings.sums(
            np.repeat(self.sweeper.outputs(self.best)[..., None], len(trains), -1), trains
        )

    def sums_at(self, points: np.ndarray, trains: np.ndarray | None = None) -> np.ndarray:
        return self.sweeper.sums(points, trains)[0]

    @property
    def _is_smooth(self) -> bool:
        return bool(self.space.names) and not self.space.whole

    def _errors(self, trains: np.ndarray, sums: np.ndarray) -> np.ndarray:
        """[fold, point], infinite where the learner is undefined."""
        totals = (trains @ sums).swapaxes(0, 1)
        return np.fmin(self.ratings.error(totals, totals), np.inf)

    def _spread(self, errors: np.ndarray) -> np.ndarray:
        """The candidates to start from."""
        shares = self.space.shares(self.candidates)
        near, far = (
            best_apart(shares, errors, self.starts, APART),
            best_apart(shares, errors, self.starts, FAR),
        )
        return np.union1d(near, far)

    def _descend(
        self, trains: np.ndarray, starts: np.ndarray, folds: np.ndarray, margin: float = 0.0
    ) -> Sequence[np.ndarray]:
        low, width = self.space.bounds[0], self.space.bounds[1] - self.space.bounds[0]

        def errors_at(shares: np.ndarray, fold: np.ndarray) -> np.ndarray:
            sums = self.sums_at(
                low + width * shares.reshape(-1, len(low)), trains[fold.repeat(shares.shape[1])]
            )
            totals = np.einsum("rpbs,rb->rps", sums.reshape(*shares.shape[:2], *sums.shape[1:]), trains[fold])
            return np.ascontiguousarray(self.ratings.error(totals, totals))

        shares, errors = descend(
            errors_at, self.space.shares(starts), folds, Tolerances(GAIN, margin, SAME, True)
        )
        return low + width * shares, errors

    def _fold_starts(self, trains: np.ndarray, errors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The optima of the whole that contend in a fold, and its best candidate if that is a new one."""
        theirs, shares = self._errors(trains, self.sums_at(self._optima)), self.space.shares(self.candidates)
        folds, known = np.nonzero(_best_few(theirs, theirs < np.inf, FOLD_STARTS))
        tried, best = shares[self._spread(errors.sum(axis=0))], errors.argmin(axis=1)
        (new,) = np.nonzero(np.abs(tried - shares[best, None]).max(axis=2).min(axis=1) > APART)
        return np.vstack([self._optima[known], self.candidates[best[new]]]), np.append(folds, new)

    def _vertices(self, trains: np.ndarray, errors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Of the parabola through each dip of each fold, and that dip's neighbours."""
        folds, dips = np.nonzero(_dips(errors))
        middle = dips.clip(1, errors.shape[1] - 2)
        left, centre, right = errors[folds, middle + np.array([[-1], [0], [1]])]
        with np.errstate(all="ignore"):
            shift = np.nan_to_num((left - right) / (2 * (left - 2 * centre + right))) * (dips == middle)
        spacing = self.candidates[1] - self.candidates[0]
        return self.candidates[dips] + spacing * shift.clip(-1, 1)[:, None], folds

    def _brent(self, dip: int) -> tuple[float, float]:
        def error(coordinate: float) -> float:
            totals = self.sums_at(np.array([[coordinate]])).sum(axis=1)
            return np.fmin(self.ratings.error(totals, totals)[0], WORSE_THAN_ANY * len(self.ratings.rows))

        around = self.candidates[[max(dip - 1, 0), min(dip + 1, len(self.candidates) - 1)], 0]
        found = minimize_scalar(error, bounds=around, method="bounded", options={"xatol": TOLERANCE})
        return found.x, found.fun


def _dips(errors: np.ndarray) -> np.ndarray:
    """True at the best few local minima along the last axis."""
    falls, is_dip = errors[..., 1:] < errors[..., :-1], np.ones(errors.shape, dtype=bool)
    is_dip[..., 1:] &= falls
    is_dip[..., :-1] &= ~falls
    return _best_few(errors, is_dip, MOST_DIPS)


def _best_few(errors: np.ndarray, allowed: np.ndarray, most: int) -> np.ndarray:
    allowed = allowed & (errors <= CONTENDING * errors.min(axis=-1, keepdims=True))
    return allowed & (np.where(allowed, errors, np.inf).argsort(kind="stable").argsort() < most)


def searches(
    observer: Observer,
    stimuli: np.ndarray,
    first: np.ndarray,
    ratings: Sequence[Estimates],
    config: Config,
    grid_points: int | None = None,
) -> Iterator[Search]:
    """One for each kind of rating that the learner gives. They share the pass over the candidates."""
    space = Space.of(observer, config)
    candidates = space.candidates(config, grid_points or config.fits.grid_points)
    passes = Sweeper(observer, space, stimuli, first, ratings).sums(candidates) if ratings else []
    for given, sums in zip(ratings, passes, strict=True):
        if not np.isnan(sums).any(axis=(1, 2)).all():
            sweeper = Sweeper(observer, space, stimuli, first, [given])
            yield Search(space, given, sweeper, candidates, sums, config.fits.starts)
        elif given.quantity != "confidence":  # it is undefined everywhere, and says why
            observer.at(space.values(candidates[-1])).run(stimuli, first)
