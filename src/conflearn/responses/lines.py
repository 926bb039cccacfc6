"""Regressions for many settings at once, from which response models guess where a fit should start."""

from collections.abc import Sequence

import numpy as np

from conflearn.compiled import kernel

RIDGE = 1e-9  # lets a regressor be constant


def regression_weights(
    outcome: np.ndarray, regressors: Sequence[np.ndarray], counted: np.ndarray
) -> np.ndarray:
    """[weight, 1, setting]: the intercept, and then the slope on each [response, setting] regressor."""
    design = np.stack(np.broadcast_arrays(1.0, *regressors), axis=1)[counted].T.copy()
    products = design @ design.transpose(0, 2, 1) + RIDGE * np.eye(design.shape[1])
    return np.linalg.solve(products, design @ outcome[counted, None]).transpose(1, 2, 0)


@kernel(error_model="numpy")
def standardised(values: np.ndarray) -> np.ndarray:
    """Z-scores within each column; 0 where a column is constant."""
    rows, columns = values.shape
    mean, variance, out = np.zeros(columns), np.zeros(columns), np.empty((rows, columns))
    for i in range(rows):
        for k in range(columns):
            mean[k] += values[i, k]
    mean /= rows
    for i in range(rows):
        for k in range(columns):
            out[i, k] = values[i, k] - mean[k]
            variance[k] += out[i, k] ** 2
    scale = np.where(variance > 1e-24 * rows, np.sqrt(rows / variance), 0.0)
    for i in range(rows):
        for k in range(columns):
            out[i, k] *= scale[k]
    return out
