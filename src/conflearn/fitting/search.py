"""Find the optima of each subject's posterior under a wide prior. The best is the subject's fit alone.

No search of a rough surface is certain. So each subject is searched again, with other random numbers, until
two searches agree on how good the best optimum is.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit, logit

from conflearn.config import Fits
from conflearn.fitting.likelihood import Likelihood, Part
from conflearn.fitting.mixture import Normal
from conflearn.fitting.optimiser import Tolerances, best_apart, descend
from conflearn.progress import progress

AGREE_WITHIN = 1.0  # log units
MOST_SEARCHES = 6  # each after the second explores more than the last
MOST_OPTIMA = 4
PRUNE_BELOW = 15.0  # log units under the best optimum
DISTINCT = 0.3  # on the unbounded scale, in some coefficient
APART = 0.15  # share of a range: starts nearer than this would find the same optimum
FAR, FAR_STARTS = 0.28, 4  # others span the range, since a guess can be poor on the way to the best optimum
BLIND_STARTS = 2  # from the best of draws from the prior, and as many from other subjects' optima
MOST_BORROWED = 64  # optima of other subjects, which are tried as starts
WIDTH = 24.0  # of the box that is searched, which reaches to within 0.001% of each end of a range
INSIDE = 0.01  # a start keeps this share of a range from its ends
LEAST_SD = 0.05
STAGES = ((None, 12), (4, 15), (2, 50))  # how many of the best climbs go on, and for how many steps
TOLERANCES = Tolerances(gain=0.01, margin=PRUNE_BELOW, distance=0.004, relative=False)


class Optima(NamedTuple):
    """Of one subject, with the best first."""

    points: np.ndarray  # [optimum, coefficient]
    log_posterior: np.ndarray  # less a constant
    gap: float = np.nan  # between the best optima of the two best searches


def find_optima(
    likelihood: Likelihood, prior: Normal, settings: Fits, rng: np.random.Generator, label: str, checked: bool
) -> list[Optima]:
    """`checked` asks for searches until two agree; otherwise there is one."""
    searches: list[list[Optima]] = [[] for _ in likelihood.parts]
    waiting = list(range(len(searches)))
    for number in range(MOST_SEARCHES if checked else 1):
        # The first search borrows nothing, and no later one borrows the subject's own optima.
        known = [_combined(own).points[0] for own in searches if own]
        for subject in progress(waiting, f"{label}, search {number + 1}, subject"):
            others = known[:subject] + known[subject + 1 :]
            search = _Search(likelihood, subject, prior, rng)
            searches[subject].append(search.run(settings, effort=max(number, 1), others=others))
        waiting = [subject for subject in waiting if not _combined(searches[subject]).gap <= AGREE_WITHIN]
    return [_combined(own) for own in searches]


def find_pooled_optima(likelihood: Likelihood, optima: Sequence[Optima]) -> tuple[Normal, np.ndarray]:
    """A population that ignores outliers, and each subject's optimum under it that is nearest to the others.

    An outlier can often be explained nearly as well in the others' way. The posterior then has two modes: one
    with the outlier and a wide SD, and one without.
    """
    best = np.array([own.points[0] for own in optima])
    middle = np.median(best, axis=0)
    prior = Normal(middle, np.maximum(1.4826 * np.median(np.abs(best - middle), axis=0), LEAST_SD))
    pooled = []
    for subject, own in enumerate(optima):
        points = _climb(likelihood, subject, prior, np.vstack([middle, own.points[0]])).points
        pooled.append(points[prior.log_density(points).argmax()])
    return prior, np.array(pooled)


def missed_by(
    likelihood: Likelihood, subject: int, prior: Normal, optima: Optima, draws: np.ndarray
) -> float:
    """How much better than the best optimum any of these [draw, coefficient] points is."""
    return float(_log_posterior(likelihood, subject, prior, draws).max() - optima.log_posterior[0])


def _climb(likelihood: Likelihood, subject: int, prior: Normal, starts: np.ndarray) -> Optima:
    """A whole number is held, since the likelihood jumps along it. Each of its values is a problem apart."""
    held, free = np.split(_rounded(likelihood, starts), [int(likelihood.space.whole)], axis=1)
    values, problems = np.unique(held, axis=0, return_inverse=True)

    def errors_at(in_box: np.ndarray, problem: np.ndarray) -> np.ndarray:
        probes = (in_box.reshape(-1, in_box.shape[-1]) - 0.5) * WIDTH
        points = np.hstack([values[problem].repeat(in_box.shape[1], axis=0), probes])
        return -_log_posterior(likelihood, subject, prior, points).reshape(in_box.shape[:-1])

    in_box, errors = free / WIDTH + 0.5, np.zeros(len(starts))
    for most, steps in STAGES:
        going = np.argsort(errors, kind="stable")[:most]
        going = going[errors[going] < errors.min() + PRUNE_BELOW]
        in_box[going], errors[going] = descend(errors_at, in_box[going], problems[going], TOLERANCES, steps)
    return _distinct(np.hstack([held, (in_box - 0.5) * WIDTH]), -errors)


def _rounded(likelihood: Likelihood, points: np.ndarray) -> np.ndarray:
    """With any whole number at the middle of the stretch that rounds to it."""
    if not likelihood.space.whole:
        return points
    lone = likelihood.parameters[likelihood.space.names[0]]
    values = lone.at_share(expit(points[:, 0])).round()
    middles = (lone.share_of(values - 0.5) + lone.share_of(values + 0.5)) / 2
    return np.column_stack([logit(middles), points[:, 1:]])


def _log_posterior(likelihood: Likelihood, subject: int, prior: Normal, points: np.ndarray) -> np.ndarray:
    points = _padded(points, likelihood.size)
    return likelihood.of_subject(subject, points) + prior.log_density(points)


def _padded(points: np.ndarray, size: int) -> np.ndarray:
    """Points without effects of conditions get effects of 0."""
    whole = np.zeros((len(points), size))
    whole[:, : points.shape[1]] = points
    return whole


def _combined(searches: Sequence[Optima]) -> Optima:
    optima = _distinct(*(np.concatenate(part) for part in zip(*(each[:2] for each in searches), strict=True)))
    bests = sorted(each.log_posterior[0] for each in searches)
    return optima._replace(gap=bests[-1] - bests[-2] if len(bests) > 1 else np.nan)


def _distinct(points: np.ndarray, log_posterior: np.ndarray) -> Optima:
    kept = best_apart(np.ascontiguousarray(points), -log_posterior, MOST_OPTIMA, DISTINCT)
    kept = kept[log_posterior[kept] > log_posterior.max() - PRUNE_BELOW]
    return Optima(points[kept], log_posterior[kept])


class _Search(NamedTuple):
    """Points without effects of conditions are explored first, since they have fewer coefficients."""

    likelihood: Likelihood
    subject: int
    prior: Normal
    rng: np.random.Generator

    def run(self, settings: Fits, effort: int, others: Sequence[np.ndarray]) -> Optima:
        size, learned = len(self.likelihood.parameters), len(self.likelihood.space.names)
        if not size:
            return Optima(np.empty((1, 0)), self.likelihood.of_subject(self.subject, np.empty((1, 0))))
        if learned > 1:
            count, most = settings.candidates * learned * effort, max(settings.starts // 2, 1) * effort
        else:
            count, most = settings.grid_points * effort if learned else 1, 2 * effort
        guesses = self._guesses(self._settings(count))
        guessed = self._near_and_far(guesses, most, learned)
        blind = self._best(self._from_prior(settings.candidates * 4 * effort), BLIND_STARTS * effort, size)
        starts = [guessed, self._other_starts(guessed[:1]), blind]
        if others:
            borrowed = self.rng.permutation(others)[:MOST_BORROWED, :size]
            starts.append(self._best(borrowed, BLIND_STARTS * effort, size))
        optima = _climb(self.likelihood, self.subject, self.prior, np.vstack(starts))
        if self.likelihood.space.whole:
            optima = self._along_whole_numbers(optima, settings.starts)
        if size == self.likelihood.size:
            return optima
        return _climb(self.likelihood, self.subject, self.prior, _padded(optima.points, self.likelihood.size))

    def _along_whole_numbers(self, optima: Optima, most: int) -> Optima:
        """Try the other whole numbers at the best optimum until none is better, since no climb moves one."""
        shares = self._settings(0)
        while True:
            points = np.tile(optima.points[0], (len(shares), 1))
            points[:, :1] = _unbounded(shares)
            starts = self._best(points, most, 1, apart=1e-6)
            found = _combined([optima, _climb(self.likelihood, self.subject, self.prior, starts)])
            if found.log_posterior[0] < optima.log_posterior[0] + TOLERANCES.gain:
                return found
            optima = found

    @property
    def _parts(self) -> list[Part]:
        return [part for part in self.likelihood.parts[self.subject] if part.responses.counted.any()]

    def _best(self, points: np.ndarray, most: int, among: int, apart: float = APART) -> np.ndarray:
        """Those that lie apart in their first `among` parameters."""
        errors = -_log_posterior(self.likelihood, self.subject, self.prior, points)
        return points[best_apart(expit(points[:, :among]), errors, most, apart)]

    def _near_and_far(self, points: np.ndarray, most: int, among: int) -> np.ndarray:
        """The best few, and then those that span the range."""
        errors = -_log_posterior(self.likelihood, self.subject, self.prior, points)
        shares = expit(points[:, :among])
        near, far = best_apart(shares, errors, most, APART), best_apart(shares, errors, FAR_STARTS, FAR)
        return points[np.append(near, far[~np.isin(far, near)])]

    def _from_prior(self, count: int) -> np.ndarray:
        size = len(self.likelihood.parameters)
        return self.rng.normal(self.prior.mean[:size], self.prior.sd[:size], (count, size))

    def _settings(self, count: int) -> np.ndarray:
        """Of the learner, as shares all over its range. A whole number takes every value."""
        space = self.likelihood.space
        if space.whole:
            lone = self.likelihood.parameters[space.names[0]]
            return lone.share_of(np.arange(round(lone.low), round(lone.high) + 1))[:, None]
        strata = self.rng.permuted(np.tile(np.arange(count), (len(space.names), 1)), axis=1).T
        return space.spread((strata + self.rng.random(strata.shape)) / count)

    def _guesses(self, shares: np.ndarray) -> np.ndarray:
        """These settings of the learner, each with the response models' guess at their own."""
        points = self._from_prior(len(shares))
        points[:, : shares.shape[1]] = _unbounded(shares)
        for part in self._parts:
            belief, _ = part.belief(self.likelihood.settings(_padded(points, self.likelihood.size)).shares)
            self._set(points, part.fitted, part.model.start(part.responses, belief))
        return points

    def _other_starts(self, best: np.ndarray) -> np.ndarray:
        """Those that the response models make of the best guess."""
        starts = [best[:0]]
        for part in self._parts:
            for changes in part.model.other_starts(part.responses):
                starts.append(best.copy())
                self._set(starts[-1], part.fitted, changes)
        return np.vstack(starts)

    def _set(self, points: np.ndarray, places: Mapping[str, int], values: Mapping[str, Any]) -> None:
        parameters = list(self.likelihood.parameters.values())
        for name in values.keys() & places.keys():
            shares = parameters[places[name]].share_of(np.ravel(values[name]))
            points[:, places[name]] = _unbounded(np.nan_to_num(shares, nan=0.5))


def _unbounded(shares: np.ndarray) -> np.ndarray:
    return logit(shares.clip(INSIDE, 1 - INSIDE))
