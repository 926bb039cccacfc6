"""Does confidence follow the transition asked about, and not the other?"""

import numpy as np

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.statements import level, trend
from conflearn.models.trace import binary_entropy
from conflearn.stats.group import Measurement, t_test
from conflearn.study import Study


@analysis(
    "relevant transition",
    needs=["confidence", "transitions", "observer confidence"],
    tests={
        "confidence.relevant_confidence": trend(
            "confidence", "the observer's confidence in the transition asked about"
        ),
        "confidence.irrelevant_confidence": trend(
            "confidence", "the observer's confidence in the transition not asked about"
        ),
        "confidence.relevant_minus_irrelevant_confidence": level(
            "the weight of the observer's confidence in the transition asked about",
            "that in the other transition",
        ),
        "confidence.relevant_minus_irrelevant_entropy": (
            level(
                "the weight of the relevant transition's entropy in predicting confidence",
                "that of the other transition's",
            )
        ),
    },
)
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


@analysis(
    "relevant transition, observer",
    needs=["questions", "transitions", "observer confidence"],
    tests={
        "{who}_confidence.relevant_minus_irrelevant_entropy": (
            level(
                "the weight of the relevant transition's entropy in predicting the confidence of {who}",
                "that of the other transition's",
            )
        )
    },
    who={
        "observer": "the observer",
        "flat": "the flat model",
        "frequency": "a hierarchical learner of frequency",
        "flat_frequency": "a flat learner of frequency",
    },
)
def observer_relevance(study: Study) -> Result:
    """The flat and frequency observers' confidence is regressed on the same two entropies."""
    responses = {
        "observer_confidence": study.table["observer_confidence"].to_numpy(),
        "flat_confidence": study.trace(study.models["flat"]).confidence,
        "frequency_confidence": study.trace(study.models["hierarchical_frequency"]).confidence,
        "flat_frequency_confidence": study.trace(study.models["flat_frequency"]).confidence,
    }
    return Result([_entropy_contrast(study, name, values) for name, values in responses.items()])


def _entropy_contrast(study: Study, name: str, response: np.ndarray) -> Measurement:
    irrelevant = binary_entropy(study.questions["observer_irrelevant_estimate"].to_numpy())
    rows = study.questions.assign(response=response[study.asked], irrelevant=irrelevant)
    fit = study.regress("response", ["observer_entropy", "irrelevant"], rows)
    return t_test(f"{name}.relevant_minus_irrelevant_entropy", fit.weight(0) - fit.weight(1))
