"""What do the sequences themselves reveal of the task's structure? (2019, Methods and Discussion)"""

import numpy as np

from conflearn.analyses.study import Result, Study
from conflearn.stats.group import Statistic, correlation_test, t_test
from conflearn.stats.subjects import PerSubject


def identify_structure(study: Study) -> Result:
    """Each subject's log-likelihood ratio for the true structure, coupled or not, over the other."""
    last = [block.stop - 1 for block in study.blocks]
    coupled, uncoupled = (
        study.trace(study.rivals[model]).log_evidence[last] for model in ("hierarchical", "uncoupled")
    )
    ratio = np.bincount(study.subject_codes[last], coupled - uncoupled) * (
        -1 if study.descriptor.task.independent else 1
    )
    return Result(
        [
            t_test("structure.log_likelihood_ratio", PerSubject.of(study.subjects, ratio, "")),
            Statistic("structure.log_likelihood_ratio.median", np.median(ratio), n=len(ratio)),
        ]
    )


def correlate_generative(study: Study) -> Result:
    """P(A|A) with P(B|B), one pair a chunk."""
    chunks = study.table[study.first | study.table["change"].to_numpy(dtype=bool)]
    repeat_a, repeat_b = (
        chunks["generative_a_after_a"].to_numpy(),
        1 - chunks["generative_a_after_b"].to_numpy(),
    )
    return Result([correlation_test("generative.correlation", repeat_a, repeat_b)])
