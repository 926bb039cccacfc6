"""A learner's beliefs between the evenly spaced values of its one parameter, by cubic splines."""

import numpy as np
from scipy.interpolate import CubicSpline

from conflearn.compiled import kernel
from conflearn.responses.observations import Belief


class BeliefSpline:
    def __init__(self, table: Belief) -> None:
        """The table's rows run from one end of the parameter's range to the other."""
        self._parts = {
            name: (part.shape[1:], *_with_slopes(part.reshape(len(part), -1)))
            for name, part in table._asdict().items()
            if part is not None
        }

    def at(self, shares: np.ndarray) -> Belief:
        shares, parts = np.ascontiguousarray(shares), {}
        for name, (shape, values, slopes) in self._parts.items():
            least, most = (0.0, 1.0) if name == "estimate" else (-np.inf, np.inf)
            parts[name] = _between(values, slopes, shares, least, most).reshape(-1, *shape)
        return Belief(**parts)


def _with_slopes(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rows = np.arange(len(values))
    spline = CubicSpline(rows, values)
    # Each piece's linear coefficient is the slope where it begins, so only the last row is evaluated.
    return np.ascontiguousarray(values), np.ascontiguousarray(np.vstack([spline.c[2], spline(rows[-1], 1)]))


@kernel(fastmath={"contract"})
def _between(
    values: np.ndarray, slopes: np.ndarray, shares: np.ndarray, least: float, most: float
) -> np.ndarray:
    """Hermite's form of the spline. It is several times faster than SciPy's own evaluation."""
    out = np.empty((len(shares), values.shape[1]))
    for setting in range(len(shares)):
        place = shares[setting] * (len(values) - 1)
        row = max(min(int(place), len(values) - 2), 0)
        t = place - row
        rise, leaving, arriving = t * t * (3 - 2 * t), t * (1 - t) ** 2, t * t * (t - 1)
        low, high, low_slope, high_slope = values[row], values[row + 1], slopes[row], slopes[row + 1]
        for i in range(values.shape[1]):
            value = low[i] + rise * (high[i] - low[i]) + leaving * low_slope[i] + arriving * high_slope[i]
            out[setting, i] = min(max(value, least), most)
    return out
