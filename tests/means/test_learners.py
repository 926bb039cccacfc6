"""Learners of a changing mean, against enumeration, their authors' equations and pyhgf."""

import numpy as np
import pytest
from helicopter import CIRCLE, LINE, arc, enumerated, numpy_filter, sequence
from numpy.testing import assert_allclose

import conflearn
from conflearn.datasets.design import Task
from conflearn.models.changes.chunks import ChunkPosterior
from conflearn.models.elementary import atan2
from conflearn.models.observer import Observer
from conflearn.models.registry import built_in_learners
from conflearn.outcomes.real import RealValue
from conflearn.plugins import COMPARED_FOR, PUBLISHED_FORMS

ON_LINE, ON_CIRCLE = ({key: task[key] for key in task if key != "p_change"} for task in (LINE, CIRCLE))
OUTCOMES = sequence(LINE, 120, np.random.default_rng(1))[0]
ANGLES = sequence(CIRCLE, 120, np.random.default_rng(2))[0]
VALUES = {
    "hierarchical": {"p_change": 0.1},
    "flat": {"leak": 1.5},
    "constant": {},
    "delta": {"rate": 0.6},
    "echo": {},
    "hgf": {"meta_volatility": 0.01, "tonic_volatility": 3},
    "kalman": {"drift": 0.7},
    "pearce_hall_1980": {"rate": 0.8, "weight": 0.3},
    "reduced_bayes": {"p_change": 0.1},
    "ritz_pid": {"proportional": 0.6, "integral": 0.05, "derivative": 0.1},
    "vkf": {"volatility_rate": 0.2, "initial_volatility": 3},
    "window": {"length": 4},
}


def test_the_list_for_the_snakefile_is_of_those_that_take_each_kind():
    for kind, listed in COMPARED_FOR.items():
        taking = {
            name
            for name, learner in built_in_learners().items()
            if any(kind in form.takes for form in (learner, *learner.other_forms))
        }
        # Any learner of one option can learn a bandit too.
        assert taking <= set(listed) if kind == "rewards" else set(listed) == taking - PUBLISHED_FORMS.keys()
    assert set(COMPARED_FOR["real"]) == VALUES.keys()


@pytest.mark.parametrize("p_change", [0, 0.01, 0.3])
@pytest.mark.parametrize(
    ("outcomes", "scale", "tolerance"),
    [
        ([290, 305, 281, 255, 262, 180, 2, -9], {"noise": 10, "prior_range": (0, 300)}, 1e-9),
        ([-1.2, -0.4, 0.7, 0.1, 1.9, 2.4, 0.3], {"noise": 0.8, "prior_range": (-1, 2)}, 1e-9),
        ([350, 8, 341, 25, 40, 200, 185], {"noise": 12, "period": 360}, 1e-6),
        # The squared arc has a kink opposite the mean, where so wide a belief has weight.
        ([3.0, -2.9, 0.2, 1.4, 1.0, -1.7], {"noise": 1.1, "period": 2 * np.pi}, 2e-3),
    ],
)
def test_the_exact_observer_equals_enumeration(outcomes, scale, tolerance, p_change):
    outcomes = np.array(outcomes[: None if p_change else 5], dtype=float)
    trace = conflearn.observe(outcomes, statistic="mean", p_change=p_change, **scale)
    statistic = Task(statistic="mean", p_change=p_change, **scale).statistic
    starts = ChunkPosterior.infer(outcomes, statistic, p_change, noise=scale["noise"]).starts
    for t in (0, 2, len(outcomes) - 1):
        mean, variance, evidence, began = enumerated(outcomes[: t + 1], p_change, **scale)
        assert abs(arc(trace.estimate[t] - mean, scale.get("period"))) < 1e-8
        assert trace.confidence[t] == pytest.approx(-np.log(variance), abs=tolerance)
        assert trace.log_evidence[t] == pytest.approx(np.log(evidence), abs=1e-8)
        assert trace.change_probability[t] == pytest.approx(began[t], abs=1e-9)
        assert_allclose(starts[t, : t + 1], began, atol=1e-9)


def test_it_equals_a_much_finer_grid_over_a_long_stretch_without_a_change():
    outcomes = np.random.default_rng(0).normal(123.4, 10, 600)
    points = (np.arange(30_000) + 0.5) / 100
    fine = numpy_filter(outcomes, 0.01, 10, points, np.full(len(points), 1 / len(points)))
    trace = conflearn.observe(outcomes, p_change=0.01, **ON_LINE)
    assert_allclose([trace.estimate, trace.confidence], [fine[0], -np.log(fine[1])], atol=1e-4)


