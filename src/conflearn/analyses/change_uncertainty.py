"""Is confidence lower when it is unclear where the last change was? (2015, Results)"""

import numpy as np

from conflearn.analyses.chunk_beliefs import chunk_length_variance
from conflearn.analyses.study import Result, Study
from conflearn.stats.group import t_test


def explain_by_change_uncertainty(study: Study, response: str) -> Result:
    variance, position = chunk_length_variance(study), study.table["trial"].to_numpy() - 1
    usual = (np.bincount(position, variance) / np.bincount(position))[position]
    relative = np.where(usual > 1e-9, variance, np.nan) / np.maximum(usual, 1e-9)
    readings = {"": relative}
    if response == "observer_confidence":
        readings |= {
            ".log": np.log(np.maximum(relative, 1e-12)),
            ".deviation": np.sqrt(relative),
            ".unnormalised": variance,
        }
    statistics = []
    for name, values in readings.items():
        fit = study.regress(
            response, ["uncertainty"], study.questions.assign(uncertainty=values[study.asked])
        )
        statistics.append(t_test(f"{response}.change_uncertainty{name}", fit.weight()))
    return Result(statistics)
