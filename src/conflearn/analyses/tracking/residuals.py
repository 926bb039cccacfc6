"""What structure is left in ratings once the observer is accounted for?"""

import numpy as np

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.statements import correlation, quantity
from conflearn.analyses.words import RESPONSE
from conflearn.stats.group import t_test
from conflearn.stats.subjects import PerSubject
from conflearn.study import Study


@analysis(
    "residuals",
    needs=["responses"],
    tests={
        "{response}.residual_autocorrelation": (
            correlation("what the observer leaves unexplained of {response}", "the same at the next question")
        ),
        "{response}.log_spread": quantity("the mean logarithm of the SD of {response}"),
        "confidence.residual_u_shape": (
            correlation(
                "what the observer leaves unexplained of confidence",
                "the extremity of the subject's estimate",
            )
        ),
    },
    response=RESPONSE,
)
def describe_residuals(study: Study) -> Result:
    rows, statistics = study.questions[["subject", *study.responses]].copy(), []
    follows_in_block = np.diff(np.cumsum(study.first)[study.asked], prepend=0) == 0
    for response in study.responses:
        fit = study.regress(response, [f"observer_{response}"])
        rows["residual"] = fit.residuals
        rows["previous"] = rows["residual"].shift().where(follows_in_block)
        memory = study.regress("residual", ["previous"], rows).after(fit)
        statistics.append(t_test(f"{response}.residual_autocorrelation", memory.beta()))
        spread = np.where(fit.reasons == "", np.log(fit.spread[:, -1]), np.nan)
        statistics.append(t_test(f"{response}.log_spread", PerSubject(fit.names, spread, fit.reasons)))
        if response == "confidence" and study.has("estimate") and study.outcome.is_probability:
            rows["extremity"] = (rows["estimate"] - 0.5) ** 2
            shape = study.regress("residual", ["extremity"], rows).after(fit)
            statistics.append(t_test("confidence.residual_u_shape", shape.beta()))
    return Result(statistics)
