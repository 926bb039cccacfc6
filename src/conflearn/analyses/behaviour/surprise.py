"""Are people slower after a surprising stimulus?"""

import numpy as np

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.statements import trend
from conflearn.stats.bins import binned
from conflearn.stats.group import t_test
from conflearn.study import Study


@analysis(
    "surprise",
    needs=["stimulus reaction times", "any stimuli"],
    tests={
        "stimulus_rt.slope": trend("log reaction times", "the observer's surprise", coefficient="slope"),
        "stimulus_rt.beyond_repetition": trend(
            "log reaction times",
            "the observer's surprise",
            "allowing for repetitions of the stimulus",
            "slope",
        ),
    },
    tables={"stimulus_rt_bins": "Log reaction times in bins of the observer's surprise."},
)
def track_surprise(study: Study) -> Result:
    rows = study.table[["subject", "observer_surprise"]].assign(
        log_rt=np.log(study.observed("stimulus_rt")), repeated=study.stimuli == np.roll(study.stimuli, 1)
    )[~study.first]
    fit = study.regress("log_rt", ["observer_surprise"], rows)
    statistics = [t_test("stimulus_rt.slope", fit.slope())]
    if study.outcome.symbols:
        joint = study.regress("log_rt", ["observer_surprise", "repeated"], rows)
        statistics.append(t_test("stimulus_rt.beyond_repetition", joint.slope()))
    return Result(statistics, {"stimulus_rt_bins": binned(rows, "observer_surprise", "log_rt", fit)})
