"""The noise that every rating model shares.

A rating aims at a mean, on the slider's own scale or in log odds. It misses by an error, part of which
carries over from the last rating, and is recorded as the nearest value that the scale allows. With some
probability the subject lapses, and puts the slider anywhere. On a circle, an error of over half a turn
also ends anywhere.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import logit

from conflearn.compiled import kernel
from conflearn.models.recursions import around
from conflearn.outcomes.outcome import shorter_way
from conflearn.responses.model import Values
from conflearn.responses.noise import HEAVY_DEGREES, below, density
from conflearn.responses.observations import Responses, once_for_responses
from conflearn.responses.scale import Scale

LEAST_LAPSE = 1e-6  # so that no rating is impossible
NO_CUTS = np.zeros((1, 0, 1))


class Positions(NamedTuple):
    """A subject's ratings, as the likelihood needs them."""

    position: np.ndarray  # on the scale of the noise
    follows: np.ndarray  # true where the last rating's error can carry over
    stretch: np.ndarray  # turns a density there into one on the slider, or into a step's probability
    rounding: np.ndarray  # the variance that rounding to a step adds
    chance: np.ndarray  # of this rating, in a lapse
    level: np.ndarray  # how many cuts lie below a rating that is known only to lie between two; else -1
    cuts: np.ndarray  # [1, cut, 1]: the scale's own, on the scale of the noise


@once_for_responses
def positions(responses: Responses, in_log_odds: bool) -> Positions:
    if responses.is_circular:  # it has no ends, and no steps that would turn with it
        ones = np.ones(len(responses))
        return Positions(
            responses.values, responses.follows, ones, 0 * ones, ones, -ones.astype(int), NO_CUTS
        )
    scale, width = responses.scale, responses.scale.high - responses.scale.low
    ratings = np.clip(responses.values, *_inner_ends(scale))
    slope = 1 / (ratings * (1 - ratings)) if in_log_odds else np.ones(len(ratings))
    level = scale.cuts.searchsorted(responses.values)
    is_censored = (level != 1) | scale.is_coarse
    widths = np.diff([scale.low, *scale.cuts, scale.high])
    return Positions(
        logit(ratings) if in_log_odds else ratings,
        responses.follows,
        slope * (scale.step or 1),
        (slope * scale.step) ** 2 / (2 * np.pi),
        np.where(is_censored, widths[level], scale.step or 1) / width,
        np.where(is_censored, level, -1),
        (logit(scale.cuts) if in_log_odds else scale.cuts).reshape(1, -1, 1),
    )


def _inner_ends(scale: Scale) -> tuple[float, float]:
    """The middles of the two end levels, which have finite log odds."""
    return (scale.low + scale.cuts[0]) / 2, (scale.high + scale.cuts[-1]) / 2


def likelihood(
    responses: Responses,
    mean: np.ndarray,
    values: Values,
    in_log_odds: bool = False,
    cuts: np.ndarray | None = None,
) -> np.ndarray:
    """[response, setting]: a probability where a rating is one of several steps or at an end, else a density.

    `cuts` replaces those of the scale.
    """
    *ratings, own_cuts = positions(responses, in_log_odds)
    noise, nothing = values["noise"], np.zeros(values["noise"].shape)
    return _likelihood(
        *ratings,
        own_cuts if cuts is None else cuts,
        responses.is_circular,
        mean,
        noise,
        values.get("tails", nothing),
        values["autocorrelation"],
        values.get("lapse", nothing),
    )


@kernel(fastmath={"contract"}, error_model="numpy")
def _likelihood(
    position: np.ndarray,
    follows: np.ndarray,
    stretch: np.ndarray,
    rounding: np.ndarray,
    chance: np.ndarray,
    level: np.ndarray,
    cuts: np.ndarray,
    is_circle: bool,
    mean: np.ndarray,
    noise: np.ndarray,
    tails: np.ndarray,
    autocorrelation: np.ndarray,
    lapse: np.ndarray,
) -> np.ndarray:
    settings = mean.shape[1]
    out, centre, variance = np.empty(mean.shape), np.empty(settings), np.empty(settings)
    for i in range(len(position)):
        row, last = min(i, len(noise) - 1), max(i - 1, 0)
        carries, now, before = 1.0 * follows[i], position[i], position[last]
        for k in range(settings):
            rho = autocorrelation[row, k] * carries
            centre[k] = mean[i, k] + rho * around(before - mean[last, k], is_circle)
            variance[k] = noise[row, k] ** 2 * (1 - rho * rho)
        if is_circle:
            for k in range(settings):
                out[i, k] = density(around(now - centre[k], True), variance[k], tails[row, k])
                out[i, k] += 2 * below(-0.5, variance[k], tails[row, k])
        elif level[i] < 0:
            added, factor = rounding[i], stretch[i]
            for k in range(settings):
                out[i, k] = factor * density(now - centre[k], variance[k] + added, tails[row, k])
        else:
            for k in range(settings):
                cut_row, column = min(i, len(cuts) - 1), min(k, cuts.shape[2] - 1)
                lower, upper = 0.0, 1.0
                if level[i] > 0:
                    lower = below(cuts[cut_row, level[i] - 1, column] - centre[k], variance[k], tails[row, k])
                if level[i] < cuts.shape[1]:
                    upper = below(cuts[cut_row, level[i], column] - centre[k], variance[k], tails[row, k])
                out[i, k] = upper - lower
        in_a_lapse = chance[i]
        for k in range(settings):
            lapses = lapse[row, k] + LEAST_LAPSE
            out[i, k] = (1 - lapses) * out[i, k] + lapses * in_a_lapse
    return out


