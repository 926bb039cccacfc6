"""A slider that starts where it was left, and that the subject does not always move."""

from dataclasses import replace

import numpy as np

from conflearn.compiled import kernel
from conflearn.models.learner import Parameter
from conflearn.models.recursions import around
from conflearn.outcomes.outcome import shorter_way
from conflearn.responses import slider
from conflearn.responses.lines import regression_weights
from conflearn.responses.model import ResponseModel, Values, varies
from conflearn.responses.models.scaled import BIAS, FULL_GAIN, GAIN, scaled_estimate
from conflearn.responses.noise import HEAVY_DEGREES, heavy_below, heavy_density, inlined
from conflearn.responses.observations import Belief, Responses, once_for_responses
from conflearn.responses.rating import LAPSE

LEAST_CHANCE = 1e-9  # that the slider stays, so that no response is impossible
THRESHOLD = Parameter(
    0.01, 10, log=True, default=0.5, meaning="the distance from the aim at which a move becomes likely"
)
HELD_FOR_A_MEAN = ("gain", "bias", "reach", "lapse")
# Where the target never moves, people who do learn wander far from it, and `growth` would only mimic `noise`.
HELD_WITHOUT_A_MEAN = ("bias", "growth", "lapse")
OF_A_MEAN = {"gain": FULL_GAIN, "threshold": replace(THRESHOLD, low=0.001, high=1, default=0.05)}


@once_for_responses
def stays(responses: Responses) -> np.ndarray:
    return responses.follows & (np.abs(responses.errors(responses.previous[:, None])[:, 0]) < 1e-9)


@once_for_responses
def _last_moves(responses: Responses) -> np.ndarray:
    """For each response, the number of the latest one before it at which the slider moved."""
    return np.roll(np.maximum.accumulate(np.where(stays(responses), 0, np.arange(len(responses)))), 1)


@inlined
def move_probability(distance: float, floor: float, threshold: float) -> float:
    """It rises from `floor` toward 1, and is halfway there when the slider is `threshold` from its target."""
    return 1 - (1 - floor) * threshold * threshold / (distance * distance + threshold * threshold)


@kernel(fastmath={"contract"}, error_model="numpy")
def _distances(
    ratings: np.ndarray,
    stayed: np.ndarray,
    is_circle: bool,
    estimate: np.ndarray,
    gain: np.ndarray,
    bias: np.ndarray,
    autocorrelation: np.ndarray,
) -> np.ndarray:
    """[response, setting]: from the last rating to the target. That of a block's first has no meaning."""
    settings = estimate.shape[1]
    out, last_error = np.empty(estimate.shape), np.zeros(settings)
    for i in range(len(ratings)):
        row, now, before, moved = min(i, len(gain) - 1), ratings[i], ratings[max(i - 1, 0)], not stayed[i]
        for k in range(settings):
            scaled = 0.5 + bias[row, k] + gain[row, k] * (estimate[i, k] - 0.5)
            out[i, k] = around(scaled + autocorrelation[row, k] * last_error[k] - before, is_circle)
            last_error[k] = around(now - scaled, is_circle) if moved else last_error[k]
    return out


