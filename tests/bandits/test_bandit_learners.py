"""Learners that see the subject's choices, against slow and obvious twins."""

import numpy as np
import pytest
from gamblers import (
    COLUMNS,
    POINTS,
    PREDICTING,
    RULES,
    WINS,
    expectations,
    gamblers,
    observer_on_a_grid,
    predictors,
    unrated,
)
from learners import win_or_loss
from numpy.testing import assert_allclose

import conflearn
from conflearn import Parameter
from conflearn.errors import InputError, LearnerError
from conflearn.plugins import COMPARED_FOR

TASKS = pytest.mark.parametrize(("task", "options"), [(WINS, 2), (WINS, 3), (POINTS, 2), (POINTS, 4)])


@conflearn.learner(rate=Parameter(0, 1))
def one_option(stimuli, rate):
    belief, out = 0.5, np.empty(len(stimuli))
    for t, stimulus in enumerate(stimuli):
        out[t] = belief = belief + rate * ((stimulus == 0) - belief)
    return out


@conflearn.learner(rate=Parameter(0, 1))
def all_options(rewards, choice, options, rate):
    return expectations("fictitious", [*choice, 0], [*rewards, 0], options, rate=rate)[1:]


def played(task, options):
    """Two subjects, and the second one's choices and rewards on 0 to 1."""
    frame = unrated(gamblers(task, subjects=2, trials=90, options=options, missed=0.1, slope=4, rate=0.4))
    study = conflearn.load(frame, task=task | {"options": options}, columns=COLUMNS, source="simulated")
    return study, frame.door[90:].to_numpy() - 1, frame.points[90:].to_numpy() / study.outcome.width


def trace_of(study, model, **values):
    return study.trace(study.models[model].but(**values))


@TASKS
@pytest.mark.parametrize("rule", RULES)
def test_a_delta_rule_equals_its_twin(task, options, rule):
    study, choices, rewards = played(task, options)
    ours = trace_of(study, rule, **RULES[rule]).expected[90:] / study.outcome.width
    assert_allclose(ours, expectations(rule, choices, rewards, options, **RULES[rule]), atol=1e-12)


@TASKS
@pytest.mark.parametrize("p_change", [0, 0.04, 0.6])
def test_the_observer_is_exact_and_time_passes_for_every_option(task, options, p_change):
    study, choices, rewards = played(task, options)
    means, variances = observer_on_a_grid(task, choices, rewards, options, p_change)
    trace, width = trace_of(study, "hierarchical", p_change=p_change), study.outcome.width
    assert_allclose(trace.expected[90:] / width, means, atol=2e-5)
    assert_allclose(trace.confidence[90:], -np.log(variances.mean(axis=1) * width**2), atol=2e-4)


@TASKS
def test_the_kalman_filter_follows_its_equations(task, options):
    study, choices, rewards = played(task, options)
    noise, means, variances, worth = (
        0.5 if task is WINS else 0.12,
        np.full(options, 0.5),
        np.full(options, 1 / 12),
        [],
    )
    for choice, reward in zip(choices, rewards, strict=True):
        worth.append(means + 0.7 * np.sqrt(variances))
        if not np.isnan(reward):
            gain = variances[int(choice)] / (variances[int(choice)] + noise**2)
            means[int(choice)] += gain * (reward - means[int(choice)])
            variances[int(choice)] *= 1 - gain
        variances += (0.3 * noise) ** 2
    assert_allclose(trace_of(study, "kalman", drift=0.3, bonus=0.7).worth.T[90:], worth)


