import pytest
from studies import CONFIG, built_in

from conflearn.datasets.trials import read_trials
from conflearn.fitting.exclusion import after_exclusion
from conflearn.papers.heilbron2019.calibration import measured, targets
from conflearn.papers.heilbron2019.resemblance import simulated_study
from conflearn.papers.roles import drawn_cohort
from conflearn.study import Study


@pytest.mark.slow
def test_the_default_assumptions_give_peoples_means_and_spreads_on_new_subjects():
    people, descriptor = built_in("mulders2023"), built_in("sim2019")
    wanted = targets(Study.of(read_trials(people, [people.path.with_name("trials.csv")]), people, CONFIG))
    design = drawn_cohort(descriptor, CONFIG, range(1, 1001), "test")
    got = measured(after_exclusion(simulated_study(design, "hierarchical", "test"))).stack()
    assert len(wanted) == 13
    assert got[wanted.index].tolist() == pytest.approx(wanted.tolist(), abs=0.04)
