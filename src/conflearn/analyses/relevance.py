"""Does confidence follow the transition asked about, and not the other? (2019, Supplement 4)"""

import numpy as np

from conflearn.analyses.study import Result, Study
from conflearn.observers.trace import binary_entropy
from conflearn.stats.group import Statistic, t_test


def subject_relevance(study: Study) -> Result:
    fit = study.regress("confidence", ["observer_confidence", "observer_irrelevant_confidence"])
    return Result(
        [
            t_test("confidence.relevant_confidence", fit.weight(0)),
            t_test("confidence.irrelevant_confidence", fit.weight(1)),
            t_test(
                "confidence.relevant_minus_irrelevant_confidence",
                fit.weight(0) - fit.weight(1),
                one_tailed=True,
            ),
            _entropy_contrast(study, "confidence", study.table["confidence"].to_numpy()),
        ]
    )


def observer_relevance(study: Study) -> Result:
    """The flat and frequency observers' confidence is regressed on the same two entropies."""
    responses = {
        "observer_confidence": study.table["observer_confidence"].to_numpy(),
        "flat_confidence": study.trace(study.rivals["flat"]).confidence,
        "frequency_confidence": study.trace(study.rivals["hierarchical_frequency"]).confidence,
        "flat_frequency_confidence": study.trace(study.rivals["flat_frequency"]).confidence,
    }
    return Result([_entropy_contrast(study, name, values) for name, values in responses.items()])


def _entropy_contrast(study: Study, name: str, response: np.ndarray) -> Statistic:
    irrelevant = binary_entropy(study.questions["observer_irrelevant_estimate"].to_numpy())
    rows = study.questions.assign(response=response[study.asked], irrelevant=irrelevant)
    fit = study.regress("response", ["observer_entropy", "irrelevant"], rows)
    return t_test(f"{name}.relevant_minus_irrelevant_entropy", fit.weight(0) - fit.weight(1))