@TASKS
@pytest.mark.parametrize("model", COMPARED_FOR["rewards"])
def test_a_sweep_gives_what_single_runs_give(task, options, model):
    study, _, _ = played(task, options)
    observer, rows = study.models[model].scheduled(study.table), np.arange(3, 180, 2)
    values = {name: each.at_share(np.array([0.3, 0.6])) for name, each in observer.learner.parameters.items()}
    wanted = [(name, rows) for name in ("estimate", "rewards", "confidence")]
    estimate, rewards, confidence = observer.sweep(study.stimuli, study.first, wanted)(values)
    trace = observer.at({name: each[-1] for name, each in values.items()}).run(study.stimuli, study.first)
    assert_allclose(estimate[:, -1], trace.preference[rows])
    assert_allclose(rewards[..., -1], trace.worth.T[rows])
    assert_allclose(np.nan if confidence is None else confidence[:, -1], trace.confidence[rows])


@pytest.mark.parametrize("task", [WINS, POINTS])
@pytest.mark.parametrize("model", ["hierarchical", "flat", "kalman", *RULES])
def test_each_passes_the_check(task, model):
    assert "passed" in conflearn.check_learner(model, task=task | {"options": 3})


@pytest.mark.parametrize(("own", "built_in"), [(one_option, "delta"), (all_options, "fictitious")])
def test_a_users_function_learns_each_option_or_all_at_once(own, built_in):
    study, _, _ = played(WINS, 3)
    assert_allclose(trace_of(study, own, rate=0.3).expected, trace_of(study, built_in, rate=0.3).expected)
    assert "passed" in conflearn.check_learner(own, task=WINS | {"options": 2})


@pytest.mark.parametrize("statistic", ["frequency", "transitions"])
def test_a_choice_and_an_input_belong_to_the_trial_of_their_stimulus(statistic):
    frame, seen = predictors(0.3, 0.3, subjects=1), []
    frame.loc[7, "guess"] = None

    @conflearn.learner()
    def spy(stimuli, choice, clock):
        seen.append(np.column_stack([clock, stimuli, choice]))
        return np.full(len(stimuli), 0.5)

    keys = PREDICTING | {"inputs": {"clock": "clock"}, "task": WINS | {"statistic": statistic}}
    study = conflearn.load(frame, **keys)
    again = conflearn.load(study.trials, **keys | {"columns": {"choice": "choice"}, "choice_timing": "after"})
    codes = frame[["stimulus", "guess"]].map({"A": 0, "B": 1}.get).to_numpy(dtype=float)
    for each in (study, again):
        seen.clear()
        each.trace(each.models[spy])
        given = np.vstack(seen)
        assert len(given) == len(frame) - (statistic == "transitions")
        assert_allclose(given[:, 1:], codes[given[:, 0].astype(int)])


def test_what_a_learner_names_must_be_there():
    @conflearn.learner()
    def peeking(stimuli, generative_a):
        return generative_a

    study = conflearn.simulate(task=WINS, subjects=2)
    with pytest.raises(InputError, match="'generative_a'.*`inputs`"):
        conflearn.fit(study, peeking)
    with pytest.raises(InputError, match="takes `choice`"):
        conflearn.fit(study, win_or_loss)
    with pytest.raises(ValueError, match="needs a value for choice"):
        conflearn.observe("AB", win_or_loss, "frequency", win=0.5, loss=0.1)
    trace = conflearn.observe("AB", win_or_loss, "frequency", win=0.5, loss=0.1, choice=[0, np.nan])
    assert_allclose(trace.estimate, [0.75, 0.675])


@pytest.mark.parametrize("name", ["choice", "cue"])
def test_the_check_catches_a_look_at_a_later_choice_or_input(name):
    def ahead(stimuli, choice, cue):
        later = np.nan_to_num(np.append({"choice": choice, "cue": cue}[name][1:], 0.5), nan=0.5)
        return 0.75 - later / 2

    assert "passed" in conflearn.check_learner(win_or_loss)
    with pytest.raises(LearnerError, match=f"looks ahead.*`{name}`"):
        conflearn.check_learner(conflearn.learner()(ahead))


def test_the_check_catches_a_look_ahead_in_a_bandit():
    @conflearn.learner()
    def ahead(rewards, choice, options):
        return np.roll(choice, -1)[:, None] == np.arange(options)

    with pytest.raises(LearnerError, match="looks ahead"):
        conflearn.check_learner(ahead)