@kernel(fastmath={"contract"}, error_model="numpy")
def _likelihood(
    ratings: np.ndarray,
    follows: np.ndarray,
    stretch: np.ndarray,
    rounding: np.ndarray,
    chance: np.ndarray,
    level: np.ndarray,
    cuts: np.ndarray,
    stayed: np.ndarray,
    is_circle: bool,
    distance: np.ndarray,
    noise: np.ndarray,
    growth: np.ndarray,
    lapse: np.ndarray,
    floor: np.ndarray,
    threshold: np.ndarray,
    reach: np.ndarray,
) -> np.ndarray:
    settings = distance.shape[1]
    out, landing = np.ones(distance.shape), np.empty(settings)
    for i in range(len(ratings)):
        if not follows[i]:
            continue
        row, before, still, in_a_lapse = min(i, len(noise) - 1), ratings[i - 1], 1.0 * stayed[i], chance[i]
        if level[i] >= 0:
            lower = cuts[0, level[i] - 1, 0] - before if level[i] > 0 else -1e9
            upper = cuts[0, level[i], 0] - before if level[i] < cuts.shape[1] else 1e9
            for k in range(settings):
                step = reach[row, k] * distance[i, k]
                variance = noise[row, k] ** 2 + (growth[row, k] * distance[i, k]) ** 2
                landing[k] = heavy_below(upper - step, variance) - heavy_below(lower - step, variance)
        elif is_circle and not stayed[i]:
            for k in range(settings):
                error = around(ratings[i] - before - reach[row, k] * distance[i, k], True)
                variance = noise[row, k] ** 2 + (growth[row, k] * distance[i, k]) ** 2
                landing[k] = heavy_density(error, variance) + 2 * heavy_below(-0.5, variance)
        elif rounding[i] or not stayed[i]:
            travel, added, factor = ratings[i] - before, rounding[i], stretch[i]
            for k in range(settings):
                step = reach[row, k] * distance[i, k]
                variance = noise[row, k] ** 2 + (growth[row, k] * distance[i, k]) ** 2
                landing[k] = factor * heavy_density(travel - step, variance + added)
        else:  # on a continuous scale, no move ends just where it began
            landing[:], in_a_lapse = 0.0, 0.0
        for k in range(settings):
            moves = move_probability(distance[i, k], floor[row, k], threshold[row, k])
            lapses = lapse[row, k] + slider.LEAST_LAPSE
            by_a_move = moves * ((1 - lapses) * landing[k] + lapses * in_a_lapse)
            out[i, k] = by_a_move + still * (1 + LEAST_CHANCE - moves)
    return out


