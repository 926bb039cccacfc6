"""Choices of the next stimulus: logistic in the learner's log odds, with a slope and a bias."""

import numpy as np

from conflearn.compiled import kernel
from conflearn.fitting.least_squares.losses import Estimates
from conflearn.outcomes.symbols import LEAST_PROBABILITY

RIDGE = 1e-6  # keeps the slope finite for a subject whom the learner predicts without fail
CONVERGED = 1e-12  # of the deviance


class Choices(Estimates):
    """With more than two stimuli, a softmax of the log probabilities, with a bias for all but the last.

    The search minimises the deviance. The squared error that is reported is the Brier score.
    """

    name = "choice"

    def _prepare(self) -> None:
        self._chosen = self.observed.astype(np.int64)
        self.quantity = "probabilities" if self._symbols > 2 else "estimate"

    def signal(self, predicted: np.ndarray) -> np.ndarray:
        """[question, stimulus, ...]: the log odds against the last stimulus."""
        shares = predicted if self._symbols > 2 else np.stack([predicted, 1 - predicted], axis=1)
        logs = np.log(np.maximum(shares, LEAST_PROBABILITY))
        return logs[:, :-1] - logs[:, -1:]

    def sums(self, predicted: np.ndarray, trains: np.ndarray | None = None) -> np.ndarray:
        return self._logistic_fits(predicted, trains)[0]

    def squared_error(self, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        return test[..., 1]

    def fitted(self, predicted: np.ndarray) -> tuple[float, dict[str, float]]:
        sums, weights = self._logistic_fits(predicted[..., None])
        further = [f"choice_bias_{stimulus}" for stimulus in range(2, self._symbols)]
        names = ["choice_slope", "choice_bias", *further]
        return -sums[..., 0].sum() / 2, dict(zip(names, weights[0], strict=True))

    def _logistic_fits(
        self, predicted: np.ndarray, trains: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        x = np.ascontiguousarray(self.signal(predicted).transpose(2, 0, 1))
        centre = x.mean(axis=1, keepdims=True)
        spread = np.maximum((x - centre).std(axis=(1, 2), keepdims=True), 1e-12)
        trains = np.ones((len(x), self.blocks)) if trains is None else trains
        free = (0,) * (self._symbols - 1)
        sums, weights = _logistic((x - centre) / spread, self._chosen, self.block, trains, free)
        slopes = weights[:, :1] / spread[:, 0]
        return sums, np.hstack([slopes, weights[:, 1:] - slopes * centre[:, 0]])


@kernel(error_model="numpy")
def _logistic(
    x: np.ndarray, chosen: np.ndarray, block: np.ndarray, trains: np.ndarray, one_a_bias: tuple[int, ...]
) -> tuple[np.ndarray, np.ndarray]:
    """For each setting, Newton's method on its training blocks. It gives [setting, block, deviance and Brier
    score], and the slope and biases. Each starts from the last one's answer, which is often nearly its own.
    """
    size = len(one_a_bias) + 1
    sums, found = np.full((len(x), trains.shape[1], 2), np.nan), np.full((len(x), size), np.nan)
    weights, step, gradient, hessian = np.zeros(size), np.zeros(size), np.empty(size), np.empty((size, size))
    for k in range(len(x)):
        if not np.isfinite(x[k, 0, 0]):
            continue
        least = 1e-9  # the deviance at weights of 0, toward which a poor start is drawn back
        for i in range(size):
            step[i] = weights[i]
        for held in block:
            least += 2 * np.log(size) * trains[k, held]
        for _ in range(100):
            loss = _pass(x[k], chosen, block, trains[k], weights, one_a_bias, sums[k], gradient, hessian)
            if loss <= least * (1 + 1e-12):
                least, step[:] = loss, -np.linalg.solve(hessian, gradient)
                if -(step * gradient).sum() < CONVERGED:
                    break
                weights += step
            else:
                step /= 2
                weights -= step
        found[k] = weights
    return sums, found


@kernel(error_model="numpy", fastmath={"contract"})
def _pass(
    x: np.ndarray,
    chosen: np.ndarray,
    block: np.ndarray,
    train: np.ndarray,
    weights: np.ndarray,
    one_a_bias: tuple[int, ...],
    sums: np.ndarray,
    gradient: np.ndarray,
    hessian: np.ndarray,
) -> float:
    """The penalised deviance of the training blocks, with half its gradient and Hessian."""
    free, loss, product = len(one_a_bias), 0.0, 1.0
    p = np.empty(free)
    sums[:], hessian[:] = 0.0, 0.0
    for i in range(free + 1):
        gradient[i], hessian[i, i] = RIDGE * weights[i], RIDGE
        loss += RIDGE * weights[i] ** 2
    for q in range(len(chosen)):
        total, mean, its_block, counts = 1.0, 0.0, block[q], train[block[q]]
        for s in range(free):
            p[s] = np.exp(max(min(weights[0] * x[q, s] + weights[1 + s], 100.0), -100.0))
            total += p[s]
        for s in range(free):
            p[s] /= total
            mean += p[s] * x[q, s]
        product *= p[chosen[q]] if chosen[q] < free else 1 / total
        if (
            product < 1e-150 or q + 1 == len(chosen) or block[q + 1] != its_block
        ):  # one logarithm serves for many
            sums[its_block, 0] -= 2 * np.log(product)
            loss, product = loss - 2 * counts * np.log(product), 1.0
        sums[its_block, 1] += (1 / total - (chosen[q] == free)) ** 2 / 2
        hessian[0, 0] += counts * mean * mean / total
        for s in range(free):
            miss, lean = p[s] - (chosen[q] == s), x[q, s] - mean
            sums[its_block, 1] += miss * miss / 2
            gradient[0] += counts * miss * x[q, s]
            gradient[1 + s] += counts * miss
            hessian[0, 0] += counts * p[s] * lean * lean
            hessian[0, 1 + s] = hessian[1 + s, 0] = hessian[0, 1 + s] + counts * p[s] * lean
            for other in range(free):
                hessian[1 + s, 1 + other] += counts * p[s] * ((s == other) - p[other])
    return loss
