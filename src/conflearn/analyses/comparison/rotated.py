"""Does one model fit confidence better than the other, beyond what it would gain from drift alone?

Ratings on every trial drift slowly. With a free parameter, the flat model can follow that drift better than
the hierarchical one, and so wins in about half of all groups whose ratings follow nothing.
"""

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.statements import level
from conflearn.fitting.least_squares.fits import least_squares_rows
from conflearn.stats.group import t_test
from conflearn.stats.subjects import PerSubject
from conflearn.study import Study

TEST = "mse.confidence.fitted.hierarchical_minus_flat.excess"
RIVALS = ("hierarchical", "flat")


@analysis(
    "model comparison, beyond drift",
    needs=["confidence", "dense questions", "volatility"],
    tests={
        TEST: level(
            "the fitted hierarchical model's squared error on confidence, less the flat model's,",
            "the same with the ratings rotated by half",
        )
    },
)
def compare_beyond_drift(study: Study) -> Result:
    """Rotated ratings drift as before, but no longer go with their stimuli."""
    rotated = study.table["confidence"].to_numpy().copy()
    for span in study.subject_rows.values():
        rated = span.start + np.flatnonzero(~np.isnan(rotated[span]))
        rotated[rated] = np.roll(rotated[rated], len(rated) // 2)
    excess = _error_difference(study) - _error_difference(study.with_columns(confidence=rotated))
    return Result([t_test(TEST, excess)])


def _error_difference(study: Study) -> PerSubject:
    rivals = {name: study.models[name] for name in RIVALS}
    rows = least_squares_rows(study, rivals, ["confidence"], cross_validate=False)
    errors = pd.DataFrame(rows, columns=["subject", "model", "mse"]).set_index(["model", "subject"])["mse"]
    hierarchical, flat = (errors.reindex([(name, each) for each in study.subjects]) for name in RIVALS)
    return PerSubject.of(
        study.subjects, hierarchical.to_numpy(float) - flat.to_numpy(float), "too few ratings"
    )