class Sticky(ResponseModel):
    """The target is the scaled estimate, plus a share `autocorrelation` of the error that the last move left.

    A move covers the share `reach` of the way there, with heavy-tailed noise that grows with the distance.
    Without the autocorrelation, a slow drift in the errors would pass for a short reach behind a fast
    learner. A block's first rating says mostly where the slider started, and so is taken as given.

    On a mean, the gain and the reach are 1 and the bias is 0. People there move straight to where they expect
    the next outcome, and a shorter move is then the learner's to explain. Lapses are left to the heavy tails.
    """

    name, response = "sticky", "estimate"
    parameters = {
        "gain": GAIN,
        "bias": BIAS,
        "noise": Parameter(0.002, 1, log=True, default=0.04, meaning="the usual error of a small move"),
        "growth": Parameter(
            0,
            1,
            default=0,
            floor=0,
            meaning="the further error of a move, as a share of the distance to its aim",
        ),
        "autocorrelation": Parameter(
            0,
            0.99,
            default=0,
            floor=-1,
            ceiling=1,
            meaning="how much of a move's error carries over to the next",
        ),
        "lapse": LAPSE,
        "floor": Parameter(
            0.001,
            1,
            log=True,
            default=0.05,
            ceiling=1,
            meaning="the chance of moving a slider that is already in place",
        ),
        "threshold": THRESHOLD,
        "reach": Parameter(
            0, 1, default=1, floor=0, meaning="the share of the way to its aim that a move covers"
        ),
    }
    weight = "gain"

    def parameters_for(self, responses: Responses) -> dict[str, Parameter]:
        return dict(self.parameters) | ({} if responses.outcome.is_probability else OF_A_MEAN)

    def fitted_parameters(self, responses: Responses, belief: Belief) -> dict[str, Parameter]:
        """With a target that never moves, the autocorrelation does nothing that the reach cannot."""
        parameters = super().fitted_parameters(responses, belief)
        held: tuple[str, ...] = () if self.weight in parameters else ("autocorrelation",)
        if not responses.outcome.is_probability:
            held += HELD_FOR_A_MEAN if self.weight in parameters else HELD_WITHOUT_A_MEAN
        return {name: each for name, each in parameters.items() if name not in held}

    def likelihood(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        _, *ratings = slider.positions(responses, False)
        return _likelihood(
            responses.values,
            *ratings,
            stays(responses),
            responses.is_circular,
            self._distances(responses, belief, values),
            *(values[name] for name in ("noise", "growth", "lapse", "floor", "threshold", "reach")),
        )

    def sample(
        self, responses: Responses, belief: Belief, values: Values, rng: np.random.Generator, noise: float = 1
    ) -> np.ndarray:
        count, lapsed = len(responses), slider.lapses(responses, values, rng)
        scaled = scaled_estimate(belief, values).ravel()
        errors, chances = noise * rng.standard_t(HEAVY_DEGREES, count), rng.random(count)
        names = ("noise", "growth", "autocorrelation", "floor", "threshold", "reach")
        by_response = np.broadcast_to(np.hstack([values[name] for name in names]), (count, len(names)))
        ratings, rating, last_error, is_circle = np.empty(count), 0.5, 0.0, responses.is_circular
        anywhere = rng.random(count) - 0.5 if is_circle else lapsed
        for i, (usual, growth, carried, floor, threshold, reach) in enumerate(by_response.tolist()):
            is_first = not responses.follows[i]
            if is_first:
                rating, last_error = scaled[i] if is_circle else 0.5, 0.0
            distance = shorter_way(scaled[i] + carried * last_error - rating, is_circle)
            if is_first or chances[i] < move_probability(distance, floor, threshold):
                aim = rating + reach * distance
                error = errors[i] * (usual**2 + (growth * distance) ** 2) ** 0.5
                if is_circle:
                    landing = (
                        aim + (error if np.isnan(lapsed[i]) and abs(error) <= 0.5 else anywhere[i])
                    ) % 1
                else:
                    landing = responses.scale.nearest(aim + error) if np.isnan(lapsed[i]) else lapsed[i]
                if is_first or landing != rating:
                    rating, last_error = float(landing), float(shorter_way(landing - scaled[i], is_circle))
            ratings[i] = rating
        return ratings

    def squared_error(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        previous, follows = responses.previous[:, None], responses.follows[:, None]
        distance = self._distances(responses, belief, values)
        moves = move_probability.py_func(distance, values["floor"], values["threshold"])
        aim = previous + values["reach"] * distance
        expected = moves * (aim if responses.is_circular else aim.clip(0, 1)) + (1 - moves) * previous
        return responses.errors(np.where(follows, expected, scaled_estimate(belief, values))) ** 2

    def start(self, responses: Responses, belief: Belief) -> dict[str, np.ndarray]:
        moved = responses.counted & responses.follows & ~stays(responses)
        share = moved.sum() / responses.counted.sum()
        moved = moved if moved.any() else responses.counted
        if not responses.outcome.is_probability:
            misses = np.median(np.abs(responses.errors(belief.estimate)[moved]), axis=0)
            usual = {"growth": 0.1, "autocorrelation": 0.1, "floor": share / 2, "threshold": 0.05}
            if not varies(belief.estimate):
                steps = np.abs(responses.values - responses.previous)[moved]
                misses, usual["reach"] = np.minimum(misses, np.median(steps)), 0.1
            return {"noise": misses} | {name: np.array(value) for name, value in usual.items()}
        ratings, previous = responses.values[moved] - 0.5, responses.previous[moved, None] - 0.5
        now, then = belief.estimate[moved] - 0.5, belief.estimate[_last_moves(responses)[moved]] - 0.5
        level, pull, undone, kept = regression_weights(
            ratings, [now, then, previous], np.ones(len(ratings), bool)
        )
        residuals = ratings[:, None] - level - pull * now - undone * then - kept * previous
        carried = np.clip(-undone / np.maximum(pull, 1e-9), 0, 0.95)
        reach = np.clip((1 - kept) / (1 - carried), 0.02, 1)
        guess = {
            "gain": pull / reach,
            "bias": level / reach / (1 - carried),
            "reach": reach,
            "autocorrelation": carried,
            "noise": np.mean(np.abs(residuals), axis=0) / 2,
        }
        # Moves that hardly depend on the distance are fair to every setting, however well it fits.
        usual = {"growth": 0.15, "lapse": 0.01, "floor": 0.95 * share, "threshold": 1.0}
        return guess | {name: np.array(value) for name, value in usual.items()}

    def other_starts(self, responses: Responses) -> list[dict[str, float]]:
        """Frequent moves may also come from a low threshold."""
        share = np.mean(~stays(responses))
        return [{"threshold": 0.1, "floor": share / 2}] if share > 0.2 else []

    def _distances(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        of_target = (values[name] for name in ("gain", "bias", "autocorrelation"))
        return _distances(
            responses.values, stays(responses), responses.is_circular, belief.estimate, *of_target
        )


STICKY = Sticky()
