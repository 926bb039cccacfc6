"""Chebyshev interpolation of a slow learner's beliefs over one or two of its parameters.

A smooth function is a quickly converging sum of Chebyshev polynomials (Trefethen 2013), so a few dozen runs
of the learner stand in for the many thousands that a fit needs.
"""

from collections.abc import Callable, Mapping

import numpy as np
from scipy.fft import dctn

from conflearn.compiled import kernel

NODES = {1: (32, 64, 128), 2: (20, 40)}  # along each axis, to try in turn, by the number of axes
CLOSE = 1e-3  # the most that the last quarter of the terms may add, for the sum to count as converged
NEGLIGIBLE = 1e-5  # terms that together add less than this are dropped
MOST_NUMBERS = 400_000  # of a table on two axes; a larger one would be no faster than the learner

Outputs = Mapping[str, np.ndarray]  # with one column a setting


class Interpolant:
    def __init__(self, coefficients: Outputs, degrees: np.ndarray) -> None:
        """The coefficients have one column a term, and `degrees` has each [term, axis] polynomial."""
        self._coefficients, self._degrees = coefficients, degrees

    def at(self, shares: np.ndarray) -> dict[str, np.ndarray]:
        """From [axis, setting] shares of the ranges."""
        terms = _polynomials(shares, self._degrees)
        return {name: table @ terms for name, table in self._coefficients.items()}


def interpolant(outputs_at: Callable[[np.ndarray], Outputs], axes: int, rows: int) -> Interpolant | None:
    """None if the outputs are not smooth enough, or are undefined anywhere."""
    for count in NODES.get(axes, ()):
        if axes > 1 and rows * count**axes > MOST_NUMBERS:
            break
        degrees = np.indices((count,) * axes).reshape(axes, -1).T
        outputs = outputs_at((1 + np.cos(np.pi * (degrees.T + 0.5) / count)) / 2)
        if not all(np.isfinite(output).all() for output in outputs.values()):
            break
        coefficients = {name: _coefficients(output, degrees) for name, output in outputs.items()}
        sizes = np.vstack([np.abs(table).reshape(-1, len(degrees)) for table in coefficients.values()])
        if sizes[:, degrees.max(axis=1) >= 0.75 * count].sum(axis=1).max() < CLOSE:
            smallest_first = np.argsort(sizes.max(axis=0))
            kept = smallest_first[sizes[:, smallest_first].cumsum(axis=1).max(axis=0) > NEGLIGIBLE]
            tables = {name: table.take(kept, axis=-1) for name, table in coefficients.items()}
            return Interpolant(tables, np.ascontiguousarray(degrees[kept]))
    return None


def _coefficients(output: np.ndarray, degrees: np.ndarray) -> np.ndarray:
    """By the discrete cosine transform of the values at the nodes."""
    axes, count = degrees.shape[1], degrees.max() + 1
    on_grid = output.reshape(*output.shape[:-1], *(count,) * axes)
    transformed = dctn(on_grid, axes=range(-axes, 0)).reshape(output.shape)
    return transformed / count**axes / 2 ** np.sum(degrees == 0, axis=1)


@kernel(fastmath={"contract"})
def _polynomials(shares: np.ndarray, degrees: np.ndarray) -> np.ndarray:
    """[term, setting], by T(n) = 2 x T(n - 1) - T(n - 2) along each axis."""
    settings = shares.shape[1]
    terms, along = np.ones((len(degrees), settings)), np.ones((degrees.max() + 2, settings))
    for axis in range(len(shares)):
        for k in range(settings):
            along[1, k] = 2 * shares[axis, k] - 1
        for degree in range(2, len(along)):
            for k in range(settings):
                along[degree, k] = 2 * along[1, k] * along[degree - 1, k] - along[degree - 2, k]
        for term in range(len(degrees)):
            degree = degrees[term, axis]
            for k in range(settings):
                terms[term, k] *= along[degree, k]
    return terms
