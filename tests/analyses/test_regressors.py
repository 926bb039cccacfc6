import numpy as np
import pytest

import conflearn
from conflearn.library.regressors import quantities_of

QUANTITIES = quantities_of("symbols")
TASK = {"statistic": "frequency", "p_change": 0.02}
SHORT = {"design": {"blocks": 2, "stimuli": 80, "question_interval": 3, "question_jitter": 0}}


@pytest.fixture(scope="module")
def study():
    return conflearn.simulate(
        None, "delta", {"rate": 0.2}, subjects=2, task=TASK, noise=0, habits=False, config=SHORT
    )


def test_the_delta_rules_quantities_by_hand(study):
    rows = conflearn.regressors(study, "delta", {"rate": 0.2}).head(80)
    estimate, errors = 0.5, []
    for is_a in rows.stimulus == "A":
        errors.append(abs(is_a - estimate))
        estimate += 0.2 * (is_a - estimate)
    assert np.allclose(rows.prediction_error, errors) and np.allclose(rows["update"], 0.2 * np.array(errors))
    assert np.allclose(rows.surprise, -np.log1p(-np.array(errors)))
    assert "confidence" not in rows


@pytest.mark.parametrize("name", QUANTITIES)
def test_only_what_is_known_after_a_stimulus_depends_on_it(study, name):
    trials = study.trials[["subject", "block", "stimulus", "estimate"]]
    other = trials.copy()
    other.loc[40, "stimulus"] = "A" if trials.stimulus[40] == "B" else "B"
    before, after = (conflearn.regressors(conflearn.load(each, task=TASK))[name] for each in (trials, other))
    assert before[1:40].equals(after[1:40])
    assert (before[40] == after[40]) == (QUANTITIES[name].known == "before")


def test_fitted_regressors_are_at_the_subjects_own_parameters(study):
    fitted, true = (conflearn.regressors(study, "delta", each) for each in ("fitted", {"rate": 0.2}))
    assert np.allclose(fitted.surprise, true.surprise, atol=1e-3)
    assert not np.allclose(conflearn.regressors(study, "delta").surprise, true.surprise, atol=1e-2)


def test_collinearity_is_the_mean_of_the_subjects_correlations(study):
    table = conflearn.regressors(study)
    pairs = conflearn.collinearity(table).set_index(["regressor", "other"])
    own = [np.corrcoef(rows.surprise, rows.entropy)[0, 1] for _, rows in table.groupby("subject")]
    assert len(pairs) == 21 and pairs.r["surprise", "entropy"] == pytest.approx(np.mean(own))
