"""One mixed-effects model of all trials, in place of two stages."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from conflearn.stats.group import Measurement
from conflearn.stats.subjects import Model


def mixed_effect(name: str, model: Model) -> Measurement:
    """The Wald test of one fixed effect, with a random intercept and a random slope for it."""
    from statsmodels.regression.mixed_linear_model import MixedLM  # slow to import

    columns = [model.response, *model.regressors]
    table = pd.DataFrame(model.table)
    rows = table[np.isfinite(table[columns].to_numpy(dtype=float)).all(axis=1)]
    values, subject = rows[columns].to_numpy(dtype=float), rows["subject"].cat.codes.to_numpy()
    if len(np.unique(subject)) < 3 or not np.ptp(values, axis=0).all():
        return Measurement(name, note="not fitted: fewer than 3 subjects, or a constant variable")
    values = (values - values.mean(axis=0)) / values.std(axis=0)
    fixed, index = np.column_stack([np.ones(len(values)), values[:, 1:]]), 1 + model.tested
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # what they say is read off the fit instead
            mixed = MixedLM(values[:, 0], fixed, subject, exog_re=fixed[:, [0, index]])
            # Near a variance of 0, an optimiser can report convergence well short of the optimum.
            fit = max((mixed.fit(method=method) for method in ("powell", "bfgs")), key=_merit)
            error, z, p = fit.bse_fe[index], fit.tvalues[index], fit.pvalues[index]
    except np.linalg.LinAlgError:
        return Measurement(name, note="not fitted: singular")
    singular = np.linalg.eigvalsh(np.asarray(fit.cov_re))[0] < 1e-4
    note = "did not converge" if not fit.converged else "a variance is at or near 0" if singular else ""
    return Measurement(name, fit.fe_params[index], error, z, p=p, note=note)


def _merit(fit: Any) -> tuple[bool, float]:
    return bool(fit.converged and np.isfinite(fit.llf) and np.isfinite(fit.bse_fe).all()), fit.llf
