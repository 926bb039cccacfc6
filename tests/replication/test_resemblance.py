import pytest
from studies import CONFIG, built_in

from conflearn.analyses.exclusion import after_exclusion
from conflearn.analyses.study import Study
from conflearn.datasets.trials import read_trials
from conflearn.replication.calibration import measured, targets
from conflearn.replication.resemblance import simulated_study
from conflearn.replication.settings import for_role
from conflearn.task.designs import design_cohort


def test_the_default_assumptions_give_peoples_means_and_spreads_on_new_subjects():
    people, descriptor = built_in("mulders2023"), built_in("sim2019")
    wanted = targets(Study.of(read_trials(people, [people.path.with_name("trials.csv")]), people, CONFIG))
    config = for_role(CONFIG, descriptor.role)
    design = design_cohort(descriptor, config, range(1, 401), "test")
    got = measured(
        after_exclusion(simulated_study(design, descriptor, config, "hierarchical", "test"))
    ).stack()
    assert len(wanted) == 13
    assert got[wanted.index].tolist() == pytest.approx(wanted.tolist(), abs=0.05)