def test_without_changes_it_is_the_running_mean_however_far_outcomes_jump():
    outcomes = np.repeat([20.0, 280.0], 50)
    trace = conflearn.observe(outcomes, p_change=0, **ON_LINE)
    assert trace.estimate[-1] == pytest.approx(150) and trace.confidence[-1] == pytest.approx(0, abs=1e-3)


def test_the_hgf_gives_what_pyhgf_does():
    """From pyhgf 0.2.12 with its standard update, on (outcome - 150) / 10."""
    outcomes = [141, 155, 149, 162, 171, 166, 180, 176, 120, 118, 131, 125]
    trace = conflearn.observe(outcomes, "hgf", meta_volatility=0.1, tonic_volatility=1, **ON_LINE)
    means = [142.907474, 151.947262, 149.814717, 158.231629, 166.819777, 166.279736, 174.963511, 175.608961]
    assert_allclose(trace.estimate, [*means, 142.223507, 123.377887, 129.425221, 126.006985], atol=1e-6)
    assert_allclose(trace.confidence[-4:], [-4.094946, -4.354127, -4.373734, -4.346975], atol=1e-6)


def test_the_vkf_follows_its_authors_equations():
    trace, (m, w, v) = conflearn.observe(OUTCOMES, "vkf", **VALUES["vkf"], **ON_LINE), (150, 100, 300)
    for t, outcome in enumerate(OUTCOMES):
        k = (w + v) / (w + v + 100)
        new_m, new_w, covariance = m + k * (outcome - m), (1 - k) * (w + v), (1 - k) * w
        m, w, v = new_m, new_w, v + 0.2 * ((new_m - m) ** 2 + w + new_w - 2 * covariance - v)
        assert (trace.estimate[t], trace.confidence[t]) == pytest.approx((m, -np.log(w)))


def test_the_kalman_filter_is_the_conditional_mean_of_a_random_walk():
    steps = np.arange(10)
    covariance = 300**2 / 12 + 7**2 * np.minimum.outer(steps, steps)
    weights = np.linalg.solve(covariance + 100 * np.eye(10), covariance[-1])
    trace = conflearn.observe(OUTCOMES[:10], "kalman", drift=0.7, **ON_LINE)
    assert trace.estimate[-1] == pytest.approx(150 + weights @ (OUTCOMES[:10] - 150))
    assert np.exp(-trace.confidence[-1]) == pytest.approx(covariance[-1, -1] - weights @ covariance[-1])


@pytest.mark.parametrize(
    ("name", "weights"), [("flat", np.exp(-np.arange(120) / 1.5)[::-1]), ("window", np.arange(120) >= 116)]
)
def test_averages_have_a_spread_of_their_own(name, weights):
    mean, count = np.average(OUTCOMES, weights=weights), weights.sum()
    spread = (100 + weights @ (OUTCOMES - mean) ** 2) / count
    trace = conflearn.observe(OUTCOMES, name, **VALUES[name], **ON_LINE)
    assert (trace.estimate[-1], trace.confidence[-1]) == pytest.approx((mean, -np.log(spread / count)))
    direction = np.angle(weights @ np.exp(1j * np.radians(ANGLES)), deg=True) % 360
    assert conflearn.observe(ANGLES, name, **VALUES[name], **ON_CIRCLE).estimate[-1] == pytest.approx(
        direction
    )


def test_the_delta_rule_starts_in_the_middle_of_a_line_and_goes_the_shorter_way_round_a_circle():
    assert_allclose(conflearn.observe([250, 100], "delta", rate=0.5, **ON_LINE).estimate, [200, 150])
    trace = conflearn.observe([350, 30, 330], "delta", rate=0.5, **ON_CIRCLE)
    assert_allclose([trace.estimate, trace.prediction_error], [[350, 10, 350], [np.nan, 40, -40]])


@pytest.mark.parametrize("name", VALUES)
def test_turning_a_circle_turns_the_estimate_and_changes_nothing_else(name):
    one, other = (
        conflearn.observe(angles, name, **VALUES[name], **ON_CIRCLE).to_frame()
        for angles in (ANGLES, (ANGLES + 123.456) % 360 - 180)
    )
    assert_allclose(arc(other.estimate - one.estimate + 180, 360), 123.456)
    assert_allclose(*(frame.drop(columns=["stimulus", "estimate"]) for frame in (one, other)), atol=1e-8)


@pytest.mark.parametrize("name", VALUES)
def test_other_units_change_only_the_units(name):
    one = conflearn.observe(OUTCOMES, name, **VALUES[name], **ON_LINE)
    other = conflearn.observe(OUTCOMES / 50 - 1, name, "mean", noise=0.2, prior_range=(-1, 5), **VALUES[name])
    assert_allclose(other.estimate, one.estimate / 50 - 1, atol=1e-9)
    assert_allclose(other.confidence, one.confidence + 2 * np.log(50), atol=1e-7)
    assert_allclose(other.surprise, one.surprise - np.log(50), atol=1e-7)


