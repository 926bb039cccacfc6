"""The volatile Kalman filter (Piray & Daw 2020)."""

import numpy as np

from conflearn.models.elementary import exp
from conflearn.models.learner import Parameter
from conflearn.models.recursions import around, recursion


@recursion(
    volatility_rate=Parameter(0, 1, meaning="how quickly the assumed volatility is updated"),
    noise=Parameter(1e-4, 1, log=True, meaning="how noisy the stimuli are assumed to be"),
    initial_volatility=Parameter(0, 1, meaning="the assumed volatility as a block starts"),
)
def vkf(
    y: np.ndarray,
    fresh: np.ndarray,
    cell: np.ndarray,
    volatility_rate: np.ndarray,
    noise: np.ndarray,
    initial_volatility: np.ndarray,
) -> np.ndarray:
    """The log odds move by s = √(w + v)(y - m). With the gain g = (w + v) / (w + v + noise), their variance
    w ← (1 - g)(w + v), and the volatility v ← v + volatility_rate (s² + g w - g v).

    The variance of the probability is taken to first order, as (m (1 - m))² w.
    """
    settings = volatility_rate.shape[1]
    out, state = np.empty((2, len(y), settings)), np.empty((4, settings))
    means, log_odds, variances, volatilities = state[0], state[1], state[2], state[3]
    for t, seen in enumerate(y):
        c = cell[t]
        if fresh[t]:
            for k in range(len(means)):
                means[k], log_odds[k], variances[k], volatilities[k] = (
                    0.5,
                    0,
                    noise[c, k],
                    initial_volatility[c, k],
                )
        for k in range(len(means)):
            w, v = variances[k], volatilities[k]
            step, gain = np.sqrt(w + v) * (seen - means[k]), (w + v) / (w + v + noise[c, k])
            w, v = (1 - gain) * (w + v), v + volatility_rate[c, k] * (step * step + gain * w - gain * v)
            x = log_odds[k] + step
            m = 1 / (1 + exp(-x))
            means[k], log_odds[k], variances[k], volatilities[k] = m, x, w, v
            out[0, t, k], out[1, t, k] = m, (m * (1 - m)) ** 2 * w
    return out


@vkf.also
@recursion(
    takes=("real",),
    opens_with_noise=True,
    volatility_rate=vkf.parameters["volatility_rate"],
    initial_volatility=Parameter(
        0.01, 1000, log=True, meaning="the assumed volatility as a block starts, in variances of the outcomes"
    ),
)
def of_a_mean(
    y: np.ndarray,
    fresh: np.ndarray,
    cell: np.ndarray,
    is_circle: bool,
    noise: np.ndarray,
    usual_noise: float,
    volatility_rate: np.ndarray,
    initial_volatility: np.ndarray,
) -> np.ndarray:
    """Their Eq 9-13. With the gain g = (w + v) / (w + v + noise²), the mean moves by s = g (y - m). Its
    variance w, which starts at noise², and the volatility v then change as above.
    """
    settings = volatility_rate.shape[1]
    out, state = np.empty((2, len(y), settings)), np.empty((3, settings))
    means, variances, volatilities = state[0], state[1], state[2]
    for t, seen in enumerate(y):
        c, square = cell[t], noise[t] ** 2
        if fresh[t]:
            means[:], variances[:] = seen if is_circle else 0.5, square
            volatilities[:] = initial_volatility[c] * usual_noise**2
        for k in range(settings):
            w, v = variances[k], volatilities[k]
            gain = (w + v) / (w + v + square)
            step = gain * around(seen - means[k], is_circle)
            means[k] = out[0, t, k] = means[k] + step
            variances[k] = out[1, t, k] = (1 - gain) * (w + v)
            volatilities[k] = v + volatility_rate[c, k] * (step * step + gain * w - gain * v)
    return out
