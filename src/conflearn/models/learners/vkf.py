"""The binary volatile Kalman filter (Piray & Daw 2020)."""

import numpy as np

from conflearn.compiled import kernel
from conflearn.models.functions import LEAST_VARIANCE, learner
from conflearn.models.learner import Parameter


@learner(
    volatility_rate=Parameter(0, 1), noise=Parameter(1e-4, 1, log=True), initial_volatility=Parameter(0, 1)
)
@kernel()
def vkf(
    stimuli: np.ndarray, volatility_rate: float, noise: float, initial_volatility: float
) -> tuple[np.ndarray, np.ndarray]:
    """The log odds move by s = √(w + v)(y - m). With the gain k = (w + v) / (w + v + noise), their variance
    w ← (1 - k)(w + v), and the volatility v ← v + volatility_rate (s² + k w - k v).

    The variance of the probability is taken to first order, as (m (1 - m))² w.
    """
    out, log_odds, m, w, v = np.empty((2, len(stimuli))), 0.0, 0.5, noise, initial_volatility
    for t in range(len(stimuli)):
        step, gain = np.sqrt(w + v) * (1 - stimuli[t] - m), (w + v) / (w + v + noise)
        log_odds += step
        w, v = (1 - gain) * (w + v), v + volatility_rate * (step * step + gain * w - gain * v)
        m = 1 / (1 + np.exp(-log_odds))
        out[0, t], out[1, t] = m, -np.log(max((m * (1 - m)) ** 2 * w, LEAST_VARIANCE))
    return out[0], out[1]