@pytest.mark.parametrize("task", [LINE, CIRCLE])
@pytest.mark.parametrize("name", VALUES)
def test_a_sweep_gives_what_one_run_does(name, task):
    observer = Observer.of(name, Task(**task).statistic, **VALUES[name])
    stimuli, rows = ANGLES if "period" in task else OUTCOMES, np.arange(0, 120, 7)
    first, values = np.arange(120) % 60 == 0, observer.learner.parameters
    sweep = observer.sweep(stimuli, first, [("estimate", rows), ("confidence", rows)])
    estimate, confidence = sweep({key: np.full(1, observer.options[key], dtype=float) for key in values})
    trace, outcome = observer.run(stimuli, first), observer.statistic.outcome
    assert_allclose(
        outcome.difference(outcome.from_shares(estimate[:, 0]), trace.estimate[rows]), 0, atol=1e-8
    )
    assert_allclose(np.nan if confidence is None else confidence[:, 0], trace.confidence[rows])


def test_atan2_is_the_librarys():
    points = np.vstack([np.random.default_rng(0).normal(size=(500, 2)), [[0, 1], [1, 0], [0, -1], [-1, -1]]])
    assert_allclose([atan2(y, x) for y, x in points], np.arctan2(*points.T), atol=2e-15)


@conflearn.learner(rate=conflearn.Parameter(0.1, 1))
def from_the_first(stimuli, rate):
    belief, out = stimuli[0], np.empty(len(stimuli))
    for t, outcome in enumerate(stimuli):
        out[t] = belief = belief + rate * (outcome - belief)
    return out


@conflearn.learner()
def from_the_middle(stimuli, prior_range, noise):
    return (stimuli + np.mean(prior_range)) / 2, np.full(len(stimuli), noise)


def test_a_users_learner_for_a_line_goes_the_shorter_way_round_a_circle():
    assert_allclose(conflearn.observe([350, 30], from_the_first, rate=0.5, **ON_CIRCLE).estimate, [350, 10])
    assert "passed" in conflearn.check_learner(from_the_first, task=CIRCLE)


def test_a_users_learner_gets_what_it_names_of_the_task():
    trace = conflearn.observe([250, 50], from_the_middle, **ON_LINE)
    assert_allclose([trace.estimate, trace.confidence], [[200, 100], [10, 10]])
    assert "passed" in conflearn.check_learner(from_the_middle)
    with pytest.raises(ValueError, match="depends on"):
        conflearn.check_learner(from_the_middle, task=CIRCLE)
    with pytest.raises(ValueError, match="does not learn probabilities"):
        conflearn.observe("AB", from_the_middle)


def test_the_check_catches_a_look_ahead():
    @conflearn.learner()
    def peeks(stimuli):
        return np.full(len(stimuli), stimuli.mean())

    with pytest.raises(ValueError, match="looks ahead"):
        conflearn.check_learner(peeks, task=LINE)


@pytest.mark.parametrize(
    ("stimuli", "options", "message"),
    [
        ([1, 2], {"prior_range": (0, 300)}, "needs `noise`"),
        ([1, 2], {"noise": 10}, "needs either `prior_range`"),
        ([1, 2], {"noise": 10, "period": 360, "prior_range": (0, 360)}, "needs either `prior_range`"),
        ([1, 2], {"noise": -1, "period": 360}, "noise must be a finite number above 0"),
        ([1, 2], {"noise": 12, "period": 6.28}, "in the same units"),
        ([1, 2], {"noise": 1, "prior_range": (3, 0)}, "low < high"),
        ([1, 400], ON_LINE, r"stimuli\[1\], 400, is outside the `prior_range`, 0 to 300"),
        ([10, 200, 350], {"noise": 0.2, "period": 6.28}, "more than a turn away"),
        ([1, np.nan], ON_LINE, r"stimuli\[1\] is nan"),
        ("AB", ON_LINE, "sequence of numbers"),
        ([1, 2], ON_LINE | {"model": "uncoupled"}, "does not learn a changing mean"),
        ([1, 2], ON_LINE | {"lookahead": True}, "lookahead does not apply"),
        (np.ones(9000), {"noise": 0.1, "prior_range": (0, 900), "p_change": 1e-4}, "past the limit"),
    ],
)
def test_bad_input_names_its_cause(stimuli, options, message):
    with pytest.raises(ValueError, match=message):
        conflearn.observe(stimuli, **{"statistic": "mean"} | options)


def test_a_hit_is_within_one_and_a_half_sds_by_the_shorter_way():
    outcome = RealValue.of(12, None, 360)
    assert outcome.is_hit(np.array([355.0, 355, 100]), np.array([13.0, 14, 82])).tolist() == [1, 0, 1]
