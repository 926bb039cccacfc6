"""Is confidence lower when the estimate is further from the truth?"""

import numpy as np

from conflearn.analyses.confidence.nulls import method, null_draws
from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.statements import correlation, level, trend
from conflearn.stats.group import permutation_test, t_test
from conflearn.stats.shuffles import error_weights
from conflearn.study import Study

VARIABLES = ["estimate", "confidence", "generative"]


@analysis(
    "error",
    needs=["confidence", "estimates", "generative"],
    tests={
        "confidence.error": trend("confidence", "the estimate's distance from the truth"),
        "confidence.error.reassigned_{variable}": (
            level(
                "the weight of the estimate's error in predicting confidence",
                "its mean with {variable} shuffled",
            )
        ),
        "confidence.error.reassigned_{variable}.excess": (
            level(
                "the weight of the estimate's error in predicting confidence",
                "its mean with {variable} shuffled",
            )
        ),
    },
    variable={
        "estimate": "estimates",
        "confidence": "confidence ratings",
        "generative": "true values",
    },
)
def subject_error(study: Study) -> Result:
    rows = study.questions.assign(error=study.distance("estimate", "generative", study.questions))
    weight = study.regress("confidence", ["error"], rows).weight()
    statistics = [t_test("confidence.error", weight)]
    for index, variable in enumerate(VARIABLES):
        name = f"confidence.error.reassigned_{variable}"

        def kernel(
            data: np.ndarray, draws: int, circular: bool, rng: np.random.Generator, row: int = index
        ) -> np.ndarray:
            return error_weights(data, row, draws, circular, rng, study.outcome.period)

        null = null_draws(study, name, rows, VARIABLES, weight, kernel)
        statistics += permutation_test(name, weight, null, -1, method(study))
    return Result(statistics)


@analysis(
    "error, observer",
    needs=["questions", "generative", "observer confidence"],
    tests={
        "observer_confidence.error": trend("the observer's confidence", "its own error"),
        "observer_confidence.error.correlation": correlation("the observer's confidence", "its own error"),
        "observer_confidence.error.squared": trend("the observer's confidence", "its own squared error"),
        "observer_confidence.error.reversed": trend("the observer's error", "its own confidence"),
        "observer_confidence.error.precision": trend("the observer's precision", "its own error"),
    },
)
def observer_error(study: Study) -> Result:
    """In each form that such a regression could take."""
    error = study.distance("observer_estimate", "generative", study.questions)
    rows = study.questions.assign(
        error=error, squared=error**2, precision=np.exp(study.questions["observer_confidence"])
    )
    fit = study.regress("observer_confidence", ["error"], rows)
    readings = {
        "": fit.weight(),
        ".correlation": fit.beta(),
        ".squared": study.regress("observer_confidence", ["squared"], rows).weight(),
        ".reversed": study.regress("error", ["observer_confidence"], rows).weight(),
        ".precision": study.regress("precision", ["error"], rows).weight(),
    }
    return Result([t_test(f"observer_confidence.error{name}", values) for name, values in readings.items()])