def noise_of(residuals: np.ndarray, responses: Responses) -> dict[str, np.ndarray]:
    """The SD and the autocorrelation of each setting's residuals."""
    residuals = residuals * responses.counted[:, None]
    squares = np.sum(residuals**2, axis=0) + 1e-12
    products = responses.follows[1:].astype(float) @ (residuals[1:] * residuals[:-1])
    return {"noise": np.sqrt(squares / responses.counted.sum()), "autocorrelation": products / squares}


def sample(
    responses: Responses,
    mean: np.ndarray,
    values: Values,
    rng: np.random.Generator,
    noise: float,
    in_log_odds: bool = False,
    cuts: np.ndarray | None = None,
) -> np.ndarray:
    scale, count = responses.scale, len(responses)
    carried = values["autocorrelation"].ravel() * responses.follows
    gaussian, lapsed = rng.standard_normal(count), lapses(responses, values, rng)
    errors = noise * values["noise"].ravel() * np.sqrt(1 - carried**2) * with_tails(gaussian, values, rng)
    if responses.is_circular:
        return _on_a_circle(mean.ravel(), errors, carried * bool(noise), lapsed, rng)
    if cuts is None:
        cuts = (logit(scale.midpoints) if in_log_odds else scale.midpoints).reshape(1, -1, 1)
    return _ratings(
        mean.ravel(),
        errors,
        carried if noise else np.zeros(count),
        lapsed,
        scale.level_values,
        cuts,
        (scale.low, scale.high, *_inner_ends(scale)),
        in_log_odds,
    )


def _on_a_circle(
    mean: np.ndarray, errors: np.ndarray, carried: np.ndarray, lapsed: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    errors = np.where((np.abs(errors) <= 0.5) & np.isnan(lapsed), errors, rng.random(len(errors)) - 0.5)
    for i in np.flatnonzero(np.broadcast_to(carried, len(errors))):
        errors[i] = shorter_way(errors[i] + carried[i] * errors[i - 1], True)
    return (mean + errors) % 1


def with_tails(gaussian: np.ndarray, values: Values, rng: np.random.Generator) -> np.ndarray:
    """These standard errors, with the share `tails` replaced by heavy-tailed ones."""
    if not np.any(values.get("tails", 0.0)):
        return gaussian
    is_heavy = rng.random(len(gaussian)) < values["tails"].ravel()
    return np.where(is_heavy, rng.standard_t(HEAVY_DEGREES, len(gaussian)), gaussian)


def lapses(responses: Responses, values: Values, rng: np.random.Generator) -> np.ndarray:
    """The rating that each lapse gives, and NaN where there is none."""
    scale, (chance, place) = responses.scale, rng.random((2, len(responses)))
    anywhere = scale.nearest(scale.low + place * (scale.high - scale.low))
    return np.where(chance < np.ravel(values.get("lapse", 0.0)), anywhere, np.nan)


@kernel()
def _ratings(
    mean: np.ndarray,
    errors: np.ndarray,
    carried: np.ndarray,
    lapsed: np.ndarray,
    levels: np.ndarray,
    cuts: np.ndarray,
    ends: tuple[float, float, float, float],
    in_log_odds: bool,
) -> np.ndarray:
    low, high, inner_low, inner_high = ends
    ratings, last_error = np.empty(len(mean)), 0.0
    for i in range(len(mean)):
        rating = mean[i] + carried[i] * last_error + errors[i]
        if len(levels):
            rating = levels[np.searchsorted(cuts[min(i, len(cuts) - 1), :, 0], rating)]
        else:
            rating = min(max(1 / (1 + math.exp(-rating)) if in_log_odds else rating, low), high)
        if not math.isnan(lapsed[i]):
            rating = lapsed[i]
        ratings[i] = rating
        position = min(max(rating, inner_low), inner_high)
        last_error = (math.log(position / (1 - position)) if in_log_odds else position) - mean[i]
    return ratings
