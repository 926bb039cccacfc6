"""What do the sequences themselves reveal of the task's structure? (2019, Methods and Discussion)"""

import numpy as np
from scipy.special import chdtrc

from conflearn.analyses.study import Result, Study
from conflearn.stats.group import Statistic, correlation_test, t_test
from conflearn.stats.subjects import PerSubject

CELLS = 4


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
            *(
                Statistic(f"structure.log_likelihood_ratio.{name}", float(summary(ratio)), n=len(ratio))
                for name, summary in (("median", np.median), ("least", np.min), ("greatest", np.max))
            ),
        ]
    )


def correlate_generative(study: Study) -> Result:
    """P(A|A) with P(B|B), one pair a chunk; and whether the pairs fill their square evenly."""
    chunks = study.table[study.first | study.table["change"].to_numpy(dtype=bool)]
    repeat_a, repeat_b = (
        chunks["generative_a_after_a"].to_numpy(),
        1 - chunks["generative_a_after_b"].to_numpy(),
    )
    return Result(
        [correlation_test("generative.correlation", repeat_a, repeat_b), _evenness(repeat_a, repeat_b)]
    )


def _evenness(x: np.ndarray, y: np.ndarray) -> Statistic:
    name, known = "generative.unevenness", ~np.isnan(x + y)
    if known.sum() < 5 * CELLS**2:
        return Statistic(name, n=known.sum(), note=f"not tested: fewer than {5 * CELLS**2} chunks")
    counts = np.histogram2d(x[known], y[known], CELLS)[0]
    chi_square = ((counts - counts.mean()) ** 2).sum() / counts.mean()
    note = f"Cohen's w, with a chi-square test on {CELLS} × {CELLS} cells"
    w, df = np.sqrt(chi_square / counts.sum()), counts.size - 1
    return Statistic(name, w, df=df, p=chdtrc(df, chi_square), n=counts.sum(), note=note)
