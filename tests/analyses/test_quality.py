import numpy as np
import pytest
from scipy import signal
from studies import CONFIG, built_in, simulated

from conflearn.analyses.quality.summary import check_quality
from conflearn.datasets.design import Task
from conflearn.study import Study
from conflearn.task.designs import design_cohort


def warnings(study, **columns):
    trials = study.table.filter(regex="^(?!observer_)").assign(**columns)
    return " ".join(
        check_quality(Study.of(trials, study.descriptor, CONFIG)).tables["quality_warnings"].warning
    )


def test_miscoding_names_the_key_to_change():
    study = simulated("sim2015", 6)
    rows = study.table
    assert warnings(study) == ""
    assert "`estimate` takes only two values" in warnings(study, estimate=rows.estimate.round())
    assert "negatively" in warnings(study, estimate=1 - rows.estimate)
    assert "set `estimate_of: repetition`" in warnings(
        study, estimate=rows.estimate.mask(rows.stimulus == "B", 1 - rows.estimate)
    )
    assert "`scales.confidence`" in warnings(study, confidence=rows.confidence / 100)
    assert "`columns.generative_*`" in warnings(study, generative_a_after_b=1 - rows.generative_a_after_b)
    swapped = {
        "generative_a_after_a": rows.generative_a_after_b,
        "generative_a_after_b": rows.generative_a_after_a,
    }
    assert "`columns.generative_*`" in warnings(study, **swapped)


@pytest.mark.parametrize("statistic", ["frequency", "transitions"])
def test_a_sharp_lag_is_misalignment_and_a_slow_rise_is_not(statistic):
    descriptor = built_in("sim2015").but(task=Task(statistic=statistic, p_change=0.02))
    study = Study.of(design_cohort(descriptor, CONFIG, range(5)).drop(columns="question"), descriptor, CONFIG)
    ideal = study.table.observer_estimate + np.random.default_rng(0).normal(0, 0.02, len(study.table))
    assert warnings(study, estimate=ideal) == ""
    assert "lag 1, not 0: try `estimate_timing: before`" in warnings(study, estimate=ideal.shift(1))
    assert "lag -1" in warnings(study, estimate=ideal.shift(-1))
    assert warnings(study, estimate=signal.lfilter([0.1, 0.2, 0.25, 0.2, 0.15, 0.1], 1, ideal)) == ""
